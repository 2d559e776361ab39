"""What one step settles, later steps pass on unchanged."""

import pickle

import pytest
from hypothesis import given
from hypothesis import strategies as st

import normeval
from normeval.steps.engine.pipeline import advance, apply_steps, apply_steps_to_batch, trace_steps
from tests.steps.hard_texts import hard_texts

PROTECT = {"protect": {"pattern": r"\b[A-Z]{2}-\d+\b"}}
SQUAD = ["lowercase", "remove_punctuation", "remove_articles", "collapse_whitespace"]


def policy(*steps):
    return normeval.load_policy({"name": "parts", "steps": list(steps)})


def replace(pattern, replacement=""):
    return {"regex_replace": {"pattern": pattern, "replacement": replacement}}


@pytest.mark.parametrize(
    ("later", "expected"),
    [
        (SQUAD, "AB-12 or CD-3"),
        ([replace("[^a-z ]")], "he AB-12 or CD-3"),
        ([replace(r"(?s).+")], "AB-12 CD-3"),
        ([replace(r"(\w+), or (\w+)", r"\2 \1")], "The AB-12, or CD-3!"),
        ([replace(r"\w", r"\g<0>\g<0>")], "TThhee AB-12, oorr CD-3!"),
        ([{"protect": {"id": "clause", "pattern": r"or \w+!"}}, *SQUAD], "AB-12 or CD-3!"),
    ],
)
def test_later_steps_cannot_change_a_span(later, expected):
    assert policy(PROTECT, *later).normalize("The AB-12, or CD-3!").strip() == expected


def test_a_plugin_step_gets_and_returns_plain_text():
    def shout(text):
        assert type(text) is str
        return text.encode("ascii", "ignore").decode().swapcase()

    assert apply_steps([*policy(PROTECT).steps, shout], "a AB-12 b") == "A AB-12 B"


def test_no_text_can_pass_for_a_span():
    normalize = policy(PROTECT, *SQUAD).normalize
    stand_in = advance(policy(PROTECT).steps, "AB-12").masked
    assert normalize(f"{stand_in} AB-12 {stand_in}") == f"{stand_in} AB-12 {stand_in}"
    assert normalize(stand_in) == stand_in


def test_there_may_be_any_number_of_spans():
    text = " ".join(f"AB-{n}" for n in range(500))
    assert policy(PROTECT, *SQUAD).normalize(text) == text


@given(st.lists(hard_texts | st.sampled_from(["AB-1", "ab-1", "the AB-1.", "ᚁ AB-1"]), max_size=8))
def test_every_way_to_run_the_steps_agrees(texts):
    steps = policy(PROTECT, *SQUAD).steps
    expected = [apply_steps(steps, text) for text in texts]
    results = apply_steps_to_batch(steps, texts)
    assert results == expected == [trace_steps(steps, text)[-1] for text in texts]
    assert {type(text) for text in results} <= {str}


def test_a_text_keeps_its_spans_in_another_process():
    first, *later = policy(PROTECT, *SQUAD).steps
    assert apply_steps(later, pickle.loads(pickle.dumps(first("The AB-12")))) == "AB-12"


def test_explain_shows_each_stage_as_plain_text():
    explanation = normeval.explain("The AB-12.", ["AB-12"], policy=policy(PROTECT, *SQUAD))
    assert "the AB-12" in str(explanation)
    assert not any("\u1680" < character < "\u16a0" for character in str(explanation))
