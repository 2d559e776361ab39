"""Model-labelled model output and typed answers, with the scores that each must get."""

import json
from pathlib import Path

import pytest

import normeval

FOLDER = Path(__file__).parent.parent / "cases"
CASES = [
    case
    for name in ("answers.jsonl", "answers-2.jsonl")
    for case in map(json.loads, (FOLDER / name).read_bytes().splitlines())
    if case["policy"] != "math"
]


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["kind"])
def test_answer(case):
    scores = normeval.measure(
        case["prediction"], case["answers"], case["policy"], question=case.get("question")
    )
    assert {name: scores[name] for name in case["expected"]} == pytest.approx(case["expected"])
