"""Steps that put one text in the place of another: aliases, dates, numbers and users' patterns."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterator, Sequence

from normeval.auditing.findings.edits import Clue, Edit, skeleton
from normeval.auditing.findings.merges.capitals import word_list
from normeval.base.compiling import compiled
from normeval.language.answer import Answer
from normeval.language.cues import DENIAL, NEGATION_AFTER
from normeval.language.dates import ERAS, NUMERIC_DATE
from normeval.language.lists import unwrapped
from normeval.language.numbers import DIGIT_GROUPS, Span, has_digit
from normeval.language.numerals import ENGLISH_SCALES, ORDINAL_SUFFIX
from normeval.language.words import (
    ARTICLES,
    COMPASS_POINTS,
    GREEK_LETTERS,
    WEAK_NEGATIONS,
    word_set,
)

_TOKEN = re.compile(
    rf"{DIGIT_GROUPS}(?:{ORDINAL_SUFFIX}\b)?"
    r"|[^\s\d!-&(-/:-@\[-`{-~\u2000-\u206f\u3000-\u303f«»¿¡]+"
)
_NUMBER = re.compile(DIGIT_GROUPS)
_NUMERIC_DATE = re.compile(NUMERIC_DATE)
_COMPOSITE = re.compile(NUMERIC_DATE + "| [:/]")
_WHOLE_HOUR_OR_AMOUNT = re.compile(r"(?<=\d)[:.]00\b")
# Beside denials, the words without which an answer is another.
_DECISIVE = WEAK_NEGATIONS.union(
    *(COMPASS_POINTS, ENGLISH_SCALES),
    (spelling for spelling, era in ERAS.items() if era == "bc"),
    word_set("before after over under less more least most minus negative positive"),
)


def rewrite_clues(edits: Sequence[Edit]) -> Iterator[Clue]:
    yield from _day_order(edits)
    dropped: list[dict[str, str]] = [{}, {}]
    for edit in edits:
        changes = list(map(_change, edit.before, edit.after))
        yield from _changed_number(edit)
        for side, (old, new) in enumerate(changes):
            # A word that gives way to a mark, as "minus" does to a sign, is not dropped.
            if (
                old
                and not new
                and set(_plain(edit.after[side])) <= {*_plain(edit.before[side]), " "}
            ):
                dropped[side] |= dict.fromkeys(old, edit.step)
            elif old and new and changes[0] != changes[1]:
                yield from _replacement(edit, side, old, new)
    yield from _dropped_words(dropped, edits[0].before)


def _change(before: str, after: str) -> tuple[list[str], list[str]]:
    """The words that went and those that came. Marks and case do not count."""
    if before == after or (before.isascii() and skeleton(before) == skeleton(after)):
        return [], []
    old, new = (Counter(_TOKEN.findall(_plain(text))) for text in (before, after))
    gone, come = list((old - new).elements()), list((new - old).elements())
    return ([], []) if _letters(gone) == _letters(come) else (gone, come)


def _plain(text: str) -> str:
    return unicodedata.normalize("NFKC", text).casefold()


def _letters(words: list[str]) -> list[str]:
    return sorted(char for word in words for char in word if unicodedata.category(char)[0] in "LMN")


def _unaccented(words: list[str]) -> str:
    return re.sub("[\u0300-\u036f]", "", unicodedata.normalize("NFD", " ".join(words)))


def _replacement(edit: Edit, side: int, old: list[str], new: list[str]) -> Iterator[Clue]:
    was, now = " ".join(old), " ".join(new)
    lost, gained = Counter(_letters(old)), Counter(_letters(new))
    lost, gained = lost - gained, gained - lost
    lost_no_ascii = not any(map(str.isascii, lost))
    is_transliterated = gained and lost and lost_no_ascii
    if _unaccented(old) == _unaccented(new) or is_transliterated:
        code = "accent-folded"
    elif not gained and lost_no_ascii:
        code = "letters-lost"
    elif gained and not has_digit(edit.before[side] + now) and "'" not in was:
        # In lower case, and alone, a short form such as "us" or "who" is an ordinary word.
        ordinary = was in word_list("common_words") and re.search(rf"\b{was}\b", edit.before[side])
        expanded = len(new) > 1 or now[0] != was[0] or len(now) > len(was) + 3
        is_doubtful = ordinary and expanded and GREEK_LETTERS.get(was) != now
        code = "alias-is-word" if is_doubtful else "alias-applied"
    else:
        return
    yield Clue.quoting(code, edit.step, "{} is read as {}.", was, now)


def _dropped_words(dropped: list[dict[str, str]], given: tuple[str, str]) -> Iterator[Clue]:
    ours, theirs = (
        {
            word: step
            for word, step in own.items()
            if word not in other and word not in ARTICLES["en"]
        }
        for own, other in (dropped, dropped[::-1])
    )
    for words, text in ((theirs, given[1]), (ours, given[0])):
        if not words:
            continue
        numbers = _stated_numbers(text)
        decisive = [word for word in words if word in numbers or _is_decisive(word)]
        # Short words on both sides are another language's articles.
        rivals = ours and theirs and any(len(w) > 3 or not w.isascii() for w in ours | theirs)
        code = "content-dropped" if decisive or rivals else "words-dropped"
        step = words[(decisive or list(words))[0]]
        yield Clue.quoting(code, step, "{} is dropped from one side only.", " ".join(words))


def _is_decisive(word: str) -> bool:
    return word in _DECISIVE or bool(compiled(f"{DENIAL}|{NEGATION_AFTER}").fullmatch(word))


def _stated_numbers(text: str) -> set[str]:
    """The digits that are part of the answer: not those of a citation mark or a list's bullet."""
    answer = Answer(_WHOLE_HOUR_OR_AMOUNT.sub(" ", unwrapped(text)))
    numbers = _NUMBER.finditer(answer.text)
    return {number[0] for number in numbers if not answer.is_cited(Span(*number.span()))}


def _changed_number(edit: Edit) -> Iterator[Clue]:
    """Texts that were the same but for a number's digits, until this step."""
    ours, theirs = map(_NUMBER.findall, edit.before)
    if ours == theirs or len({tuple(_NUMBER.findall(text)) for text in edit.after}) > 1:
        return
    shapes = {"".join(_NUMBER.sub("0", text).casefold().split()) for text in edit.before}
    if len(shapes) > 1 or len(ours) != len(theirs) or not _NUMBER.search(edit.after[0]):
        return
    differing = [pair for pair in zip(ours, theirs, strict=True) if _differ(*pair)]
    # With several numbers it is a date or a time, whose parts may change order or form.
    if differing and len(ours) == 1 and not any(map(_COMPOSITE.search, differing[0])):
        message = "{} and {} become one number."
        yield Clue.quoting("number-changed", edit.step, message, *differing[0])


def _differ(first: str, second: str) -> bool:
    """Whether no reading of the separators gives two numbers the same digits."""
    digits = [re.sub(r"\D", "", number) for number in (first, second)]
    plain = ["".join(str(unicodedata.digit(char)) for char in text) for text in digits]
    return plain[0].strip("0") != plain[1].strip("0")


def _day_order(edits: Sequence[Edit]) -> Iterator[Clue]:
    dates = [
        {
            (int(date["first"]), int(date["second"])): date[0]
            for date in _NUMERIC_DATE.finditer(text)
            if date["first"]
        }
        for text in edits[0].before
    ]
    for side in (1, 0):
        for (first, second), date in dates[side].items():
            ambiguous = first != second and 0 < first <= 12 and 0 < second <= 12
            if not ambiguous or (first, second) in dates[1 - side]:
                continue
            for edit in edits:
                before, after = edit.before[side], edit.after[side]
                if date in before and date not in after and skeleton(before) != skeleton(after):
                    message = "The order of day and month in {} is assumed."
                    yield Clue.quoting("day-order-assumed", edit.step, message, date)
                    return
