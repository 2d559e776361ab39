"""Which of a text's figures is its answer, among inputs, steps, years and remarks."""

from collections.abc import Callable
from typing import NamedTuple, Self

from normeval.base.compiling import compiled
from normeval.language.amounts import PERCENT, Number
from normeval.language.answer import Answer
from normeval.language.cues import MAYBE, OR
from normeval.language.dates import years_in
from normeval.language.numbers import Span
from normeval.language.opposites import FALLS, RISES
from normeval.language.quantities import Quantity
from normeval.language.sentences import ends_with, holds, rough_words, starts_with
from normeval.language.stances import REFUSAL
from normeval.language.words import STOP_WORDS
from normeval.language.workings import ABOUT
from normeval.verdict.values.asked import Asked

# An answer opens or closes a text, so of a long one only the two ends are read.
_HEAD, _TAIL = 1000, 4000
_CONCLUSION = r"""^\W*(?:so|in[ ](?:conclusion|summary|short)|overall|result|as[ ]a[ ]result)\b
    | \b(?:therefore|thus|hence|consequently|final[ ]answer|answer[ ]is|answer:|rounded|rounding)"""
_REMARK = r"""^\W*(?:
      (?:please[ ])?note | (?:it[ ]is|it's)[ ](?:important|worth) | keep[ ]in[ ]mind | source
    | (?:for|by|in)[ ](?:comparison|context|reference|contrast) | in[ ]other[ ]words
    | if | assuming | excluding | the[ ](?:industry|sector|peer)
    | (?:this|that|it)(?:[ ]\w+){0,2}?[ ]
      (?: means | indicates | suggests | implies | reflects | compares | includes | excludes
        | consists | comprises | (?:is|was|can[ ]be)[ ]
          (?:calculated|computed|derived|obtained|found|based|up|down|higher|lower|above|below) )
    )\b
    | ,[ ](?:meaning|indicating|suggesting|implying|which[ ](?:means|indicates|suggests))\b
"""
# "This is an increase of 5%" is a remark, unless a change was asked for.
_COMMENT = r"^\W*(?:this|that)[ ](?:\w+[ ])?(?:is|was|represents|marks|amounts)\b"
_SUPPOSING = r"\b(?:would|note|comparison|context|reference|contrast|excluding)\b"
_GIVES = rf"""(?: [=:≈]
    | \b(?: is | was | were | are | be | equals? | gives? | get | yields? | leaves | at
          | totall?(?:s|ed|ing) | (?:amount|come|came|round|work|result)\w*[ ](?:out[ ])?(?:to|in) )
      (?:[ ]an?[ ](?:\w+[ ]){{1,3}}of)?
    ) \s* {ABOUT}
"""
_OR = rf"\s*[,(]?\s*(?:{OR}|i\.e\.,?|that[ ]is,?)?[ ]?(?:{MAYBE}[ ])?{ABOUT}"
_FALL = rf"""\b(?:{"|".join(FALLS.split())}|loss|deficit|outflow|negative)
    (?:[ ](?:of|by|was|is))? [ ]{ABOUT}"""
_FALL_AFTER = r"[ ](?:decrease|decline|drop|reduction|fall|loss|lower|outflow)\b"
CHANGES = frozenset([*RISES.split(), *FALLS.split(), "change", "difference", "cagr"])


class Statement(NamedTuple):
    """A figure in its sentence."""

    quantity: Quantity
    # The figure's place, without any unit of measure.
    span: Span
    before: str
    after: str

    @classmethod
    def of(cls, text: Answer, quantity: Quantity) -> Self:
        span = Span(quantity.number.start, quantity.number.end)
        return cls(quantity, span, text.before(span), text.after(span))

    @property
    def figure(self) -> Number:
        return self.quantity.number

    @property
    def is_a_fall(self) -> bool:
        """Whether words give it a minus sign: "a decrease of 3%"."""
        return bool(ends_with(_FALL, self.before) or starts_with(_FALL_AFTER, self.after))

    @property
    def lead(self) -> str:
        """Its own clause, up to the figure."""
        return compiled(r";|,? (?:and|while|whereas|but) (?=\D)").split(self.before)[-1]


def stated_answer(text: Answer, gold: Quantity, wants_year: bool, asked: Asked) -> list[Statement]:
    """The figure that `text` gives as its answer, then those that it offers as the same."""
    statements = [
        Statement.of(text, each)
        for each in _near_the_ends(text)
        if not each.is_label or (each.could_be_year and wants_year)
        if not _is_in_passing(text, each.number.digits)
    ]
    statements = _only_years(statements) if wants_year else _without_years(statements)
    groups = _grouped(statements, text)
    answers = [group for group in groups if not _is_aside(group, text, asked)]
    # What is taken back gives way to its correction.
    answers = _preferring(lambda group: not text.is_withdrawn(span_of(group)), answers)
    if not answers:
        return []
    answer = _chosen(answers, gold.number, asked)
    return [] if _is_given_up(answer, text, asked) else answer


def _is_in_passing(text: Answer, digits: Span) -> bool:
    return text.is_cited(digits) or text.is_confidence(digits) or text.is_part_of_formula(digits)


def span_of(answer: list[Statement]) -> Span:
    return Span(answer[0].quantity.span.start, answer[-1].quantity.span.end)


def _near_the_ends(text: Answer) -> list[Quantity]:
    length = len(text.text)
    if length <= _HEAD + _TAIL:
        return text.quantities
    return text.quantities_in(Span(0, _HEAD)) + text.quantities_in(Span(length - _TAIL, length))


def _only_years(statements: list[Statement]) -> list[Statement]:
    """The years and the results of sums. If there is none, any figure may be meant."""
    return [
        each for each in statements if each.quantity.could_be_year or _is_computed(each)
    ] or statements


def _without_years(statements: list[Statement]) -> list[Statement]:
    return [each for each in statements if not _is_a_year(each, len(statements))]


def _is_a_year(statement: Statement, count: int) -> bool:
    """Four bare digits are an amount only where a statement gives them as one."""
    is_alone = count == 1 and not statement.before.strip()
    if not statement.quantity.could_be_year or is_alone or _is_computed(statement):
        return False
    return not (
        ends_with(_GIVES, statement.before) and starts_with(r"\W*\Z|[ ]\(", statement.after)
    )


def _grouped(statements: list[Statement], text: Answer) -> list[list[Statement]]:
    """Figures that are joined by "or", or follow in brackets, make one answer."""
    groups: list[list[Statement]] = []
    for each in statements:
        last = groups[-1][-1].figure if groups else None
        gap = text.text[last.end : each.figure.start + 1] if last else ""
        is_joined = last and (holds(rf"{OR}|i\.e|that[ ]is", gap) or "(" in gap)
        is_alternative = is_joined and starts_with(rf"{_OR}.\Z", gap)
        if is_alternative and not text.precedes_operation(each.span):
            groups[-1].append(each)
        else:
            groups.append([each])
    return groups


def _is_aside(group: list[Statement], text: Answer, asked: Asked) -> bool:
    first, last = group[0], group[-1]
    before, after = first.before, last.after
    if first.quantity.is_bound or first.quantity.is_multiplied or text.is_compared(first.span):
        return True
    if text.follows_operation(first.span) or text.precedes_operation(last.span):
        return True
    # A remark that calculates goes on with the work, unless it only supposes.
    if holds(_REMARK, before) and (not _is_computed(first) or holds(_SUPPOSING, before)):
        return True
    is_bracketed = before.count("(") > before.count(")") and "=" not in before
    if is_bracketed or (_is_for_another_year(first, asked) and "=" not in after):
        return True
    clause = compiled(r"(?i)[;:]|\b(?:but|however)\b").split(before)[-1]
    return bool(holds(REFUSAL, clause))


def _is_for_another_year(statement: Statement, asked: Asked) -> bool:
    if not asked.years:
        return False
    following = starts_with(
        r"[ ](?:in|for)[ ](?:fiscal[ ](?:year[ ])?|fy[ ]?)?(\d{4})\b", statement.after
    )
    years = {following[1]} if following else years_in(statement.lead)
    return bool(years) and years.isdisjoint(asked.years)


def _chosen(answers: list[list[Statement]], gold: Number, asked: Asked) -> list[Statement]:
    """A conclusion or a calculation's last result; or else the figure nearest to the question."""
    if CHANGES.isdisjoint(asked.words):
        answers = _preferring(lambda each: not _is_comment(each[0]), answers)
    answers = _preferring(lambda each: _is_of_kind(each, gold), answers)
    answers = _preferring(lambda each: not _is_passing_count(each[0]), answers)
    results = [n for n, each in enumerate(answers) if _is_result(each[0])]
    if results:
        result, *later = answers[results[-1] :]
        answers = [result, *(each for each in later if _is_given(each[0]))]
    # The last of equals wins, so the list is searched from its end.
    return max(reversed(answers), key=lambda each: _relevance(each[0], asked))


def _preferring(
    test: Callable[[list[Statement]], bool], answers: list[list[Statement]]
) -> list[list[Statement]]:
    """The answers that pass the test, or all of them if none does."""
    return list(filter(test, answers)) or answers


def _is_comment(statement: Statement) -> bool:
    return bool(holds(_COMMENT, statement.before)) and "=" not in statement.before


def _is_passing_count(statement: Statement) -> bool:
    """A bare whole number that no statement gives: "over 3 years"."""
    figure = statement.figure
    return figure.step == 1 and not (figure.unit or _is_given(statement))


def _is_of_kind(group: list[Statement], gold: Number) -> bool:
    """Money is no percentage, and a percentage is no money."""
    units = {each.figure.unit for each in group}
    if not gold.unit or "" in units:
        return True
    return any((unit == PERCENT) == (gold.unit == PERCENT) for unit in units)


def _is_computed(statement: Statement) -> bool:
    return bool(ends_with(rf"[=≈]\s*{ABOUT}", statement.before))


def _is_result(statement: Statement) -> bool:
    is_concluded = holds(_CONCLUSION, statement.before) and _is_given(statement)
    return bool(is_concluded) or _is_computed(statement)


def _is_given(statement: Statement) -> bool:
    return bool(ends_with(_GIVES, statement.before) or not statement.before.strip())


def _relevance(statement: Statement, asked: Asked) -> tuple[int, bool]:
    words = set(rough_words(statement.lead)) - STOP_WORDS
    return len(words & asked.words), _is_given(statement)


def _is_given_up(answer: list[Statement], text: Answer, asked: Asked) -> bool:
    """Whether the figure is denied or taken back, or is an input before the text gives up."""
    if text.is_denied(span_of(answer), asked.text) or text.is_withdrawn(span_of(answer)):
        return True
    gives_up = (
        r"\b(?:cannot|unable[ ]to|not[ ]possible[ ]to)[ ](?:be[ ])?(?:calculat|comput|determin)"
    )
    return not _is_result(answer[0]) and bool(holds(gives_up, text.text[answer[-1].figure.end :]))
