"""Different answers that a function takes for the same."""

from collections.abc import Iterator
from typing import NamedTuple

from normeval.auditing.probing.inputs import LEFT
from normeval.auditing.probing.subjects import Subject
from normeval.policy.catalogue import DEFAULT_POLICY
from normeval.policy.loader import load_shipped
from normeval.scoring.scorer import Scorer

# By code: what is lost, and pairs that show it.
_MERGES = {
    "decimal-point": ("the decimal point is lost", [("1.5", "15"), ("1.5", "1 5"), ("1.5", "1.7")]),
    "sign": ("the minus sign is lost", [("-8", "8")]),
    "fraction": ("a fraction's bar is lost", [("1/2", "12"), ("1/2", "1.2")]),
    "range": ("a range's dash is lost", [("1-2", "12")]),
    "power": ("a power is lost", [("10²", "102"), ("10²", "10")]),
    "digits": (
        "digits are lost",
        [("room 15", "room 16"), ("9007199254740993", "9007199254740992")],
    ),
    "currency": ("the currency is lost", [("$5", "€5"), ("$5", "5")]),
    "percent": ("the percent sign is lost", [("5%", "5")]),
    "comparison": ("< and > are lost", [("<5", ">5")]),
    "symbol": ("a name's symbols are lost", [("C++", "C#"), ("C++", "C")]),
    "letter": ("the letter A is taken for an article", [("vitamin A", "vitamin")]),
    "case": ("case that carries meaning is lost", [("5 Mg", "5 mg")]),
    "script": ("other scripts are lost", [("北京", "東京"), ("Москва", "Киев")]),
    "accented": ("accented letters are lost", [("Köln", "Käln")]),
    "vowel-marks": ("vowel marks are lost", [("दिल", "दाल"), ("कुल", "कल")]),
    "negation": ("a denial is lost", [("not guilty", "guilty")]),
    "small-words": ("small words are lost", [("x and y", "x or y"), ("to Oslo", "from Oslo")]),
    "later-words": ("later words are lost", [("New York", "New Delhi"), ("St. Paul", "St. Louis")]),
    "order": ("the order is lost", [("dog bites man", "man bites dog"), ("1, 2", "2, 1")]),
    "spaces": ("spaces are lost", [("1 2", "12")]),
}
_EMPTIED = ("A", "The The", "?", "北京", "No", "42", "Oslo")
# Predictions that a loose rule credits for a gold.
_CREDITS = {
    "inside-word": ("a part of a word counts", [("party", "art"), ("art", "party")]),
    "inside-number": ("a part of a number counts", [("1984", "9"), ("9", "1984")]),
    "denied": ("a denial of the gold counts", [("not Paris", "Paris")]),
    "hedged": ("a list of guesses counts", [("Rome Paris Oslo", "Paris")]),
    "partial": ("a part of the gold counts", [("New", "New York"), ("New Delhi", "New York")]),
    "repeats": ("repeated words count once", [("Bora", "Bora Bora")]),
    "empty-prediction": ("an empty prediction matches anything", [("", "Paris")]),
    "empty-gold": (
        "a gold that is or becomes empty matches anything",
        [("Paris", "A"), ("Paris", "")],
    ),
}


class Hazard(NamedTuple):
    code: str
    description: str
    # Two texts that are taken for the same, or one on which the function fails.
    example: tuple[str, ...]
    # Whether SQuAD's scorer does the same with the example.
    in_squad: bool


def hazards_of(subject: Subject, compares: bool) -> list[Hazard]:
    """The function's own come first."""
    found = [*_merges(subject), *(_credits(subject) if compares else ())]
    if subject.failures:
        case = min(subject.failures, key=lambda case: (sum(map(len, case)), case))
        problem = subject.failures[case].partition(". Mend the")[0].rstrip(".")
        found.append(Hazard("fails", problem, case, False))
    return sorted(found, key=lambda hazard: hazard.in_squad)


def _merges(subject: Subject) -> Iterator[Hazard]:
    # Under a loose rule, the empty text may match any other, emptied or not.
    emptied = [] if subject.merges(LEFT, "") else [(own, "") for own in _EMPTIED]
    kinds = _MERGES | {"emptied": ("an answer becomes empty", emptied)}
    for code, (description, pairs) in kinds.items():
        yield from _examples(code, description, [own for own in pairs if subject.merges(*own)])


def _credits(subject: Subject) -> Iterator[Hazard]:
    for code, (description, pairs) in _CREDITS.items():
        yield from _examples(code, description, [own for own in pairs if subject.value(*own) == 1])


def _examples(code: str, description: str, pairs: list[tuple[str, str]]) -> Iterator[Hazard]:
    """The first that SQuAD shares, and the first that it does not."""
    squad = Scorer(load_shipped(DEFAULT_POLICY))
    firsts = {bool(squad.score(pair[0], [pair[1]]).exact_match): pair for pair in reversed(pairs)}
    return (Hazard(code, description, pair, in_squad) for in_squad, pair in firsts.items())
