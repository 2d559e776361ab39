"""Runs cases/STEP.yaml. Each file is a list of groups, and every key of a group is optional:

- options: {locale: de}
  changes: {text: what it becomes}
  leaves: [text that must not change]
  merges: [[two answers that differ, but come out the same]]
"""

from pathlib import Path

import pytest

from normeval.base.registry import is_built_in
from normeval.base.yaml_files import read_yaml
from normeval.steps.engine.pipeline import apply_steps
from normeval.steps.registry import all_steps, find_step

FILES = sorted((Path(__file__).parent / "cases").glob("*.yaml"))
GROUPS = [(path.stem, group) for path in FILES for group in read_yaml(path, 2**20).data]


def cases(kind):
    for name, group in GROUPS:
        step = find_step(name).model_validate(group.get("options", {}))
        listed = group.get(kind, [])
        for case in listed.items() if isinstance(listed, dict) else listed:
            yield pytest.param(step, case, id=f"{name}-{case!r}")


@pytest.mark.parametrize(("step", "case"), list(cases("changes")))
def test_changes(step, case):
    text, expected = case
    assert apply_steps([step], text) == expected != text


@pytest.mark.parametrize(("step", "text"), list(cases("leaves")))
def test_leaves(step, text):
    assert apply_steps([step], text) == text


@pytest.mark.parametrize(("step", "case"), list(cases("merges")))
def test_merges(step, case):
    first, second = case
    assert first != second
    assert apply_steps([step], first) == apply_steps([step], second)


def test_no_group_has_a_misspelt_key():
    assert {key for _, group in GROUPS for key in group} == {
        "options",
        "changes",
        "leaves",
        "merges",
    }


def test_every_step_has_cases():
    expected = {name for name, step in all_steps().items() if is_built_in(step)}
    assert expected <= {name for name, group in GROUPS if {"changes", "leaves"} <= set(group)}
