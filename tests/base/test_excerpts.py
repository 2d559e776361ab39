import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from normeval.base.excerpts import cut_pair

FILLER = "and so the story went on for a while " * 3


@pytest.mark.parametrize(
    ("first", "second", "around", "kept"),
    [
        (f"{FILLER}155 m {FILLER}", f"{FILLER}15.5 m {FILLER}", (), ("155", "15.5")),
        (f"{FILLER.upper()}8", f"{FILLER}-8", (), (" 8", "-8")),
        (f"{FILLER}who", f"{FILLER}WHO", (), ("who", "WHO")),
        (f"{FILLER}in OSLO {FILLER}", "Oslo", (), ("OSLO", "Oslo")),
        (f"{FILLER}by Ibsen {FILLER}", "Henrik Ibsen", (), ("Ibsen", "Henrik Ibsen")),
        (f"The {FILLER}155 {FILLER}", f"A {FILLER}15.5 {FILLER}", ["15.5"], ("155", "15.5")),
        ("北" * 90 + "京" + "北" * 90, "北" * 181, (), ("京", "北")),
    ],
)
def test_the_part_that_matters_is_kept(first, second, around, kept):
    cut = cut_pair(first, second, 50, around)
    assert all(piece in text for piece, text in zip(kept, cut, strict=True)), cut


def test_words_stay_whole_and_a_short_text_gives_up_its_room():
    text = "one two three four five six seven eight nine ten"
    assert cut_pair(text, "six", 30) == ("...five six seven...", "six")
    assert cut_pair(text, "six", len(text) + 3) == (text, "six")


TEXTS = st.text("ab c", max_size=120)


@settings(derandomize=True, max_examples=200)
@given(TEXTS, TEXTS, st.integers(20, 90))
def test_a_single_difference_is_always_shown_within_the_width(before, after, width):
    texts = f"{before}1{after}", f"{before}2{after}"
    first, second = cut_pair(*texts, width)
    assert "1" in first
    assert "2" in second
    assert len(first + second) <= width
    assert first.strip(".") in texts[0]
