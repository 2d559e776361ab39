"""Every shortcut must return what the plain path returns."""

from unittest.mock import patch

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import normeval
from normeval.metrics import unrolled
from normeval.metrics.measuring import Measurer
from normeval.metrics.options import Scoring
from normeval.metrics.row import Row
from normeval.metrics.standard import Rules
from normeval.metrics.unrolled import score_by_default_rules
from normeval.scoring.batch import Batch
from normeval.scoring.scorer import Scorer
from normeval.steps.engine.pipeline import apply_steps, apply_steps_to_batch
from tests import strategies

EXAMPLE_STEPS = [
    step(**options) for step in normeval.list_steps().values() for options, _ in step.examples
]
JOINABLE = [step for step in EXAMPLE_STEPS if step.joinable]
# A NUL in any text sends the whole batch down the plain path, so most batches must have none.
without_nul = strategies.answers.map(lambda text: text.replace("\0", ""))
batches = st.lists(without_nul, max_size=6) | st.lists(strategies.answers, max_size=6)


@settings(max_examples=1000)
@given(strategies.rows)
def test_default_rules(row):
    plain = Rules(normeval.load_policy("raw").scoring).score(Row(*row, *row))
    assert score_by_default_rules(*row) == plain
    with patch.object(unrolled, "_LONG_PREDICTION", 0):
        assert score_by_default_rules(*row) == plain


@settings(max_examples=300)
@given(strategies.rows, st.sampled_from(["keep", "drop"]), st.sampled_from(["zero", "warn"]))
def test_rules_that_differ_only_on_blanks(row, empty_golds, no_golds):
    options = Scoring(both_empty_f1=0, empty_golds=empty_golds, no_golds=no_golds)
    assert Measurer(options, (), ()).measure(Row(*row, *row)) == Rules(options).score(
        Row(*row, *row)
    )


@pytest.mark.parametrize("step", JOINABLE, ids=lambda step: step.name)
@given(texts=batches)
def test_each_joinable_step(step, texts):
    assert apply_steps_to_batch([step], texts) == list(map(step, texts))


@settings(max_examples=300)
@given(st.lists(st.sampled_from(JOINABLE) | st.sampled_from(EXAMPLE_STEPS), max_size=6), batches)
def test_any_chain_of_steps(steps, texts):
    assert apply_steps_to_batch(steps, texts) == [apply_steps(steps, text) for text in texts]


@pytest.mark.parametrize(
    "texts", [["ΟΔΟΣ", "ΣΑ", "Σ"], ["\ud83d", "\ude00"], ["a\0the", "the"], ["th", "e"]]
)
def test_neighbours_do_not_leak(texts):
    policy = normeval.load_policy()
    assert apply_steps_to_batch(policy.steps, texts) == list(map(policy.normalize, texts))


def test_every_kind_of_space_collapses():
    texts = [
        f"{char} x{char}{char}y {char}" for char in map(chr, range(1, 0x110000)) if char.isspace()
    ]
    step = normeval.list_steps()["collapse_whitespace"]()
    assert apply_steps_to_batch([step], texts) == ["x y"] * len(texts)


@pytest.mark.parametrize("policy", strategies.POLICIES)
@settings(max_examples=20)
@given(
    rows=st.lists(
        st.tuples(st.none() | without_nul, st.lists(without_nul, max_size=3)),
        min_size=1,
        max_size=6,
    )
)
def test_batches_score_as_rows_do(policy, rows):
    scorer = Scorer(normeval.load_policy(policy), no_answer=["dog"])
    batch = Batch(range(len(rows)), *map(list, zip(*rows, strict=True)))
    assert scorer.score_batch(batch).scores == [scorer.measure(*row) for row in rows]
