"""What a step sees of the steps after it, and which steps may run on both sides."""

import pickle

import pytest

import normeval
from normeval.base.errors import PolicyError
from normeval.base.registry import is_built_in
from normeval.steps.engine.chain import ExtractionChain
from normeval.steps.registry import all_steps, find_step

EXAMPLES = [
    pytest.param(step.model_validate(options), id=f"{name}-{number}")
    for name, step in all_steps().items()
    if is_built_in(step)
    for number, (options, _) in enumerate(step.examples)
]
CONSTANT_WHERE_NOTHING_IS_FOUND = [
    {"require_one_answer": {}},
]


@pytest.mark.parametrize("step", EXAMPLES)
def test_a_step_only_extracts_if_it_makes_plain_answers_equal(step):
    assert step.only_extracts == (step("bergen") == step("oslo"))


@pytest.mark.parametrize("step", CONSTANT_WHERE_NOTHING_IS_FOUND)
def test_a_step_that_falls_to_a_constant_belongs_under_extract(step):
    with pytest.raises(PolicyError, match="would make different answers equal"):
        normeval.load_policy({"steps": [step]})
    extract = normeval.load_policy({"extract": [step]}).extraction
    assert extract("Bergen") == extract("Oslo")


@pytest.mark.parametrize(
    ("step", "marked"),
    [
        ({"extract_pattern": {"pattern": "#### (.+)"}}, "So #### Oslo"),
        ("extract_boxed", r"So \boxed{Oslo}"),
        ("extract_tag", "So <answer>Oslo</answer>"),
        ("remove_reasoning", "<think>Bergen?</think>Oslo"),
    ],
)
def test_a_step_that_passes_other_texts_on_may_run_on_both_sides(step, marked):
    policy = normeval.load_policy({"steps": [step]})
    assert [policy.normalize(text) for text in (marked, "Bergen")] == ["Oslo", "Bergen"]


def test_a_step_remembers_nothing_of_a_chain():
    remove, text = find_step("remove_tool_use")(), "So <query>Oslo</query>"
    reading_queries = ExtractionChain([remove, find_step("extract_tag")(tags=["query"])])
    assert reading_queries(text) == "Oslo"
    assert remove(text) == ExtractionChain([remove])(text) == "So"
    assert pickle.loads(pickle.dumps(reading_queries))(text) == "Oslo"
