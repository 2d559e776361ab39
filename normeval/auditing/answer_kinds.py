"""What answers are, where they are not plain and short: lists, letters, sentences and so on."""

from collections.abc import Sequence
from enum import Enum
from typing import NamedTuple

from normeval.base.compiling import compiled
from normeval.language.lists import after_lead_in, given_items, json_items, listed_items
from normeval.language.scripts import UNSPACED
from normeval.policy.loader import load_shipped
from normeval.policy.model import Policy

# The most words in a short answer, or in one item of a list.
_SHORT = 8
# A long list may hold an odd title.
_SHARE_OF_SHORT_ITEMS = 0.9

# A letter alone, or as the label of an option's text.
_OPTION = r"\W{0,3}(?:[A-Ja-j]\W{0,3}\Z|[A-J]\) |[A-J][.:] (?![A-Z]\.))"
_LATEX = r"\\[a-zA-Z]{2}|[\^_]\{|\A\$.+\$\Z"
# Extraction finds nothing to do in a short text without one of these.
_MARKUP = r"(?i)[\n<{\\#:：]|answer"
_VERB = r" (?:is|are|was|were) "
# A line that is no item of a list: a label, a question or a sentence.
_PROSE_LINE = rf"\A\W*\w+:|[:?]\Z|{_VERB}|(?:\S+ ){{2}}[a-z]\S* \S+[.!]\Z"


class AnswerKind(Enum):
    """Each value says what the answers are, and what reads them."""

    CHOICE = (
        "answers choose an option by its letter",
        "Try -p multiple-choice, which compares the letters alone.",
    )
    FORMULA = ("golds are formulas in LaTeX", "Try -p math, which compares their values.")
    LIST = (
        "answers are lists",
        "Try -p list-items if each gold is one required item, or -p list-answers if each gold is "
        "a whole list.",
    )
    RUN_ON = (
        "answers run on past their first line",
        "Try -p longbench-triviaqa, or extract_first_line in a policy of your own.",
    )
    REASONING = (
        "answers are wrapped in reasoning or markup",
        "Try -p llm, whose extraction finds the final answer.",
    )
    SENTENCE = (
        "answers are sentences, which exact match cannot credit",
        "Try -p llm, and read its column 'accepted'.",
    )
    UNSPACED = (
        "answers are in a script without spaces, where F1 needs character tokens",
        "Try -p multilingual, or a benchmark's own policy, such as longbench-zh or mlqa-zh.",
    )


class SampledRow(NamedTuple):
    # The number of the policy's branch that scored it.
    branch: int
    # Both sides after the policy's extraction.
    answer: str
    golds: Sequence[str]
    is_match: bool


def kinds_of_misses(policy: Policy, rows: list[SampledRow], notable: float) -> list[AnswerKind]:
    """One for each miss that is no plain short answer. Letters and LaTeX mark a whole set.

    Fewer rows than `notable` are not worth telling apart.
    """
    misses = [row for row in rows if row.answer and not row.is_match]
    if _is_multiple_choice(rows):
        return [AnswerKind.CHOICE for row in misses if not _is_wrong_letter(row)]
    formulas = [row for row in rows if compiled(_LATEX).search(row.golds[0])]
    if len(formulas) >= notable:
        return [AnswerKind.FORMULA for _ in misses]
    # Extraction and the grammar of lists are slow to load, and a few rows do not call for them.
    misses = [row for row in misses if not _is_plain(row)]
    if len(misses) < notable:
        return []
    marked = sum(bool(compiled(_MARKUP).search(row.answer)) for row in misses)
    needs_extraction = marked >= notable and policy.extract != load_shipped("llm").extract
    extract = load_shipped("llm").extraction if needs_extraction else str
    kinds = (_kind(row, extract(row.answer)) for row in misses)
    return [kind for kind in kinds if kind]


def _is_multiple_choice(rows: list[SampledRow]) -> bool:
    sides = [row.golds[0] for row in rows], [row.answer for row in rows]
    is_option = compiled(_OPTION).match
    return any(2 * sum(map(bool, map(is_option, side))) > len(rows) for side in sides)


def _is_wrong_letter(row: SampledRow) -> bool:
    """Such a row is a miss under any policy."""
    answer, gold = (text.strip("(). ").casefold() for text in (row.answer, row.golds[0]))
    return answer != gold and all(len(text) == 1 and text.isalpha() for text in (answer, gold))


def _is_plain(row: SampledRow) -> bool:
    """A quick test that holds for most short answers, and for none that has a kind."""
    text, golds = row.answer, row.golds
    is_marked = compiled(_MARKUP).search(text) or text.startswith("[")
    may_be_list = _has_separator(text) and (
        all(map(_has_separator, golds)) or _gives_several(text, golds)
    )
    return not (is_marked or may_be_list or _is_unspaced(golds[0]) or _is_sentence(text, golds))


def _kind(row: SampledRow, final: str) -> AnswerKind | None:
    """`final` is what `llm` would extract from the row's answer."""
    text, golds = row.answer, row.golds
    first_line, _, rest = text.partition("\n")
    is_wrapped = final != text and _words(final) != _words(text)
    if _is_list(final, golds):
        return AnswerKind.LIST
    if is_wrapped and _words(final) != _words(first_line):
        return AnswerKind.REASONING
    opens_with_answer = _is_short(first_line, golds) and not first_line.rstrip().endswith(":")
    if rest and opens_with_answer and not any("\n" in gold.strip() for gold in golds):
        return AnswerKind.RUN_ON
    if _is_unspaced(golds[0]):
        return AnswerKind.UNSPACED
    return AnswerKind.SENTENCE if _is_sentence(text, golds) else None


def _is_unspaced(text: str) -> bool:
    return not text.isascii() and bool(compiled(f"[{UNSPACED}]{{2}}").search(text))


def _words(text: str) -> list[str]:
    return compiled(r"[^\W_]+").findall(text)


def _most_words(golds: Sequence[str]) -> int:
    return max(len(gold.split()) for gold in golds)


def _is_short(text: str, golds: Sequence[str]) -> bool:
    return len(text.split()) <= max(_SHORT, _most_words(golds)) and not _is_sentence(text, golds)


def _is_sentence(text: str, golds: Sequence[str]) -> bool:
    """Whether it says more than a gold does. A span that is cut too wide has no verb of its own."""
    words = text.split()
    extra = len(words) - _most_words(golds)
    looks_like_one = compiled(_VERB).search(text) or text.rstrip().endswith((".", "!"))
    return 2 * extra >= len(words) and extra >= (3 if looks_like_one else _SHORT)


def _is_list(text: str, golds: Sequence[str]) -> bool:
    """Lines and arrays show a list. Commas do only if the golds list things too."""
    if ":\n" in text:
        text = after_lead_in(text) or text
    items = json_items(text) or (given_items(text) if "\n" in text.strip() else None)
    if not items and _has_separator(text):
        golds_are_lists = all(len(listed_items(gold)) > 1 for gold in golds)
        items = listed_items(text) if golds_are_lists or _gives_several(text, golds) else None
    if not items or len(items) < 2:
        return False
    is_prose = compiled(_PROSE_LINE).search
    plain = [item for item in items if len(item.split()) <= _SHORT and not is_prose(item)]
    return len(plain) >= _SHARE_OF_SHORT_ITEMS * len(items)


def _has_separator(text: str) -> bool:
    return "," in text or ";" in text or " and " in text


def _gives_several(text: str, golds: Sequence[str]) -> bool:
    """Whether `text` holds several golds, none of which is part of another."""
    given = {gold.casefold() for gold in golds if gold.casefold() in text.casefold()}
    return sum(not any(own in other for other in given - {own}) for own in given) > 1
