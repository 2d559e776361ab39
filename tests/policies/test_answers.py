"""Model-labelled model output and typed answers, with the scores that each must get."""

import json
from pathlib import Path

import pytest

import normeval

LINES = (Path(__file__).parent.parent / "cases" / "answers.jsonl").read_bytes().splitlines()


@pytest.mark.parametrize("case", list(map(json.loads, LINES)), ids=lambda case: case["kind"])
def test_answer(case):
    scores = normeval.measure(
        case["prediction"], case["answers"], case["policy"], question=case.get("question")
    )
    assert {name: scores[name] for name in case["expected"]} == pytest.approx(case["expected"])
