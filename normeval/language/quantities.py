"""A number in its sentence: its unit and bound, and whether it is an amount at all."""

from itertools import pairwise

from normeval.base.compiling import compiled
from normeval.base.lazy import lazy_property
from normeval.language import workings
from normeval.language.amounts import PERCENT, Number, find_numbers
from normeval.language.currencies import is_same_currency
from normeval.language.dates import ERAS, MONTH, SHORT_MONTH
from normeval.language.numbers import DIGIT_GROUPS, Span
from normeval.language.opposites import FALLS, RISES
from normeval.language.sentences import ends_with, starts_with
from normeval.language.units import PERIODS, Measure, is_same_unit, read_measure
from normeval.language.words import VERSIONED_NOUNS, word_set

# A number after one of these says where something was read: page 58, Passage 4.
_SOURCES = word_set(
    "page pages p pp passage passages document documents doc source sources snippet excerpt "
    "paragraph footnote context ref reference citation table"
)
# These may be the answer, so they are sources only where the text refers to them: see Figure 4.
_PARTS = word_set("figure fig section chapter appendix note slide step line")
_REFERRING = r"\b(?:see(?:[ ]also)?|cf\.|(?:shown|stated|noted)[ ]in)[ ][a-z]++\.?[ ]\#?"
# After one of these it names something: Note 12, Python 3.
_NAMING = (VERSIONED_NOUNS - {"x", "figure"}) | word_set("note item step form line part tier")
_MONTH = rf"(?i:{MONTH}|{SHORT_MONTH}\.?)"
_MARGIN = 48

_BOUND_SIGNS = {"<": "<", "≤": "<", ">": ">", "≥": ">"}
_BOUND_BEFORE = r"""
    (?: (?<![-=])[<>≤≥]=?[ ]?
      | \b(?: at[ ](?:least|most) | (?:more|less|fewer|greater|higher|lower)[ ]than | over | under
            | above | below | exceed(?:s|ed|ing)? | in[ ]excess[ ]of | upwards[ ]of
            | (?:north|south|short|shy)[ ]of
            | an?[ ](?:minimum|maximum)[ ]of | as[ ](?:much|many|high|low|little|few)[ ]as
            | (?<!went[ ])(?<!goes[ ])(?<!ed[ ])(?<!ds[ ])(?<!add[ ])(?<!ing[ ])(?<!ms[ ])up[ ]to
          )[ ] )
"""
_BOUND_OF_YEAR = r"\b(?:before|after|prior[ ]to|(?:earlier|later)[ ]than)[ ]"
_BOUND_AFTER = r"""\+(?![ ]?[\w$€£(]) | -plus\b
    | [ ](?:or|and)[ ] (?: (?:more|less|fewer|greater|above|below|higher|lower)\b | up(?![ ]?\w) )
    | ,?[ ]at[ ](?:the[ ](?:very[ ])?|a[ ])? (?:most|least|best|worst|minimum|maximum)
      (?![ ]?[\w$€£])
"""
_AMOUNT = rf"[-$€£¥]{{0,2}}{DIGIT_GROUPS}(?:[ ]?(?:%|percent|[mb]illion|thousand|[kmb]n?\b))?"
_SPACED_DASH = " – "
_RANGING = r"\b(?:rang(?:e[sd]?|ing)|var(?:y|ies|ied)|anywhere|somewhere)[ ](?:from|of)[ ]"
_CHANGING = "|".join([*RISES.split(), *FALLS.split(), "from", "by"])


class Quantity:
    """A number of `text`. Each property reads the few words around it."""

    def __init__(self, text: str, number: Number) -> None:
        self.text = text
        self.number = number
        self._before = text[max(number.start - _MARGIN, 0) : number.start]
        self._after = text[number.end : number.end + _MARGIN]

    @lazy_property
    def measure(self) -> Measure:
        """Its unit of measure or era, and its rate. Money and percentages have only a rate."""
        end = self.number.end
        era = compiled(r"(?i) ?(b\.?c(?:\.?e)?|a\.?d|c\.?e)\b").match(self._after)
        if era:
            return Measure(ERAS[era[1].lower().replace(".", "")], "", end + era.end())
        measure = read_measure(self.text, end)
        return Measure("", "", end) if self.number.unit and measure.symbol else measure

    @property
    def span(self) -> Span:
        return Span(self.number.start, self.measure.end)

    @property
    def could_be_year(self) -> bool:
        start, end = self.number.digits
        is_plain = self.number.is_bare and end - start == 4 and self.text[start:end].isdigit()
        return is_plain and 1000 <= self.number.value <= 2100

    @property
    def bound_sign(self) -> str:
        """The `<` of "<5" or of "≤ 5"."""
        return _BOUND_SIGNS.get(self._before.rstrip(" =")[-1:], "")

    @property
    def is_ruled_out(self) -> bool:
        """As the 5 of "x ≠ 5" is."""
        return self._before.rstrip().endswith(("≠", " !=", r"\neq", r"\ne"))

    @property
    def is_bound(self) -> bool:
        """Whether it only limits a value, alone or as an end of "5 to 9"."""
        is_in_range = self._opens_range() or self._closes_range() or self._is_in_spaced_range()
        return is_in_range or self.is_open_bound

    @property
    def is_open_bound(self) -> bool:
        """As in "at least 5", "5 or more" and "before 1871"."""
        if self.could_be_year and ends_with(_BOUND_OF_YEAR, self._before):
            return True
        follows_bound = ends_with(_BOUND_BEFORE, self._before)
        return bool(follows_bound or starts_with(_BOUND_AFTER, self._after))

    def _opens_range(self) -> bool:
        link = starts_with(rf"(?:(?P<and>[ ]and[ ])|[ ]to[ ]|[-–]){_AMOUNT}", self._after)
        return bool(link and _is_range(self._before, bool(link["and"])))

    def _is_in_spaced_range(self) -> bool:
        """A dash between spaces also follows a heading or opens a remark: "Year 1 – 12%"."""
        if not (self._after.startswith(_SPACED_DASH) or self._before.endswith(_SPACED_DASH)):
            return False
        nearby = self._before + self.text[self.number.start : self.number.end] + self._after
        return any(
            _may_be_ends(low, high, nearby[: low.start])
            for low, high in pairwise(find_numbers(nearby))
            if nearby[low.end : high.start] == _SPACED_DASH
            and len(self._before) in (low.start, high.start)
        )

    def _closes_range(self) -> bool:
        link = ends_with(
            rf"(?<![\w.,$€£¥])(?P<first>{_AMOUNT})(?:(?P<and>[ ]and[ ])|[ ]to[ ]|[-–])",
            self._before,
        )
        if not link:
            return False
        # In "took sales in 2022 to $9 million", the first number is of another kind.
        follows_year = compiled(r"(?:19|20)\d\d").fullmatch(link["first"]) and self.number.unit
        follows_share = link["first"].endswith("%") and self.number.unit != PERCENT
        is_alike = not (follows_year or follows_share)
        return is_alike and _is_range(self._before[: link.start()], bool(link["and"]))

    @property
    def is_operand(self) -> bool:
        """Whether it only goes into a sum, as 14 and 9 do in "14 + 9 = 23"."""
        # Alone, "7 - 2" is a sum. It runs the wrong way for a range.
        pair = compiled(r"\$?(\d{1,3}) ?[-−] ?(\d{1,3})\$?\.?").fullmatch(self.text)
        is_bare_difference = bool(pair and int(pair[1]) > int(pair[2]))
        is_in_sum = is_bare_difference or workings.is_operand(self._before, self._after)
        return is_in_sum or self.is_multiplied

    @property
    def is_multiplied(self) -> bool:
        """Whether words take a share or a multiple of it. "Half of 1980" is six months."""
        return workings.is_multiplied(self._before) and not self.could_be_year

    @property
    def counts_dozens(self) -> bool:
        return self._after.startswith(" dozen")

    @lazy_property
    def source(self) -> str:
        """The "page" of "page 6", if the number says where something was read."""
        found = ends_with(r"\b([a-z]++)(?:(?<=[pg])\.)?[ ]\#?", self._before, reach=16)
        noun = found[1].lower() if found and self.number.is_bare else ""
        if noun in _PARTS:
            is_source = bool(ends_with(_REFERRING, self._before)) or self._heads_a_step(noun)
        else:
            is_source = noun in _SOURCES and (len(noun) > 2 or self._before.endswith(". "))
        return noun.removesuffix("s") if is_source else ""

    def _heads_a_step(self, noun: str) -> bool:
        return noun == "step" and self._after.startswith(":")

    @lazy_property
    def is_label(self) -> bool:
        """Whether it is part of a name, a date or a numbered list, and so no amount."""
        if not self.number.is_bare:
            return False
        start, end = self.number.digits
        before = self.text[max(start - _MARGIN, 0) : start]
        after = self.text[end : end + _MARGIN]
        if before[-1:].isalpha():
            return True
        if after[:1].isalpha():
            return not self.measure.symbol
        if compiled(r"\.\d|-[A-Za-z]|:\d\d").match(after):
            return True
        if compiled(r"[A-Za-z]-\Z|\bFY ?'?\Z|\d:\Z").search(before):
            return True
        if self.source or before.casefold().rstrip().rpartition(" ")[2] in _NAMING:
            return True
        is_small = end - start <= 2
        return is_small and (_numbers_a_line(before, after) or _is_day(before, after))

    def differs_in_unit(self, other: "Quantity", is_speed: bool = False) -> bool:
        """Whether the two have other currencies, units or rates. A bare number fits any.

        What is known to be a speed may go without its "per hour".
        """
        own, theirs = self.measure, other.measure
        units = self.number.unit or own.symbol, other.number.unit or theirs.symbol
        if all(units) and not _may_be_one_unit(*units):
            return True
        if own.per and theirs.per:
            return not is_same_unit(own.per, theirs.per)
        # "20 mg per day" says how often, but 20 mg/m2 is not 20 mg, nor 60 km/h 60 km.
        implied = ("", *PERIODS, "h", "s") if is_speed else ("", *PERIODS)
        return bool(own.symbol and theirs.symbol) and own.per + theirs.per not in implied


def _may_be_one_unit(first: str, second: str) -> bool:
    are_pounds = {first, second} == {"GBP", "lb"}
    return are_pounds or is_same_currency(first, second) or is_same_unit(first, second)


def _is_range(before: str, is_joined_by_and: bool) -> bool:
    """Whether two linked numbers after these words are a range. "Rose from 5 to 9" is none."""
    if is_joined_by_and:
        return bool(ends_with(r"\bbetween[ ]", before))
    is_change = ends_with(rf"\b(?:{_CHANGING})[ ](?:(?:about|around|roughly)[ ])?", before)
    return not is_change or bool(ends_with(_RANGING, before))


def _may_be_ends(low: Number, high: Number, before: str) -> bool:
    is_named = low.is_bare and compiled(r"[A-Z]\w*+ ?\Z").search(before)
    are_alike = low.unit == high.unit or (low.is_bare and high.unit == PERCENT)
    return are_alike and low.value < high.value and not is_named


def _numbers_a_line(before: str, after: str) -> bool:
    opens_line = compiled(r"(?:\A|\n)[ *(]*\Z").search(before)
    return bool(opens_line and compiled(r"[.)] +\S").match(after))


def _is_day(before: str, after: str) -> bool:
    follows_month = compiled(rf"\b{_MONTH} \Z").search(before)
    return bool(follows_month or compiled(rf" {_MONTH}\b").match(after))
