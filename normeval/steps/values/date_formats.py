"""What Babel knows of how a locale writes dates: its month names and its formats."""

import re
import unicodedata
from collections.abc import Iterable, Iterator
from functools import cache

# Directional marks come and go as text is copied.
_BLANK = r"[\s\u200e\u200f\u061c]{0,3}+"
# Letters that may stand right beside a date.
UNSPACED_LETTERS = "\u0e00-\u0fff\u1000-\u109f\u1780-\u17ff\u3040-\u30ff\u3400-\u9fff\uac00-\ud7af"


def month_key(name: str) -> str:
    """One spelling for a name in any case. Going through capitals joins the Turkish ı and I."""
    plain = unicodedata.normalize("NFKC", name).upper().casefold().replace("\u0307", "")
    return " ".join(plain.rstrip(".").split())


@cache
def month_names(locale: str) -> dict[int, str]:
    from babel import Locale

    return dict(Locale.parse(locale).months["format"]["wide"])


@cache
def month_spellings(locale: str) -> dict[str, int]:
    """Each full or short name, but for those that two months share."""
    from babel import Locale

    months = Locale.parse(locale).months
    names = [
        (spelling, number)
        for context in ("format", "stand-alone")
        for width in ("abbreviated", "wide")
        for number, name in months[context][width].items()
        for spelling in _spellings(name.rstrip("."))
        if not spelling.isdigit()
    ]
    if locale.partition("_")[0] == "en":
        names += [("sep", 9), ("sept", 9)]
    meanings: dict[str, set[int]] = {}
    for name, number in names:
        meanings.setdefault(month_key(name), set()).add(number)
    return {name: number for name, number in names if len(meanings[month_key(name)]) == 1}


def _spellings(name: str) -> Iterator[str]:
    """The name as it is, as NFKC leaves it, and without the preposition of `de març`."""
    for form in (name, unicodedata.normalize("NFKC", name)):
        yield form
        yield re.sub(r"^(?:de |d[’'])", "", form)


def any_of(names: Iterable[str]) -> str:
    """A pattern for any of `names`, the longest first."""
    ordered = sorted(set(names), key=lambda name: (-len(name), name))
    spaced = (r"\s".join(map(re.escape, name.split())) for name in ordered)
    return f"(?:{'|'.join(spaced) or '(?!)'})"


@cache
def own_formats(locale: str) -> re.Pattern[str]:
    """A pattern for the locale's written-out formats, with groups named `d0`, `M0`, `y0`, `d1`."""
    from babel import Locale

    data = Locale.parse(locale)
    whole = [data.date_formats[length] for length in ("long", "medium")]
    skeletons = ("yMMMMd", "yMMMd", "yMMMM", "yMMM", "MMMMd", "MMMd")
    formats = [*whole, *filter(None, map(data.datetime_skeletons.get, skeletons))]
    # In a few locales a month's short name is its number.
    numbers = filter(str.isdecimal, data.months["format"]["abbreviated"].values())
    fields = {
        "name": any_of([*month_spellings(locale), *numbers]) + r"\.?",
        "era": any_of(names[1] for names in data.eras.values()) + "?",
    }
    patterns = dict.fromkeys(_format(str(written), fields) for written in formats)
    numbered = (p.replace("#>", f"{n}>") for n, p in enumerate(filter(None, patterns)))
    edge = rf"[^\W{UNSPACED_LETTERS}]"
    return re.compile(rf"(?<!{edge})(?<!\d[.,:/])(?:{'|'.join(numbered) or '(?!)'})", re.I)


def _format(written: str, fields: dict[str, str]) -> str:
    """The pattern for one format. It is empty for one like `d/M/y`, whose order is not certain."""
    from babel.dates import tokenize_pattern

    tokens = tokenize_pattern(written)
    literals = "".join(str(value) for kind, value in tokens if kind == "chars")
    order = "".join(value[0] for kind, value in tokens if kind == "field")
    has_name = re.search("MMM|LLL", written)
    is_certain = has_name or any(map(str.isalpha, literals)) or order == "yMd"
    if not is_certain or not set(order) <= set("yMLdG"):
        return ""
    parts = []
    for kind, value in tokens:
        if kind == "chars":
            words = re.findall(r"[.,]|[^\s.,\u200e\u200f\u061c]+", str(value))
            parts += [_literal(word, marks_optional=bool(has_name)) for word in words]
        elif value[0] == "G":
            parts.append(fields["era"])
        elif value[0] in "ML" and int(value[1]) > 2:
            parts.append(rf"(?P<M#>{fields['name']})(?!(?<=\d)\d)")
        else:
            digits = r"\d{4}" if value[0] == "y" else r"\d\d?"
            parts.append(rf"(?<!\d)(?P<{value[0].replace('L', 'M')}#>{digits})(?!\d|[:%])")
    # No word may be cut, and no space after the date be taken.
    return _BLANK.join(parts) + rf"(?<!\s)(?!(?<=\w)[^\W{UNSPACED_LETTERS}])"


def _literal(word: str, marks_optional: bool) -> str:
    pattern = any_of([word, unicodedata.normalize("NFKC", word)])
    return pattern + "?" if marks_optional and word in ".," else pattern
