"""One text, read once. Each part of it is read when it is first asked for."""

from bisect import bisect_left, bisect_right
from itertools import pairwise

from normeval.base.compiling import compiled
from normeval.base.lazy import lazy_property
from normeval.language import commitment, workings
from normeval.language.alignment import Words
from normeval.language.amounts import find_digits, read_number
from normeval.language.commitment import Rival
from normeval.language.confidences import stated_confidences
from normeval.language.cues import NEGATION, NEGATION_AFTER
from normeval.language.dates import Date, find_dates
from normeval.language.formulas import Formula, find_formulas
from normeval.language.identifiers import (
    Identifier,
    find_citation_marks,
    find_identifiers,
    has_raised_digit,
)
from normeval.language.lists import listed_items
from normeval.language.numbers import ENGLISH, Notation, Span, has_digit
from normeval.language.quantities import Quantity
from normeval.language.sentences import (
    REACH,
    SENTENCE_END,
    sentence_after,
    sentence_before,
    with_plain_spaces,
)
from normeval.language.stances import opening_stance, says_both, stated_stance
from normeval.language.terms import Term, find_terms
from normeval.language.withdrawals import withdrawal

# Raise it when any text comes to be read in another way, whichever module of this package is the
# cause. It enters the digest of every policy with a guard or a tolerance.
REVISION = 3
_LONGEST_CONFIDENCE = 60
_CODE = r"\b(?:[A-Za-z]+|[A-Z]+-)\d[A-Za-z\d]*"
_LETTER = r"(?<![\w'’.-])(?![AaIi] (?!is\b|and\b|or\b)[a-z]{2})[A-Za-z](?![\w'’+#-]|\.\w)"


class Answer:
    """A prediction, a gold or a question. Every place is one in the text as it was given."""

    def __init__(self, text: str, notation: Notation = ENGLISH) -> None:
        self.text = with_plain_spaces(text)
        self.notation = notation
        self._quantities: dict[Span, Quantity | None] = {}
        self._stances: dict[str | None, bool | None] = {}

    # --- Words

    @lazy_property
    def words(self) -> Words:
        return Words(self.text)

    @lazy_property
    def items(self) -> list[str]:
        """What a short answer lists, as against the parts of one date, address or name."""
        return listed_items(self.text)

    @lazy_property
    def letters(self) -> set[str]:
        """The letters that stand alone. Those of "a patient" and "I think" are words."""
        return set(compiled(_LETTER).findall(self.text))

    def at(self, span: Span) -> str:
        return self.text[span.start : span.end]

    def before(self, span: Span) -> str:
        """The sentence up to a place, with "n't" written out."""
        return sentence_before(self.text, span.start)

    def after(self, span: Span) -> str:
        """The rest of the sentence after a place, with "n't" written out."""
        return sentence_after(self.text, span.end)

    # --- Values

    @lazy_property
    def quantities(self) -> list[Quantity]:
        return self.quantities_in(Span(0, len(self.text)))

    def quantities_in(self, span: Span) -> list[Quantity]:
        """Those with a digit in `span`."""
        first = bisect_right(self._digits, span.start, key=lambda digits: digits.end)
        stop = bisect_left(self._digits, span.end, key=lambda digits: digits.start)
        return [each for each in map(self._quantity, self._digits[first:stop]) if each]

    @lazy_property
    def _digits(self) -> list[Span]:
        return find_digits(self.text, self.notation)

    def _quantity(self, digits: Span) -> Quantity | None:
        if digits not in self._quantities:
            number = read_number(self.text, digits, self.notation)
            self._quantities[digits] = Quantity(self.text, number) if number else None
        return self._quantities[digits]

    @lazy_property
    def scores(self) -> list[tuple[str, str]]:
        """The pairs of numbers that are written as 3-1, 3:1 or 3 to 1, in their order."""
        return [
            (self.at(left), self.at(right))
            for left, right in pairwise(self._digits)
            if self.text[left.end : right.start].strip() in ("-", "–", "—", ":", "to")
        ]

    @lazy_property
    def dates(self) -> list[Date]:
        return find_dates(self.text)

    @lazy_property
    def formulas(self) -> list[Formula]:
        return find_formulas(self.text)

    @lazy_property
    def terms(self) -> list[Term]:
        """The items of its formulas, and of its sums and equations of bare numbers."""
        return find_terms(self.text, self.formulas)

    def is_part_of_formula(self, span: Span) -> bool:
        """Whether what stands there is in a formula, and is not what the formula comes to."""
        return span.starts_in(self._compounds) and self.at(span).lstrip("-") not in self._results

    @lazy_property
    def _compounds(self) -> list[Span]:
        """A sum of bare numbers has operands instead, and a list of numbers has no parts."""
        proper = {Span(each.start, each.end) for each in self.formulas if not each.is_plain}
        return sorted(proper.intersection(term.span for term in self.terms if term.is_compound))

    @lazy_property
    def _results(self) -> set[str]:
        forms = ((term.result, term.sides[-1]) for term in self.terms)
        return {form.strip("-$%") for both in forms for form in both}

    def follows_operation(self, span: Span) -> bool:
        return workings.follows_operation(self.before(span))

    def precedes_operation(self, span: Span) -> bool:
        return workings.precedes_operation(self.after(span))

    def is_compared(self, span: Span) -> bool:
        return workings.is_compared(self.before(span))

    @lazy_property
    def codes(self) -> list[str]:
        """The names that are made of letters and then digits: `TLR4`, `H5N1`, `IL-6`."""
        return compiled(_CODE).findall(self.text)

    @lazy_property
    def identifiers(self) -> list[Identifier]:
        return find_identifiers(self.text)

    @lazy_property
    def citations(self) -> list[Span]:
        """Marks that point to a source, as in `Milan [1]`."""
        return [Span(mark.start, mark.end) for mark in find_citation_marks(self.text)]

    def is_cited(self, span: Span) -> bool:
        return span.starts_in(self.citations)

    def is_raised(self, span: Span) -> bool:
        """Whether the only digits there are raised ones, as in `arches²`."""
        return has_raised_digit(self.at(span)) and not has_digit(self.at(span))

    def is_confidence(self, span: Span) -> bool:
        """Whether the text only rates its own answer there: "I am 95% sure"."""
        start = max(span.start - _LONGEST_CONFIDENCE, 0)
        nearby = self.text[start : span.end + _LONGEST_CONFIDENCE]
        ratings = [Span(start + a, start + b) for a, b in stated_confidences(nearby)]
        return span.starts_in(ratings)

    # --- What it commits to

    @lazy_property
    def opening_stance(self) -> bool | None:
        """True or False, if it begins with the answer yes or no."""
        return opening_stance(self.text)

    @lazy_property
    def says_yes_and_no(self) -> bool:
        return says_both(self.text)

    def stance(self, question: str | None = None) -> bool | None:
        """The first yes or no that it gives and keeps, or a plain denial of a polar question."""
        if question not in self._stances:
            self._stances[question] = stated_stance(self.text, question)
        return self._stances[question]

    @lazy_property
    def has_negation(self) -> bool:
        return bool(compiled(f"{NEGATION}|{NEGATION_AFTER}").search(self.text))

    def is_denied(self, span: Span, question: str | None = None) -> bool:
        """Whether the words are negated, or are dismissed when that is not what was asked for."""
        before, after = self.before(span), self.after(span)
        if commitment.is_denied(before, self.at(span), after):
            return True
        is_dismissed = commitment.is_dismissed(before, after)
        return is_dismissed and not commitment.asks_what_fails(question or "")

    def denied_role(self, span: Span) -> str:
        """The "capital" of "Lima is not the capital", or ""."""
        return commitment.denied_role(self.after(span))

    def is_echoed(self, span: Span) -> bool:
        """Whether the words there stand in a refusal or a doubt."""
        return commitment.is_echoed(self.before(span), self.after(span))

    def rival_of(self, span: Span) -> Rival | None:
        return commitment.rival_of(self.before(span), self.after(span))

    def is_withdrawn(self, span: Span) -> bool:
        """Whether this sentence or the next takes the words back: "Turin. Sorry, I meant Milan"."""
        start = max(span.end - REACH, 0)
        nearby, end = self.text[start : span.end + REACH], span.end - start
        found = withdrawal(nearby, end)
        if not found:
            return False
        between, correction = nearby[end : found.start()].rstrip(".!? \n"), nearby[found.end() :]
        # In "Turin has 2 airports. Sorry, I meant 3", the number is what is corrected.
        corrects_number = correction.lstrip("$€£")[:1].isdigit()
        is_about_later_number = corrects_number and any(map(str.isdigit, between))
        return not is_about_later_number and not compiled(SENTENCE_END).search(between)
