"""Tolerances for other ways to write a name: shortened, escaped, or with other spacing."""

from bisect import bisect_left, bisect_right
from html import unescape
from itertools import accumulate

from normeval.base.compiling import compiled
from normeval.language.cues import NEGATION, NEGATION_AFTER, OR, SUPPOSING
from normeval.language.names import FILLERS, KINDS, QUALIFIERS, TITLES, is_same_given_name
from normeval.language.places import is_region, is_within
from normeval.language.scripts import HANGUL, KATAKANA, UNSPACED
from normeval.language.sentences import holds
from normeval.language.words import LETTERED_NOUNS, STOP_WORDS
from normeval.verdict.declarations import Tolerance
from normeval.verdict.match import Match

# --- initials: given names may be initials or short forms, and middle names may be left out.

_FULL_NAME = r"(?!The )(?:[^\Wa-z\d][^\W\d]*\.? ){2,3}[^\Wa-z\d][^\W\d]+"


def _other_given_names(match: Match) -> dict[int, str]:
    """What precedes the gold's last word and is short, or long, for its given names."""
    *given, last = match.words
    is_common_noun = match.raw_gold.islower() and not match.prediction.raw.islower()
    if not given or last not in match.found or is_common_noun:
        return {}
    before_last = [n - 1 for n, word in match.places.items() if word == last]
    return {n: name for n in before_last if (name := _given_name_at(match, n))}


def _given_name_at(match: Match, position: int) -> str | None:
    """The gold's given name that a word of the prediction stands for."""
    given, word_at = match.words[:-1], match.prediction.word_at
    word = word_at(position)
    if not word.isalpha() or position in match.places or word in STOP_WORDS:
        return None
    for name in reversed(given[:4]):
        if name in match.missing and is_same_given_name(word, name):
            return name
    initials = "".join(name[0] for name in given)
    prediction_has_initials = word in (initials, initials[0])
    gold_has_initials = given[0] in (word_at(position - 1)[:1] + word[0], word[0])
    return given[0] if prediction_has_initials or gold_has_initials else None


def _initials_and_middle_names(match: Match) -> set[str]:
    """Initials before the gold's last word, and the middle names of a name."""
    words, prediction = match.words, match.prediction
    if any(prediction.word_at(n + 2) == words[-1] for n in prediction.positions(words[0])):
        # The prediction has a middle name of its own, which the `names` guard compares.
        return set()
    # In "type b cell" the letter is a label.
    excused = {
        word
        for before, word in zip(["", *words], words[:-1], strict=False)
        if len(word) == 1 and word.isalpha() and before not in LETTERED_NOUNS
    }
    if words[-1] in match.found and _has_middle_names(match):
        excused.update(words[1:-1])
    return excused - {*match.found, words[-1]}


def _has_middle_names(match: Match) -> bool:
    is_name = 3 <= len(match.words) <= 4 and compiled(_FULL_NAME).fullmatch(match.raw_gold)
    return bool(is_name) and KINDS.isdisjoint(match.words)


INITIALS_TOLERANCE = Tolerance(
    name="initials",
    description="Middle names, and given names as initials or as their usual short forms.",
    example=("Dave Gahan", "David Gahan"),
    revision=2,
    extend=_other_given_names,
    excuse=_initials_and_middle_names,
)


# --- spacing: words may run together or fall apart.

# Text copied from a web page loses spaces and keeps footnote numbers: "wasOslo", "in 19761".
_SEAM = r"""(?x) (?<=[a-z])(?=[A-Z]) | (?<=\d)(?=[a-z]{2})(?!st|nd|rd|th)
    | (?=\d) (?: (?<=\b[a-z]{2}) | (?<=\b[a-z]{3}) | (?<=\b[a-z]{4}) | (?<=\b[a-z]{5}) )
"""
_NOTED_YEAR = r"""(?x)
    ( (?: \b(?:[Ii]n|since|during|until|year|from|to|and)
        | \b\d\d?(?:st|nd|rd|th)?, | \b[JFMASOND][a-z]{2,8} )
      [ ](?:1\d|20)\d\d ) [1-9]{1,3} (?= [.,;] (?!\d) | \Z )
"""
_SHORTEST_COMPOUND = 5
_MOST_WORDS = 12


def _with_lost_spaces(raw: str, golds: list[tuple[str, str]]) -> str:
    """`raw` with its spaces restored, if a gold's word is there as part of a longer one."""
    for _, raw_gold in golds:
        for word in compiled(r"\b[A-Z\d]\w+").findall(raw_gold)[:_MOST_WORDS]:
            if _is_glued(word, raw):
                return compiled(_NOTED_YEAR).sub(r"\1", compiled(_SEAM).sub(" ", raw))
    return raw


def _is_glued(word: str, raw: str) -> bool:
    start = raw.find(word)
    while start >= 0:
        end = start + len(word)
        is_noted = len(word) == 4 and raw[start : end + 1].isdigit()
        if is_noted or any(compiled(_SEAM).match(raw, edge) for edge in (start, end)):
            return True
        start = raw.find(word, end)
    return False


def _compound(match: Match) -> dict[int, str]:
    """The first run of whole words with the gold's letters: "star light" for "starlight"."""
    letters, words = "".join(match.words), match.prediction.words
    if len(letters) < _SHORTEST_COMPOUND or not letters.isalpha():
        return {}
    start = "".join(words).find(letters)
    if start < 0:
        return {}
    edges = list(accumulate(map(len, words), initial=0))
    first, end = bisect_left(edges, start), bisect_left(edges, start + len(letters))
    overhang = "".join(words[first:end])[len(letters) :]
    if edges[first] != start or (overhang and not _is_next_word(match, overhang)):
        return {}
    return dict.fromkeys(range(first, end), "") | {first: " ".join(match.words)}


def _is_next_word(match: Match, overhang: str) -> bool:
    """Where the space before a name was lost, so was the one after it: "byAnn Leein 1990"."""
    was_glued = match.prediction.raw != match.row.raw_prediction
    return was_glued and len(overhang) > 1 and (overhang in STOP_WORDS or len(match.words) > 1)


SPACING_TOLERANCE = Tolerance(
    name="spacing",
    description="Compounds, and the lost spaces and footnoted years of pasted text.",
    example=("a base ball", "baseball"),
    revision=2,
    reread=_with_lost_spaces,
    extend=_compound,
)


# --- escapes: text that went through JSON or HTML once too often is read as it was meant.

# Surrogates are left as they are: one alone is no character.
_ESCAPE = r"\\u(?![dD][89a-fA-F])([0-9a-fA-F]{4})"
_ENTITY = r"&#?\w{2,8};"


def _unescaped(raw: str, golds: list[tuple[str, str]]) -> str:
    if "\\u" in raw:
        raw = compiled(_ESCAPE).sub(lambda found: chr(int(found[1], 16)), raw)
    return compiled(_ENTITY).sub(lambda found: unescape(found[0]), raw) if "&" in raw else raw


ESCAPES_TOLERANCE = Tolerance(
    name="escapes",
    description="JSON escapes and HTML entities that were never decoded.",
    example=("Bogot\\u00e1", "Bogotá"),
    reread=_unescaped,
)


# --- unspaced_scripts: where a script has no spaces between words, the gold is looked for inside a
# run of letters.

_LETTER = f"[{UNSPACED}{HANGUL}]"
_NUMERALS = "零〇一二两三四五六七八九十百千万萬亿億兆"
# A match may not cut a run of one of these: 12 is not in 312, nor インド in インドネシア.
_RUNS = (rf"[\d.,{_NUMERALS}만억천]", f"[{KATAKANA}]", rf"[^\W\d{UNSPACED}{HANGUL}]")
# A Korean word takes particles and the copula at its end, and nothing at its start.
_PARTICLE = "[은는이가을를의에와과도로만입였예야다라요개명년월일번살]|으로|부터|까지"
# Guards see whole words, so they would miss a denial or a rival inside the run.
_DENIED_BEFORE = f"(?:{NEGATION}|{OR}|{SUPPOSING}是?|不叫|沒有|还是|還是)$"
_DENIED_AFTER = f"{NEGATION_AFTER}|{OR}|还是|還是|かどうか|인지"


def _inside_unspaced_text(match: Match) -> dict[int, str]:
    prediction = match.prediction
    if prediction.text.isascii() or not compiled(_LETTER).search(prediction.text):
        return {}
    text, gold = " ".join(prediction.words), " ".join(match.words)
    for spelling in dict.fromkeys([gold, gold.replace(" ", "")]):
        start = text.find(spelling)
        while start >= 0:
            end = start + len(spelling)
            if _stands_alone(text[max(start - 4, 0) : start], spelling, text[end : end + 8]):
                ends = list(accumulate(len(word) + 1 for word in prediction.words))
                return {bisect_right(ends, start): gold}
            start = text.find(spelling, end)
    return {}


def _stands_alone(before: str, gold: str, after: str) -> bool:
    for edge in (before[-1:] + gold[0], gold[-1] + after[:1]):
        if any(compiled(f"{run}{{2}}").match(edge) for run in _RUNS):
            return False
    if before[-1:] == "-" or compiled(f"[{HANGUL}]{{2}}").match(before[-1:] + gold[0]):
        return False
    is_korean = compiled(f"[{HANGUL}]{{2}}").match(gold[-1] + after[:1])
    if is_korean and not compiled(_PARTICLE).match(after):
        return False
    return not (
        compiled(_DENIED_BEFORE).search(before.rstrip())
        or compiled(_DENIED_AFTER).match(after.lstrip())
    )


UNSPACED_SCRIPTS_TOLERANCE = Tolerance(
    name="unspaced_scripts",
    description="A gold inside a sentence in Chinese, Japanese, Thai and the like, or before a "
    "Korean particle.",
    example=("中国的首都是北京。", "北京"),
    revision=2,
    extend=_inside_unspaced_text,
)


# --- asides: a gold is also tried without what it adds in brackets, or a place without its region.

_BRACKETS = r"(?<=\w\w)\.? \([^()]*\)"


def _without_aside(match: Match) -> str:
    gold = match.raw_gold
    if " (" in gold and not any(term.is_compound for term in match.gold_answer.terms):
        return compiled(_BRACKETS).sub("", gold)
    place, _, region = gold.partition(", ")
    if not (place and region and is_region(region)) or is_region(place):
        return gold
    # Portland, Maine is not Portland, Oregon.
    named = holds(
        r"^,[ ]((?-i:[A-Z]\w+(?:[ ][A-Z]\w+)?))", match.prediction.raw.partition(place)[2]
    )
    return gold if named and is_region(named[1]) and not _overlap(named[1], region) else place


def _overlap(first: str, second: str) -> bool:
    return is_within(first, second) or is_within(second, first)


ASIDES_TOLERANCE = Tolerance(
    name="asides",
    description="What a gold adds in brackets, or the country or state after a place.",
    example=("in Russia", "Russia (1991–1993)"),
    revision=2,
    rewrite=_without_aside,
)


# --- generic_words: a name may go without its title, or without the word for what kind of thing it
# names.

_NOUNS = KINDS - FILLERS


def _generic_words(match: Match) -> set[str]:
    if KINDS.isdisjoint(match.missing) or match.found <= KINDS:
        return set()
    # Queen Victoria is not Lake Victoria.
    beside = {match.prediction.word_at(n + side) for n in match.places for side in (-1, 1)}
    if not _NOUNS.isdisjoint(beside.difference(match.words)):
        return set()
    missing = set(match.missing)
    if missing <= KINDS:
        return missing - QUALIFIERS
    return missing & TITLES if match.words[-1] in match.found else set()


GENERIC_WORDS_TOLERANCE = Tolerance(
    name="generic_words",
    description="A title or a word for the kind of thing, left out of a name.",
    example=("Geelong", "Geelong Football Club"),
    excuse=_generic_words,
)
