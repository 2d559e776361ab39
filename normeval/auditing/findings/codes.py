"""The table of finding codes. Codes are stable: users filter and gate on them."""

from collections.abc import Mapping
from typing import Any, Literal, NamedTuple

Scope = Literal["credited", "exposed", "missed"]
Severity = Literal["error", "warning", "info"]

SCOPES: dict[Scope, str] = {
    "credited": "Exact matches that rest on a merge that may change the meaning.",
    "exposed": "Golds that are damaged, or that the policy damages, whatever was predicted.",
    "missed": "Misses that a safer or richer step would credit.",
}
SEVERITIES: tuple[Severity, ...] = ("error", "warning", "info")


class Example(NamedTuple):
    """A row that raises a code under `policy`, and no longer does under `cured_by`."""

    prediction: str
    gold: str | None
    cured_by: str | Mapping[str, Any] | None
    policy: str | Mapping[str, Any] = "squad-official"


class Code(NamedTuple):
    scope: Scope
    severity: Severity
    meaning: str
    cure: str
    example: Example


def _child(parent: str, **edits: Any) -> dict[str, Any]:
    return {"name": "mine", "extends": parent, **edits}


_NUMERIC = "-p squad-numeric, or the step numbers with fold_punctuation"
_SPARING = "-p open-domain, or the step fold_punctuation"
_CASED = "-p biomedical or squad-cased, or the step lowercase_words"
_CAUTIOUS = "-p open-domain, or remove_articles: {cautious: true}"

# fmt: off
CODES: dict[str, Code] = {
    "decimal-lost": Code(
        "credited", "error", "A decimal separator was lost.",
        _NUMERIC, Example("15", "1.5", "squad-numeric")),
    "sign-lost": Code(
        "credited", "error", "A minus sign was lost.",
        _NUMERIC, Example("40%", "-40%", "squad-numeric")),
    "digits-joined": Code(
        "credited", "error", "The digits of a range, fraction, time or date ran together.",
        _NUMERIC, Example("12", "1/2", "squad-numeric")),
    "number-changed": Code(
        "credited", "error", "Two different numbers were rewritten as one.",
        "narrow the step's pattern, or drop the step",
        Example("1945", "1946", "squad-official", _child(
            "squad-official", description="a pattern that makes the last digit 0",
            before=[{"regex_replace": {"pattern": ".$", "replacement": "0"}}]))),
    "symbol-lost": Code(
        "credited", "error", "An operator, a bound or a symbol in a name was lost.",
        "-p open-domain or code, or the step fold_punctuation",
        Example("C", "C++", "open-domain")),
    "unit-changed": Code(
        "credited", "error", "Folding case made two units one.",
        _CASED, Example("5 Mg", "5 mg", "biomedical")),
    "not-an-article": Code(
        "credited", "error", "A letter or a name was removed as an article.",
        _CAUTIOUS, Example("vitamin", "vitamin A", "open-domain")),
    "both-emptied": Code(
        "credited", "error", "Different answers match because nothing is left of either.",
        "-p open-domain or multilingual, which empty no answer",
        Example("?", "*", "open-domain")),
    "qualifier-lost": Code(
        "credited", "warning", "A currency, percent, degree or approximation mark was lost.",
        _NUMERIC, Example("$12", "12%", "squad-numeric")),
    "notation-lost": Code(
        "credited", "warning", "Punctuation that belongs to code or notation was lost.",
        "-p code, or the keep option of the punctuation step",
        Example("print", "print()", "code")),
    "case-lost": Code(
        "credited", "warning", "Case told an acronym from a word, or two symbols apart.",
        _CASED, Example("who", "WHO", "squad-cased")),
    "article-changed": Code(
        "credited", "warning", "The articles differed in a way that may change the meaning.",
        "a policy without the step that removes articles",
        Example("a tiger", "the tiger", _child("squad-official", without=["remove_articles"]))),
    "initial-dropped": Code(
        "credited", "warning", "An initial was removed as an article.",
        "-p multilingual, or a policy without the step that removes articles",
        Example("John Macdonald", "John A. Macdonald", "multilingual")),
    "words-joined": Code(
        "credited", "warning", "Two words ran together, or a word became another.",
        "-p squad-spaced, or open-domain for most contractions",
        Example("well", "we'll", "open-domain")),
    "letters-lost": Code(
        "credited", "warning", "Letters or marks outside ASCII were deleted from a word.",
        "-p multilingual", Example("caf", "café", "multilingual", "squad-alnum")),
    "content-dropped": Code(
        "credited", "warning",
        "A number or a decisive word was removed, or each side lost different words.",
        "narrow the step's words or pattern",
        Example("guilty", "not guilty", "squad-official", _child(
            "squad-official", description="a step that removes 'not'",
            before=[{"remove_words": {"words": ["not"]}}]))),
    "separator-assumed": Code(
        "credited", "warning", "The match rests on one reading of a separator between digits.",
        "give the step numbers the locale in which the data is written",
        Example("1,500", "1.5", "squad-numeric", "squad-numeric-eu")),
    "day-order-assumed": Code(
        "credited", "warning", "The match rests on an assumed order of day and month.",
        "leave day_order unset in the step dates",
        Example("03/04/2024", "3 April 2024", "open-domain", _child(
            "open-domain", description="day_order: dmy",
            configure={"dates": {"day_order": "dmy"}}))),
    "alias-is-word": Code(
        "credited", "warning", "An ordinary word was read as an alias of something else.",
        "put aliases ahead of case folding, and write the alias in capitals",
        Example("us", "United States", "open-domain", _child(
            "squad-official", description="aliases after lowercase",
            after=[{"aliases": {"table": {"united states": ["us"]}}}]))),
    "alias-applied": Code(
        "credited", "info", "The match rests on a step that puts one word for another.",
        "remove the entry from the step's table if it is wrong here",
        Example("NATO", "North Atlantic Treaty Organization", "squad-official", "open-domain")),
    "thousands-assumed": Code(
        "credited", "info", "A comma was taken to set off thousands.",
        "-p squad-numeric-eu, if the data has decimal commas",
        Example("1500", "1,500", "squad-numeric-eu")),
    "case-folded": Code(
        "credited", "info", "One word differs in its capital, as a name does from a noun.",
        "-p squad-cased", Example("apple", "Apple", "squad-cased")),
    "mark-dropped": Code(
        "credited", "info", "An abbreviation's point or a possessive's apostrophe was lost.",
        "the keep option of the punctuation step",
        Example("Dr", "Dr.", _child(
            "squad-official", configure={"remove_punctuation": {"keep": "."}}))),
    "accent-folded": Code(
        "credited", "info", "The words differ in their accents.",
        "-p multilingual, or a policy without fold_accents",
        Example("resume", "résumé", "multilingual", "open-domain")),
    "words-dropped": Code(
        "credited", "info", "A word was removed from one side.",
        "narrow the step's words or pattern",
        Example("Acme", "Acme Inc", "squad-official", _child(
            "squad-official", description="a step that removes 'Inc'",
            before=[{"remove_words": {"words": ["Inc"]}}]))),
    "gold-emptied": Code(
        "exposed", "warning", "Nothing is left of a gold.",
        "-p open-domain or multilingual, which empty no answer",
        Example("B", "A+", "open-domain")),
    "gold-value-changed": Code(
        "exposed", "warning", "A gold would accept another number or another symbol.",
        "-p squad-numeric or open-domain", Example("unknown", "$15.5 million", "squad-numeric")),
    "gold-misdecoded": Code(
        "exposed", "warning", "A gold seems to have been read in the wrong encoding.",
        "mend the gold file, or check --encoding", Example("Beyoncé", "BeyoncÃ©", None)),
    "gold-unspaced": Code(
        "exposed", "warning", "F1 counts a run of an unspaced script as one token.",
        "-p multilingual, or the step split_characters",
        Example("北京大学图书馆", "北京大学", "multilingual")),
    "missed-extraction": Code(
        "missed", "warning", "The right answer is inside markup, reasoning or a lead-in.",
        "-p llm, or steps under extract", Example("Answer: Oslo", "Oslo", "llm")),
    "missed-abstention": Code(
        "missed", "warning", "An abstention on an unanswerable question counts as an answer.",
        "--no-answer PHRASE, or no_answer under scoring",
        Example("unanswerable", None, _child(
            "squad-official", scoring={"no_answer": ["unanswerable"]}))),
    "missed-unicode": Code(
        "missed", "info", "The texts differ in Unicode form, typography or accents.",
        "-p open-domain, or add the step", Example("Rontgen", "Röntgen", "open-domain")),
    "missed-number": Code(
        "missed", "info", "The same number is written in two ways.",
        "-p squad-numeric or open-domain", Example("five", "5", "squad-numeric")),
    "missed-date": Code(
        "missed", "info", "The same date or time is written in two ways.",
        "-p open-domain, or add the step", Example("2024-03-15", "March 15, 2024", "open-domain")),
}
# fmt: on
