"""Each unit's table of cases. A line is `prediction | gold`, or `prediction | gold | question`."""

from functools import cache
from pathlib import Path

import pytest
import yaml

import normeval
from normeval.verdict.catalogue import GUARDS, TOLERANCES
from normeval.verdict.reasons import REASONS

UNITS = TOLERANCES | GUARDS
TABLES = {
    path.stem: yaml.safe_load(path.read_text("utf-8"))
    for path in sorted(Path(__file__).with_name("cases").glob("*.yaml"))
}
CASES = [
    pytest.param(name, line.split(" | "), outcome == "accepted", id=f"{name}: {line}")
    for name, table in TABLES.items()
    for outcome, lines in table.items()
    for line in lines.splitlines()
]


@cache
def llm_with(name):
    rule = normeval.load_policy("llm").accept
    key = "tolerate" if name in TOLERANCES else "guards"
    parent = "financial" if name == "amounts" else "llm"
    return normeval.load_policy({"extends": parent, "accept": {key: [*getattr(rule, key), name]}})


@pytest.mark.parametrize(("name", "case", "is_accepted"), CASES)
def test_a_case_holds_among_the_other_units(name, case, is_accepted):
    prediction, gold, *question = case
    verdict = normeval.judge(prediction, gold, llm_with(name), question=next(iter(question), None))
    assert verdict.accepted == is_accepted, verdict.reason
    assert verdict.reason in REASONS


def test_every_unit_has_cases_of_both_outcomes():
    assert TABLES.keys() == UNITS.keys()
    assert all(table["accepted"] and table["rejected"] for table in TABLES.values())


@pytest.mark.parametrize("unit", UNITS.values(), ids=UNITS)
def test_a_unit_alone_turns_its_example(unit):
    is_tolerance = unit.name in TOLERANCES
    rule = {"metric": "recall", "threshold": 1 if is_tolerance else 0.5}
    with_unit = rule | {"tolerate" if is_tolerance else "guards": [unit.name]}
    question = "Which town in Kentucky?"
    before, after = (
        normeval.judge(*unit.example, {"extends": "open-domain", "accept": each}, question=question)
        for each in (rule, with_unit)
    )
    assert (before.accepted, after.accepted) == (not is_tolerance, is_tolerance)
    assert (after.reason, after.gold) == (unit.reason or "threshold_met", unit.example[1])


def test_financial_tolerates_all_that_llm_does():
    llm, financial = (normeval.load_policy(name).accept for name in ("llm", "financial"))
    assert set(financial.tolerate) == {*llm.tolerate, "amounts"}


def test_the_docs_describe_every_unit_and_reason():
    page = (Path(__file__).parents[2] / "docs" / "verdicts.md").read_text("utf-8")
    rows = {name: unit.description for name, unit in UNITS.items()}
    for name, meaning in [*rows.items(), *REASONS.items()]:
        assert f"| `{name}` | {meaning} |" in page
