"""The table of finding codes. Codes are stable: users filter and gate on them."""

from collections.abc import Mapping, Sequence
from typing import Literal, NamedTuple

Scope = Literal["credited", "exposed", "missed"]
Severity = Literal["error", "warning", "info"]

SCOPES: dict[Scope, str] = {
    "credited": "Credit, whole or partial, that rests on a merge that may change the meaning.",
    "exposed": "Golds that are damaged, or that the policy damages, whatever was predicted.",
    "missed": "Misses that a safer or richer step would credit.",
}
SEVERITIES: tuple[Severity, ...] = ("error", "warning", "info")


class CodeExample(NamedTuple):
    """A row that raises a code under `policy`, and no longer does under `cured_by`."""

    prediction: str
    gold: str | None
    cured_by: str | Mapping[str, object] | None
    policy: str | Mapping[str, object] = "squad-official"


class Remedy(NamedTuple):
    """The shipped policies that may help, best first, and advice that holds under any policy."""

    policies: tuple[str, ...]
    advice: str

    def text(self, policies: Sequence[str]) -> str:
        return f"-p {' or '.join(policies)}, or {self.advice}" if policies else self.advice


class Code(NamedTuple):
    scope: Scope
    severity: Severity
    meaning: str
    remedy: Remedy
    example: CodeExample

    @property
    def cure(self) -> str:
        """Every cure that may apply. A finding names only those that end it."""
        return self.remedy.text(self.remedy.policies)


def _child(parent: str, **edits: object) -> dict[str, object]:
    return {"name": "mine", "extends": parent, **edits}


def _try(policies: str, advice: str) -> Remedy:
    return Remedy(tuple(policies.split()), advice)


_KEEP_MARK = "make the step keep the mark"
_KEEP_WORD = "make the step keep the word"
_NUMERIC = _try("squad-numeric open-domain", _KEEP_MARK)
_SYMBOLIC = _try("open-domain code", _KEEP_MARK)
_CASED = _try("biomedical squad-cased", "make the step keep these capitals")
_ARTICLE = _try("open-domain multilingual", _KEEP_WORD)
_UNEMPTIED = _try("open-domain multilingual", "make the step keep the last of an answer")
_NARROWER = _try("", "narrow the step's words or pattern")

# fmt: off
CODES: dict[str, Code] = {
    "decimal-lost": Code(
        "credited", "error", "A decimal separator was lost.",
        _NUMERIC, CodeExample("15", "1.5", "squad-numeric")),
    "sign-lost": Code(
        "credited", "error", "A minus sign was lost.",
        _NUMERIC, CodeExample("40%", "-40%", "squad-numeric")),
    "digits-joined": Code(
        "credited", "error", "The digits of a range, fraction, time or date ran together.",
        _NUMERIC, CodeExample("12", "1/2", "squad-numeric")),
    "number-changed": Code(
        "credited", "error", "Two different numbers were rewritten as one.",
        _try("", "narrow the step's pattern, or remove the step"),
        CodeExample("1945", "1946", "squad-official", _child(
            "squad-official", description="a pattern that makes the last digit 0",
            before=[{"regex_replace": {"pattern": ".$", "replacement": "0"}}]))),
    "symbol-lost": Code(
        "credited", "error", "An operator, a bound or a symbol in a name was lost.",
        _SYMBOLIC, CodeExample("C", "C++", "open-domain")),
    "unit-changed": Code(
        "credited", "error", "Folding case made two units one.",
        _CASED, CodeExample("5 Mg", "5 mg", "biomedical")),
    "not-an-article": Code(
        "credited", "error", "A letter or a name was removed as an article.",
        _ARTICLE, CodeExample("vitamin", "vitamin A", "open-domain")),
    "both-emptied": Code(
        "credited", "error", "Different answers match because nothing is left of either.",
        _UNEMPTIED, CodeExample("?", "*", "open-domain")),
    "qualifier-lost": Code(
        "credited", "warning", "A currency, percent, degree or approximation mark was lost.",
        _NUMERIC, CodeExample("$12", "12%", "squad-numeric")),
    "notation-lost": Code(
        "credited", "warning", "Punctuation that belongs to code or notation was lost.",
        _SYMBOLIC, CodeExample("print", "print()", "code")),
    "brackets-lost": Code(
        "credited", "warning", "Brackets that may mark a negative amount were lost.",
        _try("financial", "the step accounting_negatives, if the data comes from accounts"),
        CodeExample("1,234", "(1,234)", "financial")),
    "case-lost": Code(
        "credited", "warning", "Case told an acronym from a word, or two symbols apart.",
        _CASED, CodeExample("who", "WHO", "squad-cased")),
    "article-changed": Code(
        "credited", "warning", "The articles differed in a way that may change the meaning.",
        _ARTICLE,
        CodeExample("a tiger", "the tiger", _child("squad-official", without=["remove_articles"]))),
    "initial-dropped": Code(
        "credited", "warning", "An initial was removed as an article.",
        _ARTICLE, CodeExample("John Macdonald", "John A. Macdonald", "multilingual")),
    "words-joined": Code(
        "credited", "warning", "Two words ran together, or a word became another.",
        _try("open-domain squad-spaced", "make the step keep the words apart"),
        CodeExample("well", "we'll", "open-domain")),
    "letters-lost": Code(
        "credited", "warning", "Letters or marks outside ASCII were deleted from a word.",
        _try("multilingual", "make the step keep letters of every script"),
        CodeExample("caf", "café", "multilingual", "squad-alnum")),
    "content-dropped": Code(
        "credited", "warning",
        "A number or a decisive word was removed, or each side lost different words.",
        _NARROWER,
        CodeExample("guilty", "not guilty", "squad-official", _child(
            "squad-official", description="a step that removes 'not'",
            before=[{"remove_words": {"words": ["not"]}}]))),
    "separator-assumed": Code(
        "credited", "warning", "The match rests on one reading of a separator between digits.",
        _try("", "give the step numbers the locale in which the data is written"),
        CodeExample("1,500", "1.5", "squad-numeric", "squad-numeric-eu")),
    "day-order-assumed": Code(
        "credited", "warning", "The match rests on an assumed order of day and month.",
        _try("", "leave day_order unset in the step dates"),
        CodeExample("03/04/2024", "3 April 2024", "open-domain", _child(
            "open-domain", description="day_order: dmy",
            configure={"dates": {"day_order": "dmy"}}))),
    "alias-is-word": Code(
        "credited", "warning", "An ordinary word was read as an alias of something else.",
        _try("", "put aliases ahead of case folding, and write the alias in capitals"),
        CodeExample("us", "United States", "open-domain", _child(
            "squad-official", description="aliases after lowercase",
            after=[{"aliases": {"table": {"united states": ["us"]}}}]))),
    "alias-applied": Code(
        "credited", "info", "The match rests on a step that puts one word for another.",
        _try("", "remove the entry from the step's table if it is wrong here"),
        CodeExample("NATO", "North Atlantic Treaty Organization", "squad-official", "open-domain")),
    "thousands-assumed": Code(
        "credited", "info", "A comma was taken to set off thousands.",
        _try("squad-numeric-eu", "a locale for the step numbers, if the data has decimal commas"),
        CodeExample("1500", "1,500", "squad-numeric-eu")),
    "case-folded": Code(
        "credited", "info", "One word differs in its capital, as a name does from a noun.",
        _try("squad-cased", "make the step keep capitals"),
        CodeExample("apple", "Apple", "squad-cased")),
    "mark-dropped": Code(
        "credited", "info", "An abbreviation's point or a possessive's apostrophe was lost.",
        _try("", _KEEP_MARK),
        CodeExample("Dr", "Dr.", _child(
            "squad-official", configure={"remove_punctuation": {"keep": "."}}))),
    "accent-folded": Code(
        "credited", "info", "The words differ in their accents.",
        _try("multilingual", "make the step keep accents"),
        CodeExample("resume", "résumé", "multilingual", "open-domain")),
    "words-dropped": Code(
        "credited", "info", "A word was removed from one side.",
        _NARROWER,
        CodeExample("Acme", "Acme Inc", "squad-official", _child(
            "squad-official", description="a step that removes 'Inc'",
            before=[{"remove_words": {"words": ["Inc"]}}]))),
    "gold-emptied": Code(
        "exposed", "warning", "Nothing is left of a gold.",
        _UNEMPTIED, CodeExample("B", "A+", "open-domain")),
    "gold-value-changed": Code(
        "exposed", "warning", "A gold would accept another number or another symbol.",
        _NUMERIC, CodeExample("unknown", "$15.5 million", "squad-numeric")),
    "gold-misdecoded": Code(
        "exposed", "warning", "A gold seems to have been read in the wrong encoding.",
        _try("", "mend the gold file, or check --encoding"),
        CodeExample("Beyoncé", "BeyoncÃ©", None)),
    "gold-unspaced": Code(
        "exposed", "warning", "F1 counts a run of an unspaced script as one token.",
        _try("multilingual", "the step split_characters"),
        CodeExample("北京大学图书馆", "北京大学", "multilingual")),
    "missed-extraction": Code(
        "missed", "warning", "The right answer is inside markup, reasoning or a lead-in.",
        _try("llm", "add the step under extract"), CodeExample("Answer: Oslo", "Oslo", "llm")),
    "missed-abstention": Code(
        "missed", "warning", "An abstention on an unanswerable question counts as an answer.",
        _try("", "--no-answer PHRASE, or no_answer under scoring"),
        CodeExample("unanswerable", None, _child(
            "squad-official", scoring={"no_answer": ["unanswerable"]}))),
    "missed-unicode": Code(
        "missed", "info", "The texts differ in Unicode form, typography or accents.",
        _try("open-domain", "add the step"), CodeExample("Rontgen", "Röntgen", "open-domain")),
    "missed-number": Code(
        "missed", "info", "The same number is written in two ways.",
        _try("squad-numeric open-domain", "add the step"),
        CodeExample("five", "5", "squad-numeric")),
    "missed-date": Code(
        "missed", "info", "The same date or time is written in two ways.",
        _try("open-domain", "add the step"),
        CodeExample("2024-03-15", "March 15, 2024", "open-domain")),
}
# fmt: on
