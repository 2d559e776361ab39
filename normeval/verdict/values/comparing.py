"""The value that a prediction states, against a gold that is a number."""

import re
from collections.abc import Iterator
from fractions import Fraction
from itertools import product
from typing import NamedTuple

from normeval.base.compiling import compiled
from normeval.language.amounts import PERCENT, Number, rounds_to
from normeval.language.answer import Answer
from normeval.language.conversions import converted
from normeval.language.cues import OR
from normeval.language.identifiers import has_raised_digit
from normeval.language.numbers import Span, has_digit
from normeval.language.opposites import FALLS, RISES
from normeval.language.quantities import Quantity
from normeval.language.sentences import holds, starts_with
from normeval.metrics.measuring import Measurer
from normeval.metrics.row import Row
from normeval.steps.values.accounting import AccountingNegatives
from normeval.verdict.rule import Accept, Verdict
from normeval.verdict.values.asked import Asked, read_question
from normeval.verdict.values.stated import CHANGES, Statement, span_of, stated_answer

_LONGEST_GOLD = 80
_SCALES = (3, 6, 9, 12, 2)
_LOSSES = frozenset([*FALLS.split(), "loss", "deficit", "outflow"])
# Zeros that only pad a gold's decimals excuse no more than this share of it.
_MOST_PADDING = Fraction(1, 100)
_TEN = Fraction(10)


class SameValue(NamedTuple):
    """Where a prediction states the gold's value. Guards may still refuse it."""

    answer: Answer
    span: Span


def compare_values(
    rule: Accept, measurer: Measurer, row: Row, prediction: Answer, gold: str, raw_gold: str
) -> SameValue | Verdict | None:
    """Where the value is, or else a verdict, or None if the gold is not one number."""
    notation = prediction.notation
    # The steps may have turned number words into digits.
    target = _lone_figure(
        _plain(Answer(raw_gold if has_digit(raw_gold) else gold, notation), measurer)
    )
    if target is None:
        return None
    answer = _plain(prediction, measurer)
    # Steps may make "-5" equal to "5", so two plain numbers are still compared.
    if row.prediction == gold and (row.raw_prediction == raw_gold or not _lone_figure(answer)):
        return Verdict(True, "exact_match", raw_gold)
    # Number words are read from the steps' output, unless it has made a number of a footnote.
    if not (has_digit(answer.text) or has_raised_digit(answer.text)):
        answer = Answer(row.prediction, notation)
    value = GoldValue(rule, target, read_question(row.question))
    stated = stated_answer(answer, target, value.is_year, value.asked)
    reason = value.reason(stated)
    is_same = reason == "same_value"
    return SameValue(answer, span_of(stated)) if is_same else Verdict(False, reason, raw_gold)


def _plain(answer: Answer, measurer: Measurer) -> Answer:
    """`answer` without markup, and with minus signs where the policy's steps know other ways."""
    text = answer.text
    for step in measurer.rules.steps:
        if isinstance(step, AccountingNegatives):
            text = step(text)
    text = _without_markup(text) if "\\" in text or "{" in text or "**" in text else text
    return answer if text == answer.text else Answer(text, answer.notation)


def _without_markup(text: str) -> str:
    fonts = r"\*\*|\\[()\[\]]|\\(?:text|mathrm|mathbf|textbf|boxed|left|right)\b"
    text = compiled(fonts).sub("", text)
    text = compiled(r"\\[dt]?frac\{(\d++)\}\{(\d++)\}").sub(_as_fraction, text)
    for markup, plain in (("\\approx", "≈"), ("\\times", "×"), ("}{", " / "), ("{,}", ",")):
        text = text.replace(markup, plain)
    # Other commands keep their backslash, by which a formula is known.
    return compiled(r"\\[,! ]|\\[dt]?frac|\\(?![a-z])|[{}]").sub("", text)


def _as_fraction(found: re.Match[str]) -> str:
    follows_whole = found.string[found.start() - 1 : found.start()].isdigit()
    return f"{' ' * follows_whole}{found[1]}/{found[2]}"


def _lone_figure(answer: Answer) -> Quantity | None:
    """The figure of a text that has no more than a unit beside it: "12.5 km", "93.9 days"."""
    if len(answer.text) > _LONGEST_GOLD or len(answer.quantities) != 1:
        return None
    [quantity] = answer.quantities
    before, after = answer.text[: quantity.span.start], answer.text[quantity.span.end :]
    is_alone = starts_with(r"\s*(?:[~≈+(]|about|approximately)?\s*\Z", before)
    noun = starts_with(r"\)?(?:[ ]?([^\W\d]+)(?:[ ]share)?)?\.?\s*\Z", after)
    if not (is_alone and noun) or any(term.is_compound for term in answer.terms):
        return None
    if not noun[1]:
        return quantity
    # "3 Idiots" is a name, and "5% increase" and "5 mg daily" say more than a number.
    says_more = not noun[1].islower() or noun[1] in CHANGES or quantity.measure.symbol
    return None if says_more else quantity


class GoldValue:
    """Holds a gold, and says whether a figure is within the rule's tolerances of it."""

    def __init__(self, rule: Accept, gold: Quantity, asked: Asked) -> None:
        self.quantity = gold
        self.gold = gold.number
        self.asked = asked
        self.reads_amounts = "amounts" in rule.tolerate
        self.converts = "conversions" in rule.tolerate
        self.is_year = self._is_year()
        absolute = Fraction(str(rule.absolute_tolerance or 0))
        relative = Fraction(str(rule.relative_tolerance or 0)) * abs(self.gold.value)
        is_count = self.reads_amounts and self._is_count()
        self.rounds = self.reads_amounts and not (self.is_year or is_count)
        if self.is_year or (self.reads_amounts and self._may_be_padded_year()):
            self.margin = Fraction(0)
        else:
            self.margin = absolute if is_count else max(absolute, relative)

    def _is_year(self) -> bool:
        is_asked_for = self.asked.wants_year and self._may_be_padded_year()
        return is_asked_for or (self.quantity.could_be_year and not self.asked.wants_amount)

    def _may_be_padded_year(self) -> bool:
        """A column of floats gives the year 2022 as `2022.0`."""
        start, end = self.gold.digits
        is_year = compiled(r"(?:1[89]|20)\d\d\.0+").fullmatch(self.quantity.text, start, end)
        return bool(is_year) and self.gold.is_bare and not self.asked.wants_amount

    def _is_count(self) -> bool:
        gold, asked = self.gold, self.asked
        if gold.unit or gold.scale or self.quantity.measure.symbol or asked.scale:
            return False
        return gold.unpadded_step == 1 if asked.wants_count else gold.step == 1 and not asked.words

    def reason(self, answer: list[Statement]) -> str:
        if not answer:
            return "no_value"
        reasons = [self._reason(statement) for statement in answer]
        if "same_value" not in reasons:
            return reasons[0]
        right = answer[reasons.index("same_value")]
        rivals = (
            each for each, reason in zip(answer, reasons, strict=True) if reason != "same_value"
        )
        return "hedged" if any(_is_rival(each, right) for each in rivals) else "same_value"

    def _reason(self, statement: Statement) -> str:
        figure = statement.figure
        in_golds_unit = self._converted(statement.quantity)
        values = list(self._in_golds_terms(figure)) if in_golds_unit is None else [in_golds_unit]
        signed = (sign * value for sign, value in product(self._signs(statement), values))
        if any(map(self._is_near, signed)):
            differs = in_golds_unit is None and statement.quantity.differs_in_unit(self.quantity)
            return "other_unit" if differs else "same_value"
        if any(self._is_near(value) or self._is_near(-value) for value in values):
            return "other_sign"
        if self._is_near(figure.value) and in_golds_unit is not None:
            return "other_unit"
        return "other_scale" if self._is_near_in_any_scale(figure.value) else "other_value"

    def _converted(self, stated: Quantity) -> Fraction | None:
        if not self.converts:
            return None
        return converted(stated.number.value, stated.measure, self.quantity.measure)

    def _is_near_in_any_scale(self, value: Fraction) -> bool:
        scaled = (value * _TEN ** (sign * power) for sign in (1, -1) for power in (0, *_SCALES))
        return bool(value) and any(map(self._is_near, scaled))

    def _is_near(self, value: Fraction) -> bool:
        gold = self.gold
        distance = abs(value - gold.value)
        if distance <= self.margin:
            return True
        if not self.rounds:
            return False
        # Zeros that the question asked for are no padding.
        places = self.asked.places
        asked_step = gold.unpadded_step if places is None else _TEN ** (gold.scale - places)
        step = min(gold.unpadded_step, max(gold.step, asked_step))
        is_excused = places is not None or distance <= _MOST_PADDING * abs(gold.value)
        return rounds_to(value, gold.value, step if is_excused else gold.step)

    def _in_golds_terms(self, figure: Number) -> Iterator[Fraction]:
        """Each value that the figure may have in the gold's scale."""
        is_percent, gold_is_percent = figure.unit == PERCENT, self.gold.unit == PERCENT
        if not self.reads_amounts:
            if not is_percent or gold_is_percent or self.asked.wants_percent:
                yield figure.value
        elif gold_is_percent:
            if not figure.scale:
                yield figure.value
                if not figure.unit:
                    yield figure.value * 100
        elif is_percent:
            yield from self._percent_as_number(figure.value)
        else:
            yield from self._in_each_scale(figure)
            yield from self._ratio_as_percent(figure)

    def _percent_as_number(self, percent: Fraction) -> Iterator[Fraction]:
        asked = self.asked
        yield percent * 100 if asked.wants_points else percent / 100
        gold_may_be_percent = abs(self.gold.value) > 1 and not asked.wants_ratio
        if asked.wants_percent or gold_may_be_percent:
            yield percent

    def _ratio_as_percent(self, figure: Number) -> Iterator[Fraction]:
        are_bare = not (self.gold.unit or figure.unit)
        if self.asked.wants_percent and are_bare and abs(figure.value) < 1:
            yield figure.value * 100

    def _in_each_scale(self, figure: Number) -> Iterator[Fraction]:
        """A side with no scale word of its own may be in the question's scale, or in full."""
        gold, scale, value = self.gold, self.asked.scale, figure.value
        if not scale:
            yield value
        elif gold.scale:
            yield value
            if not figure.scale:
                yield value * 10**scale
        else:
            gold_may_be_in_full = abs(gold.value) >= 10**scale
            if gold_may_be_in_full or not figure.scale:
                yield value
            yield value / 10**scale

    def _signs(self, statement: Statement) -> tuple[int, ...]:
        if statement.figure.value < 0 or not statement.is_a_fall:
            return (1,)
        # Asked how much something fell, the gold gives the size of the fall.
        words = self.asked.words
        is_about_change = not words.isdisjoint([*RISES.split(), "change", "income", "profit"])
        return (-1,) if is_about_change and words.isdisjoint(_LOSSES) else (-1, 1)


def _is_rival(other: Statement, right: Statement) -> bool:
    """A second figure in the same form is a rival. In another form it only restates the first."""
    forms = [
        (each.figure.unit, each.figure.scale, each.quantity.measure.symbol)
        for each in (other, right)
    ]
    step = max(other.figure.step, right.figure.step)
    is_rounding = 2 * abs(other.figure.value - right.figure.value) <= step
    later = max(other, right, key=lambda each: each.figure.start)
    return forms[0] == forms[1] and not is_rounding and bool(holds(OR, later.before[-24:]))
