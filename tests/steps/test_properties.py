import pickle
import unicodedata

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from normeval.base.registry import is_built_in
from normeval.steps.engine.pipeline import apply_steps, apply_steps_to_batch
from normeval.steps.registry import all_steps, find_step
from tests.steps.hard_texts import hard_texts

STEPS = [
    pytest.param(step.model_validate(options), text, id=f"{name}-{number}")
    for name, step in all_steps().items()
    if is_built_in(step)
    for number, (options, text) in enumerate(step.examples)
]


@pytest.mark.parametrize(("step", "example"), STEPS)
@settings(max_examples=20)
@given(texts=st.lists(hard_texts, min_size=5, max_size=10))
def test_no_text_raises_and_a_batch_gives_the_same(step, example, texts):
    texts = [example, *texts]
    assert apply_steps_to_batch([step], texts) == [apply_steps([step], text) for text in texts]


@pytest.mark.parametrize(("step", "example"), STEPS)
def test_a_used_step_survives_pickling_and_its_own_options(step, example):
    expected = step(example)
    assert pickle.loads(pickle.dumps(step))(example) == expected
    assert type(step).model_validate(step.options())(example) == expected


@pytest.mark.parametrize("form", ["NFC", "NFD", "NFKC", "NFKD"])
@given(piece=st.text("aeＡ각\u0301\u0316\u0f73\uff9e", min_size=1, max_size=7))
def test_a_long_text_normalizes_as_unicode_says(form, piece):
    text = "o" + piece * (1500 // len(piece))
    assert find_step("unicode_normalize")(form=form)(text) == unicodedata.normalize(form, text)
