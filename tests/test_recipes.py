"""The recipes of docs/reference/recipes.md, against the real libraries."""

import json
import os
from importlib import import_module
from pathlib import Path
from runpy import run_path

import numpy
import pandas
import pytest
from transformers import EvalPrediction

import normeval

EXAMPLES = Path(__file__).parent.parent / "docs" / "examples"
ROWS = [
    {"id": "a", "prediction": "The Nile", "answers": {"text": ["Nile"], "answer_start": [0]}},
    {"id": "b", "prediction": "Paris, France", "answers": {"text": ["Paris"], "answer_start": [0]}},
    {"id": "c", "prediction": "", "answers": {"text": [], "answer_start": []}},
]
PAID = {"score": 1, "exact_match": 1, "f1": 1}
UNPAID = dict.fromkeys(PAID, 0)


def recipe(name):
    return run_path(str(EXAMPLES / "recipes" / f"{name}.py"))


def library(name):
    if os.environ.get("CI"):
        return import_module(name)
    return pytest.importorskip(name, reason="needs the `recipes` extra")


def test_datasets():
    dataset = library("datasets").Dataset.from_list(ROWS)
    assert list(recipe("columns")["score_dataset"](dataset)["f1"]) == [1, 2 / 3, 1]
    [result] = normeval.evaluate(dataset["prediction"], dataset["answers"])
    assert result.f1 == pytest.approx(800 / 9)


def test_pandas():
    frame = pandas.DataFrame(ROWS, index=[7, 7, 5])
    assert recipe("columns")["score_frame"](frame)["f1"].tolist() == [1, 2 / 3, 1]


def test_compute_metrics():
    compute = recipe("trainer_metrics")["compute_metrics"]
    references = [{"id": row["id"], "answers": row["answers"]} for row in reversed(ROWS)]
    predictions = [{"id": row["id"], "prediction_text": row["prediction"]} for row in ROWS]
    first = compute(EvalPrediction(predictions[:2], references[1:]))
    assert first == pytest.approx({"exact_match": 50, "f1": 250 / 3})
    predictions = [row | {"no_answer_probability": n / 4} for n, row in enumerate(predictions, 1)]
    assert compute(EvalPrediction(predictions, references)) == pytest.approx(
        {"exact": 200 / 3, "f1": 800 / 9, "total": 3}
        | {"HasAns_exact": 50, "HasAns_f1": 250 / 3, "HasAns_total": 2}
        | {"NoAns_exact": 100, "NoAns_f1": 100, "NoAns_total": 1}
        | {
            "best_exact": 200 / 3,
            "best_exact_thresh": 0.25,
            "best_f1": 800 / 9,
            "best_f1_thresh": 0.5,
        }
    )


def test_trl_reward():
    answer = "<answer>Oslo</answer>"
    call = {"role": "assistant", "content": None, "tool_calls": [{"type": "function"}]}
    tool = {"role": "tool", "name": "search", "content": answer}
    cases = [
        (answer, 1),
        ("<think>Oslo?</think><answer>Bergen</answer>", 0),
        ("Oslo", 0),
        ("<answer>Oslo city</answer>", 0),
        ([call, tool, {"role": "assistant", "content": "Answer: Oslo"}], 1),
        ([call, tool, {"role": "assistant", "content": ""}], 0),
        ([call, tool], 0),
        ([tool], 0),
    ]
    completions, due = zip(*cases, strict=True)
    paid = recipe("reward")["exact_match_reward"](
        prompts=["?"] * len(cases), completions=completions, answers=[["Oslo"]] * len(cases)
    )
    assert paid == list(due)


@pytest.mark.parametrize("golds", ["Oslo", ["Oslo"], {"target": numpy.array(["Oslo"], object)}])
def test_verl_reward(golds):
    def reward(response):
        return recipe("verl_reward")["compute_score"](
            data_source="nq", solution_str=response, ground_truth=golds, extra_info={}
        )

    # verl decodes a rollout without its special tokens.
    search = "<tool_call>{}</tool_call>\nuser\n<tool_response>\nAnswer: Oslo\n</tool_response>\n"
    assert reward(f"{search}assistant\n<answer>Oslo</answer>") == PAID
    assert reward(f"{search}assistant\n") == reward(search) == UNPAID
    # Where the tags around a tool's output are special tokens too, only the roles are left.
    untagged = "Searching.\ntool\n<answer>Oslo</answer>\nassistant\n"
    assert reward(untagged) == UNPAID
    assert reward(f"{untagged}<answer>Oslo</answer>") == PAID


@pytest.mark.parametrize(
    ("rollout", "due"),
    [
        (r"<think>Is it \boxed{3}?</think>So \boxed{\frac{1}{\sqrt{2}}}.", 1),
        (r"<answer>sqrt(2)/2</answer>", 1),
        (r"\frac{\sqrt{2}}{2}", 0),
        (r"\boxed{0.7071}", 0),
        ("First \\boxed{1}.\n\nThen again, \\boxed{\\frac{\\sqrt{2}}{2}}.", 0),
        (r"\boxed{1, \frac{\sqrt{2}}{2}}", 0),
    ],
)
def test_rewards_for_maths(rollout, due):
    gold = r"\frac{\sqrt{2}}{2}"
    assert recipe("reward")["math_reward"]([rollout], [gold]) == [due]
    verl = recipe("verl_reward")["compute_score"]
    assert verl("math", rollout, gold, metric="accepted", extends="math-reward")["score"] == due


def test_rewards_can_pay_f1():
    partial = "<answer>Oslo city</answer>"
    assert recipe("reward")["f1_reward"]([partial], [["Oslo"]]) == [2 / 3]
    verl = recipe("verl_reward")["compute_score"]
    assert verl("nq", partial, "Oslo") == UNPAID | {"f1": 2 / 3}
    assert verl("nq", partial, "Oslo", metric="f1")["score"] == 2 / 3


@pytest.mark.parametrize(
    ("rollout", "due"),
    [
        ("Not Bergen.</think><answer>Oslo</answer>", 1),
        ("I could write <answer>Oslo</answer>, but let me", 0),
        ("<reflection>Hm.</reflection> <answer>Oslo</answer> Let me", 0),
        ("<answer>Oslo</answer></think>", 0),
    ],
)
def test_rewards_where_the_prompt_opens_the_reasoning(rollout, due):
    trl = recipe("reward")["make_reward"](prompt_opens="think")
    assert trl([rollout, [{"role": "assistant", "content": rollout}]], [["Oslo"]] * 2) == [due] * 2
    verl = recipe("verl_reward")["compute_score"]
    assert verl("nq", rollout, "Oslo", prompt_opens="think")["score"] == due


def test_trl_reward_on_parsed_reasoning():
    answer = "<answer>Oslo</answer>"
    finished = {"role": "assistant", "reasoning_content": "Hm.", "content": answer}
    cut_off = {"role": "assistant", "reasoning_content": answer, "content": ""}
    for prompt_opens in (None, "think"):
        reward = recipe("reward")["make_reward"](prompt_opens=prompt_opens)
        assert reward([[finished], [cut_off]], [["Oslo"]] * 2) == [1, 0]


def test_inspect(tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path))
    inspect_ai = library("inspect_ai")
    from inspect_ai.dataset import Sample
    from inspect_ai.model import ModelOutput
    from inspect_ai.solver import solver

    @solver
    def echo():
        async def solve(state, generate):
            state.output = ModelOutput.from_content("echo", state.input_text)
            return state

        return solve

    samples = [Sample(input=row["prediction"], target=row["answers"]["text"]) for row in ROWS[:2]]
    task = inspect_ai.Task(
        samples, solver=echo(), scorer=recipe("inspect_scorer")["normeval_scorer"]()
    )
    [log] = inspect_ai.eval(task, model="mockllm/model", log_dir=str(tmp_path), display="none")
    means = {score.name: score.metrics["mean"].value for score in log.results.scores}
    assert means == pytest.approx({"exact_match": 1 / 2, "f1": 5 / 6})
    assert normeval.evaluate(normeval.read(log.location)).results[0].exact_match == 50


def test_dask(tmp_path):
    distributed = library("distributed")
    lines = (EXAMPLES / "answers.jsonl").read_bytes().splitlines(keepends=True)
    paths = [tmp_path / f"part-{number}.jsonl" for number in range(3)]
    for number, path in enumerate(paths):
        path.write_bytes(b"".join(lines[number::3]))
    policies = ["squad-official", "open-domain"]
    with (
        distributed.LocalCluster(
            n_workers=2, host="127.0.0.1", dashboard_address="127.0.0.1:0"
        ) as cluster,
        distributed.Client(cluster) as client,
    ):
        report = recipe("shards")["score_shards"](client, paths, policies)
    whole = normeval.evaluate(
        normeval.read(EXAMPLES / "answers.jsonl", names="all"), policies=policies
    )
    assert json.loads(report.render("json")) == whole.to_dict()
