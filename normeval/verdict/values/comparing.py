"""The value that a prediction states, against a gold that is a number."""

from collections.abc import Iterator
from decimal import Decimal, localcontext
from functools import cache
from itertools import product

from normeval.base.compiling import compiled
from normeval.language.opposites import FALLS, RISES
from normeval.metrics.measuring import Measurer
from normeval.metrics.row import Row
from normeval.steps.values.units import Units
from normeval.verdict.normalized_numbers import unit_symbols
from normeval.verdict.rule import Accept, Verdict
from normeval.verdict.values.asked import Asked, read_question
from normeval.verdict.values.figures import PERCENT, WrittenNumber, find_figures, rounds_to
from normeval.verdict.values.stated import CHANGES, Statement, stated_answer
from normeval.verdict.written import holds, rough_words, starts_with

_LONGEST_GOLD = 80
# Enough digits that no figure, scale or tolerance is ever rounded on the way.
_DIGITS = 400
_SCALES = (3, 6, 9, 12, 2)
_LOSSES = frozenset([*FALLS.split(), "loss", "deficit", "outflow"])


def compare_values(
    rule: Accept, measurer: Measurer, row: Row, gold: str, raw_gold: str
) -> Verdict | None:
    """The verdict by value, or None if the gold is not one number."""
    with localcontext(prec=_DIGITS):
        target = _lone_figure(_as_policy_reads(raw_gold, measurer)) or _spelt_figure(raw_gold, gold)
        if target is None:
            return None
        text = _as_policy_reads(row.raw_prediction, measurer)
        # Steps may make "-5" equal to "5", so two plain numbers are still compared.
        if row.prediction == gold and (row.raw_prediction == raw_gold or not _lone_figure(text)):
            return Verdict(True, "exact_match", raw_gold)
        if not holds(r"\d", text):
            text = row.prediction  # The steps may have turned number words into digits.
        asked = read_question(row.question)
        reason = GoldValue(rule, target, asked).reason(stated_answer(text, target.figure, asked))
    if reason != "same_value":
        return Verdict(False, reason, raw_gold)
    return Verdict(True, "exact_match" if row.prediction == gold else reason, raw_gold)


def _as_policy_reads(text: str, measurer: Measurer) -> str:
    """`text` with a decimal point and minus signs, where the policy's steps know other ways."""
    for step in measurer.rules.steps:
        if step.name == "accounting_negatives":
            text = step(text)
        elif step.name == "numbers" and _has_decimal_comma(step.options().get("locale")):
            # A point that groups no thousands is a decimal point already.
            marks = compiled(r"(?<=\d)(?:,(?=\d)|\.(?=\d{3}\b))")
            text = marks.sub(lambda mark: "." if mark[0] == "," else ",", text)
    return text


@cache
def _has_decimal_comma(locale: str | None) -> bool:
    if locale is None:
        return False
    from babel.numbers import get_decimal_symbol

    return get_decimal_symbol(locale) == ","


def _lone_figure(text: str) -> Statement | None:
    """The figure of a text that has no more than a unit beside it: "12.5 km", "93.9 days"."""
    figures = find_figures(text) if len(text) <= _LONGEST_GOLD else []
    if len(figures) != 1:
        return None
    before, after = text[: figures[0].start], text[figures[0].end :]
    is_alone = starts_with(r"\s*(?:[~≈+(]|about|approximately)?\s*\Z", before)
    noun = starts_with(r"\)?(?:[ ]?(°?[^\W\d]+)(?:[ ]share)?)?\.?\s*\Z", after)
    if not (is_alone and noun):
        return None
    # "3 Idiots" is a name, and "5% increase" says more than a number.
    is_plain = not noun[1] or _unit(after) or (noun[1].islower() and noun[1] not in CHANGES)
    return Statement(figures[0], before, after) if is_plain else None


def _spelt_figure(raw_gold: str, gold: str) -> Statement | None:
    return None if holds(r"\d", raw_gold) else _lone_figure(gold)


def _unit(after: str) -> str:
    """The unit of measure that a text begins with, as the `units` step writes it."""
    found = starts_with(r"[ ]?(°?[^\W\d]+)", after)
    symbol = _units()(f"2 {found[1]}").removeprefix("2").strip().casefold() if found else ""
    return symbol if symbol in unit_symbols() else ""


@cache
def _units() -> Units:
    return Units()


class GoldValue:
    """Holds a gold, and says whether a figure is within the rule's tolerances of it."""

    def __init__(self, rule: Accept, gold: Statement, asked: Asked) -> None:
        self.gold = gold.figure
        self.measure = _unit(gold.after)
        self.asked = asked
        self.reads_amounts = "amounts" in rule.tolerate
        value = abs(self.gold.value)
        self.margin = max(
            Decimal(str(rule.absolute_tolerance or 0)),
            Decimal(str(rule.relative_tolerance or 0)) * value,
        )
        self.step = self._rounding_step() if self.reads_amounts else None
        if self.gold.is_year and not asked.wants_amount:
            self.margin, self.step = Decimal(0), None

    def _rounding_step(self) -> Decimal | None:
        gold, asked = self.gold, self.asked
        is_whole = gold.step == 1 and not (gold.unit or gold.scale or self.measure or asked.scale)
        if is_whole and (asked.wants_count or not asked.words):
            return None
        if asked.places is None:
            return gold.unpadded_step
        # Zeros that the question asked for are no padding.
        return min(gold.unpadded_step, max(gold.step, Decimal(10) ** (gold.scale - asked.places)))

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
        values = list(self._in_golds_terms(figure))
        if any(
            self._is_near(sign * value) for sign, value in product(self._signs(statement), values)
        ):
            return "other_unit" if self._differs_in_unit(statement) else "same_value"
        if any(self._is_near(value) or self._is_near(-value) for value in values):
            return "other_sign"
        return "other_scale" if self._is_near_in_any_scale(figure.value) else "other_value"

    def _is_near_in_any_scale(self, value: Decimal) -> bool:
        scaled = (value.scaleb(sign * power) for sign in (1, -1) for power in (0, *_SCALES))
        return bool(value) and any(map(self._is_near, scaled))

    def _is_near(self, value: Decimal) -> bool:
        target = self.gold.value
        if abs(value - target) <= self.margin:
            return True
        return self.step is not None and rounds_to(value, target, self.step)

    def _in_golds_terms(self, figure: WrittenNumber) -> Iterator[Decimal]:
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

    def _percent_as_number(self, percent: Decimal) -> Iterator[Decimal]:
        asked = self.asked
        yield percent * 100 if asked.wants_points else percent / 100
        gold_may_be_percent = abs(self.gold.value) > 1 and not asked.wants_ratio
        if asked.wants_percent or gold_may_be_percent:
            yield percent

    def _ratio_as_percent(self, figure: WrittenNumber) -> Iterator[Decimal]:
        are_bare = not (self.gold.unit or figure.unit)
        if self.asked.wants_percent and are_bare and abs(figure.value) < 1:
            yield figure.value * 100

    def _in_each_scale(self, figure: WrittenNumber) -> Iterator[Decimal]:
        """A side with no scale word of its own may be in the question's scale, or in full."""
        gold, scale, value = self.gold, self.asked.scale, figure.value
        if not scale:
            yield value
        elif gold.scale:
            yield value
            if not figure.scale:
                yield value.scaleb(scale)
        else:
            gold_may_be_in_full = abs(gold.value) >= 10**scale
            if gold_may_be_in_full or not figure.scale:
                yield value
            yield value.scaleb(-scale)

    def _signs(self, statement: Statement) -> tuple[int, ...]:
        if statement.figure.value < 0 or not statement.is_a_fall:
            return (1,)
        # Asked how much something fell, the gold gives the size of the fall.
        words = self.asked.words
        is_about_change = not words.isdisjoint([*RISES.split(), "change", "income", "profit"])
        return (-1,) if is_about_change and words.isdisjoint(_LOSSES) else (-1, 1)

    def _differs_in_unit(self, statement: Statement) -> bool:
        pairs = ((statement.figure.unit, self.gold.unit), (_unit(statement.after), self.measure))
        return any(first and second and first != second for first, second in pairs)


def _is_rival(other: Statement, right: Statement) -> bool:
    """A second figure in the same form is a rival. In another form it only restates the first."""
    forms = [(each.figure.unit, each.figure.scale, _unit(each.after)) for each in (other, right)]
    step = max(other.figure.step, right.figure.step)
    is_rounding = 2 * abs(other.figure.value - right.figure.value) <= step
    later = max(other, right, key=lambda each: each.figure.start)
    return forms[0] == forms[1] and not is_rounding and "or" in rough_words(later.before[-24:])
