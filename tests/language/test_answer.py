import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import normeval
from normeval.language.alignment import Alignment
from normeval.language.answer import Answer
from tests.steps.hard_texts import hard_texts

normalize = normeval.load_policy("open-domain").normalize


def sources(text):
    """Each normalized word with the raw text that it came from."""
    answer, words = Answer(text), normalize(text).split()
    alignment = Alignment(answer.words, words)
    return [(word, answer.at(alignment.place(n))) for n, word in enumerate(words)]


@pytest.mark.parametrize(
    ("text", "word", "source"),
    [
        ("It cost €12 million in the end.", "€12000000", "12 million"),
        ("It is twenty-one, and 21 is odd.", "21", "twenty-one"),
        ("She wasn't five.", "5", "five"),
        ("They ran five kilometres.", "km", "kilometres"),
        ("Ask the RÖNTGEN family.", "rontgen", "RÖNTGEN"),
        ("A Straße in Köln", "koln", "Köln"),
        ("The U.S. beat Peru.", "peru", "Peru"),
    ],
)
def test_a_word_is_tied_to_what_it_was_made_of(text, word, source):
    assert next(raw for each, raw in sources(text) if each == word) == source


@settings(derandomize=True, deadline=None)
@given(hard_texts, st.lists(hard_texts, max_size=20).map(" ".join))
def test_places_are_in_order_whatever_the_steps_made_of_a_text(text, made):
    alignment = Alignment(Answer(text).words, made.split())
    places = [alignment.place(n) for n in range(len(made.split()))]
    assert all(0 <= start <= end <= len(text) for start, end in places)
    assert [place.start for place in places] == sorted(place.start for place in places)


@pytest.mark.parametrize(
    ("text", "symbol", "per"),
    [
        ("5 Cal", "kcal", ""),
        ("5 cal", "cal", ""),
        ("20 milligrams per kg", "mg", "kg"),
        ("2 mmol L-1", "mmol", "L"),
        ("60 mph", "mi", "h"),
        ("3 square miles", "mi2", ""),
        ("$15 per hour", "", "h"),
        ("44 B.C.", "bc", ""),
        ("1960s", "", ""),
        ("5 in all", "", ""),
    ],
)
def test_a_quantity_has_its_unit(text, symbol, per):
    assert Answer(text).quantities[0].measure[:2] == (symbol, per)


@pytest.mark.parametrize(
    ("text", "are_bounds"),
    [
        ("at least $5", [True]),
        ("5% or more", [True]),
        ("between 5 and 9", [True, True]),
        ("It ranges from 4% to 6%.", [True, True]),
        ("It rose from 4% to 6%.", [False, False]),
        ("It adds up to 9.", [False]),
        ("5 and 9", [False, False]),
    ],
)
def test_bounds_and_ranges(text, are_bounds):
    assert [each.is_bound for each in Answer(text).quantities] == are_bounds


def test_dates_keep_their_shift():
    dates = Answer("On March 15, 2024, a week after 8 March.").dates
    assert [date[:4] for date in dates] == [
        ("2024", "march", "15", ""),
        ("", "march", "8", "1 week after"),
    ]


@pytest.mark.parametrize(
    ("text", "roles"),
    [
        ("It is up from about 40.", {"is_compared"}),
        ("Divide it by 40.", {"follows_operation"}),
        ("It is cost / 40.", {"follows_operation"}),
        ("Take 40 divided by the count.", {"precedes_operation"}),
        ("It is 40.", set()),
    ],
)
def test_a_number_is_known_by_what_is_done_with_it(text, roles):
    answer = Answer(text)
    [quantity] = answer.quantities
    tests = ("is_compared", "follows_operation", "precedes_operation")
    assert {name for name in tests if getattr(answer, name)(quantity.span)} == roles


def test_codes_are_letters_and_then_digits():
    assert Answer("IL-6, H5N1 and TLR4 in mid-2020, 5th").codes == ["IL-6", "H5N1", "TLR4"]


@settings(derandomize=True)
@given(st.text("aB'.,1_ -\x1c"))
def test_words_of_ascii_are_those_of_any_other_text(text):
    assert Answer(text).words.written == Answer(f"{text} é").words.written[:-1]
