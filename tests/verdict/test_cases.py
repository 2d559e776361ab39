"""The cases of each guard and tolerance, from cases/NAME.yaml.

A file is a list of groups, each with these keys:

- `reason`: the exact reason of every verdict in the group.
- `decides`: cases whose verdict is the opposite without this guard or tolerance.
- `leaves`: near cases that it must not touch. Their verdict is the same without it.
- `rule`, if needed: changes to the rule of `llm`, so that nothing else decides the cases first.

A case is a line `prediction | gold`, or `prediction | gold | question`.
"""

import json
from functools import cache
from pathlib import Path

import pytest
import yaml

import normeval
from normeval.verdict.catalogue import GUARDS, TOLERANCES
from normeval.verdict.reasons import REASONS

DECLARED = TOLERANCES | GUARDS
ACCEPTING = {"threshold_met", "same_yes_no", "same_choice", "same_value"}
FILES = {
    path.stem: yaml.safe_load(path.read_text("utf-8"))
    for path in sorted(Path(__file__).with_name("cases").glob("*.yaml"))
}


def cases(*kinds, names=FILES):
    return [
        pytest.param(name, group.get("rule", {}), line, group["reason"], id=f"{name}: {line}")
        for name, groups in FILES.items()
        if name in names
        for group in groups
        for kind in kinds
        for line in group.get(kind, "").splitlines()
    ]


@cache
def policy(parent, rule_as_json="{}"):
    return normeval.load_policy({"extends": parent, "accept": json.loads(rule_as_json)})


def judged(line, name, rule, is_on, parent="llm"):
    key = "tolerate" if name in TOLERANCES else "guards"
    others = [each for each in rule.get(key, getattr(policy(parent).accept, key)) if each != name]
    rule = rule | {key: [*others, name] if is_on else others}
    prediction, gold, *question = line.split(" | ")
    own_policy = policy(parent, json.dumps(rule))
    return normeval.judge(prediction, gold, own_policy, question=next(iter(question), None))


@pytest.mark.parametrize(("name", "rule", "line", "reason"), cases("decides"))
def test_a_case_has_its_reason_and_the_opposite_verdict_without(name, rule, line, reason):
    verdict = judged(line, name, rule, is_on=True)
    assert (verdict.accepted, verdict.reason) == (reason in ACCEPTING, reason)
    assert judged(line, name, rule, is_on=False).accepted != verdict.accepted


@pytest.mark.parametrize(("name", "rule", "line", "reason"), cases("leaves"))
def test_a_near_case_is_left_alone(name, rule, line, reason):
    assert reason != "exact_match", "No guard or tolerance sees an exact match."
    verdict = judged(line, name, rule, is_on=True)
    assert (verdict.accepted, verdict.reason) == (reason in ACCEPTING, reason)
    assert judged(line, name, rule, is_on=False).accepted == verdict.accepted


@pytest.mark.parametrize(("name", "rule", "line", "reason"), cases("decides", "leaves"))
def test_a_case_holds_under_the_shipped_rule(name, rule, line, reason):
    parent = {"amounts": "financial", "equal_values": "math"}.get(name, "llm")
    assert judged(line, name, {}, is_on=True, parent=parent).accepted == (reason in ACCEPTING)


@pytest.mark.parametrize(("name", "rule", "line", "reason"), cases("decides", names=GUARDS))
def test_what_a_guard_refuses_is_refused_where_values_are_compared(name, rule, line, reason):
    verdict = judged(line, name, {}, is_on=True, parent="financial")
    assert not verdict.accepted


def test_every_guard_and_tolerance_has_cases_of_both_kinds():
    assert FILES.keys() == DECLARED.keys()
    for name, groups in FILES.items():
        keys = {key for group in groups for key in group}
        assert keys - {"rule"} == {"reason", "decides", "leaves"}, name
        assert DECLARED[name].reason in {group["reason"] for group in groups if "decides" in group}


@pytest.mark.parametrize("declared", DECLARED.values(), ids=DECLARED)
def test_each_alone_decides_its_example(declared):
    is_tolerance = declared.name in TOLERANCES
    rule = {"metric": "recall", "threshold": 1 if is_tolerance else 0.5}
    with_it = rule | {"tolerate" if is_tolerance else "guards": [declared.name]}
    prediction, gold = declared.example
    question = "Which town in Kentucky?"
    before, after = (
        normeval.judge(prediction, gold, policy("open-domain", json.dumps(each)), question=question)
        for each in (rule, with_it)
    )
    assert (before.accepted, after.accepted) == (not is_tolerance, is_tolerance)
    assert (after.reason, after.gold) == (declared.reason, gold)
    assert declared.reason in REASONS


def test_financial_tolerates_all_that_llm_does():
    llm, financial = (normeval.load_policy(name).accept for name in ("llm", "financial"))
    assert set(financial.tolerate) == {*llm.tolerate, "amounts"}
