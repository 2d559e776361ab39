"""The table of finding codes. Codes are stable: users filter and gate on them."""

from collections.abc import Mapping
from typing import Literal, NamedTuple

Scope = Literal["credited", "exposed", "missed"]
Severity = Literal["error", "warning", "info"]

SCOPES: dict[Scope, str] = {
    "credited": "A step made different answers equal, and the prediction got credit for it.",
    "exposed": "A gold answer is damaged, or the policy damages it, whatever was predicted.",
    "missed": "The prediction got no exact match, but would with a further step or option.",
}
SEVERITIES: tuple[Severity, ...] = ("error", "warning", "info")


class CodeExample(NamedTuple):
    """A row that raises a code under `policy`, and no longer does under `cured_by`."""

    prediction: str
    gold: str | None
    cured_by: str | Mapping[str, object] | None
    policy: str | Mapping[str, object] = "squad-official"


class Code(NamedTuple):
    scope: Scope
    severity: Severity
    meaning: str
    # The shipped policies to try as a cure, the best first.
    policies: tuple[str, ...]
    # The kind of edit that may help. A finding names the very edit, once it has been tried.
    edit: str
    example: CodeExample
    # What a finding says if no policy or edit ends it.
    advice: str = "check the row yourself, as no harmless edit of one step ends this"

    @property
    def cure(self) -> str:
        """For the reference: every cure that may apply."""
        edit = self.edit or self.advice
        return f"-p {' or '.join(self.policies)}, or {edit}" if self.policies else edit


def _child(parent: str, **edits: object) -> dict[str, object]:
    return {"name": "mine", "extends": parent, **edits}


_NUMERIC = ("squad-numeric", "open-domain")
_SYMBOLIC = ("open-domain", "code")
_CASED = ("biomedical", "squad-cased")
_CAREFUL = ("open-domain", "multilingual")

_KEEP_MARK = "use fold_punctuation, or list the mark under the step's keep"
_KEEP_CASE = "fold case with lowercase_words"
_KEEP_WORD = "set cautious in remove_articles, or drop the step"
_NARROW = "narrow the step's words or pattern"
_ADD = "add the step that the finding names"
_DROP = "drop the step"

# fmt: off
CODES: dict[str, Code] = {
    "decimal-lost": Code(
        "credited", "error", "A decimal point or comma was removed, which changes the number.",
        _NUMERIC, _KEEP_MARK, CodeExample("15", "1.5", "squad-numeric")),
    "sign-lost": Code(
        "credited", "error", "A minus sign was removed.",
        _NUMERIC, _KEEP_MARK, CodeExample("40%", "-40%", "squad-numeric")),
    "digits-joined": Code(
        "credited", "error", "The digits of a range, fraction, time or date ran together.",
        _NUMERIC, _KEEP_MARK, CodeExample("12", "1/2", "squad-numeric")),
    "number-changed": Code(
        "credited", "error", "Two different numbers were rewritten as one.",
        (), _NARROW,
        CodeExample("1945", "1946", "squad-official", _child(
            "squad-official", description="a pattern that makes the last digit 0",
            before=[{"regex_replace": {"pattern": ".$", "replacement": "0"}}]))),
    "symbol-lost": Code(
        "credited", "error",
        "An operator, a sign such as < or >, or a symbol in a name was removed.",
        _SYMBOLIC, _KEEP_MARK, CodeExample("C", "C++", "open-domain")),
    "unit-changed": Code(
        "credited", "error", "Two units that differ only in case became equal.",
        _CASED, _KEEP_CASE, CodeExample("5 Mg", "5 mg", "biomedical")),
    "not-an-article": Code(
        "credited", "error", "A letter or a name was taken for an article, and removed.",
        _CAREFUL, _KEEP_WORD, CodeExample("vitamin", "vitamin A", "open-domain")),
    "both-emptied": Code(
        "credited", "error", "Different answers match because nothing is left of either.",
        _CAREFUL, "make the step keep the word or mark", CodeExample("?", "*", "open-domain")),
    "qualifier-lost": Code(
        "credited", "warning", "A currency, percent, degree or approximation sign was removed.",
        _NUMERIC, _KEEP_MARK, CodeExample("$12", "12%", "squad-numeric")),
    "notation-lost": Code(
        "credited", "warning", "Punctuation that belongs to code or notation was removed.",
        _SYMBOLIC, _KEEP_MARK, CodeExample("print", "print()", "code")),
    "brackets-lost": Code(
        "credited", "warning", "Brackets that may mark a negative amount were removed.",
        ("financial",), "add accounting_negatives, if the data comes from accounts",
        CodeExample("1,234", "(1,234)", "financial")),
    "case-lost": Code(
        "credited", "warning", "Only case tells these apart, as with an acronym and a word.",
        _CASED, _KEEP_CASE, CodeExample("who", "WHO", "squad-cased")),
    "article-changed": Code(
        "credited", "warning", "The articles differed in a way that may change the meaning.",
        _CAREFUL, _KEEP_WORD,
        CodeExample("a tiger", "the tiger", _child("squad-official", without=["remove_articles"]))),
    "initial-dropped": Code(
        "credited", "warning", "An initial was taken for an article, and removed.",
        _CAREFUL, _KEEP_WORD, CodeExample("John Macdonald", "John A. Macdonald", "multilingual")),
    "words-joined": Code(
        "credited", "warning", "Two words ran together, or one word became another.",
        ("open-domain", "squad-spaced"), "use fold_punctuation",
        CodeExample("well", "we'll", "open-domain")),
    "letters-lost": Code(
        "credited", "warning", "Letters or marks outside ASCII were deleted from a word.",
        ("multilingual",), "use fold_punctuation",
        CodeExample("caf", "café", "multilingual", "squad-alnum")),
    "content-dropped": Code(
        "credited", "warning",
        "A number or a word such as \"not\" was removed, or each side lost different words.",
        (), _NARROW,
        CodeExample("guilty", "not guilty", "squad-official", _child(
            "squad-official", description="a step that removes 'not'",
            before=[{"remove_words": {"words": ["not"]}}]))),
    "separator-assumed": Code(
        "credited", "warning",
        "A comma or point between digits can be read in two ways, and only one matches.",
        (), "give the step numbers the data's locale",
        CodeExample("1,500", "1.5", "squad-numeric", "squad-numeric-eu")),
    "day-order-assumed": Code(
        "credited", "warning", "The dates match only in one order of day and month.",
        (), "leave day_order unset in the step dates",
        CodeExample("03/04/2024", "3 April 2024", "open-domain", _child(
            "open-domain", description="day_order: dmy",
            configure={"dates": {"day_order": "dmy"}}))),
    "alias-is-word": Code(
        "credited", "warning", "An ordinary word was read as an alias of something else.",
        (), "put aliases ahead of case folding, and write the alias in capitals",
        CodeExample("us", "United States", "open-domain", _child(
            "squad-official", description="aliases after lowercase",
            after=[{"aliases": {"table": {"united states": ["us"]}}}]))),
    "alias-applied": Code(
        "credited", "info", "The answers match because a step replaced one word with another.",
        (), "remove the entry from the step's table if it is wrong here",
        CodeExample("NATO", "North Atlantic Treaty Organization", "squad-official", "open-domain")),
    "thousands-assumed": Code(
        "credited", "info", "A comma was read as a thousands separator.",
        ("squad-numeric-eu",), "give the step numbers a locale, if the data has decimal commas",
        CodeExample("1500", "1,500", "squad-numeric-eu")),
    "case-folded": Code(
        "credited", "info", "A word has a capital on one side only, so it may be a name there.",
        ("squad-cased",), _DROP,
        CodeExample("apple", "Apple", "squad-cased")),
    "mark-dropped": Code(
        "credited", "info", "An abbreviation's full stop or a possessive's apostrophe was removed.",
        (), _KEEP_MARK,
        CodeExample("Dr", "Dr.", _child(
            "squad-official", configure={"remove_punctuation": {"keep": "."}}))),
    "accent-folded": Code(
        "credited", "info", "The words differ in their accents.",
        ("multilingual",), _DROP,
        CodeExample("resume", "résumé", "multilingual", "open-domain")),
    "words-dropped": Code(
        "credited", "info", "A word was removed from one side.",
        (), _NARROW,
        CodeExample("Acme", "Acme Inc", "squad-official", _child(
            "squad-official", description="a step that removes 'Inc'",
            before=[{"remove_words": {"words": ["Inc"]}}]))),
    "gold-emptied": Code(
        "exposed", "warning", "The steps remove the whole of a gold answer.",
        _CAREFUL, "make the step keep the word or mark", CodeExample("B", "A+", "open-domain")),
    "gold-value-changed": Code(
        "exposed", "warning", "After the steps, a gold answer equals a different number or symbol.",
        _NUMERIC, _KEEP_MARK, CodeExample("unknown", "$15.5 million", "squad-numeric")),
    "gold-misdecoded": Code(
        "exposed", "warning", "A gold answer seems to have been read in the wrong encoding.",
        (), "",
        CodeExample("Beyoncé", "BeyoncÃ©", None),
        "repair the golds, or check --encoding and --gold-encoding"),
    "gold-unspaced": Code(
        "exposed", "warning", "F1 counts text without spaces, such as Chinese, as one word.",
        ("multilingual",), "add split_characters",
        CodeExample("北京大学图书馆", "北京大学", "multilingual")),
    "missed-extraction": Code(
        "missed", "warning",
        "The right answer is inside markup, reasoning or a phrase like \"Answer:\".",
        ("llm",), "add the step that the finding names, under extract",
        CodeExample("Answer: Oslo", "Oslo", "llm")),
    "missed-abstention": Code(
        "missed", "warning",
        "The model declined an unanswerable question, but was scored as answering.",
        (), "",
        CodeExample("unanswerable", None, _child(
            "squad-official", scoring={"no_answer": ["unanswerable"]})),
        "if it does mean no answer, pass it as --no-answer PHRASE"),
    "missed-unicode": Code(
        "missed", "info", "The texts differ in Unicode form, typography or accents.",
        ("open-domain",), _ADD, CodeExample("Rontgen", "Röntgen", "open-domain")),
    "missed-number": Code(
        "missed", "info", "The same number is written in two ways.",
        _NUMERIC, _ADD,
        CodeExample("five", "5", "squad-numeric")),
    "missed-date": Code(
        "missed", "info", "The same date or time is written in two ways.",
        ("open-domain",), _ADD,
        CodeExample("2024-03-15", "March 15, 2024", "open-domain")),
}
# fmt: on
