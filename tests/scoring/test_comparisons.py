"""Ranks, swaps, intervals, paired tests and breakdowns."""

import json
from math import comb, sqrt

import numpy as np
import pytest

import normeval
from normeval.scoring.statistics import bootstrap_interval, sign_flip_p_value


@pytest.fixture
def systems(tmp_path):
    def write(**predictions_by_system):
        for name, rows in predictions_by_system.items():
            records = (
                {"id": id, "prediction": text, "answers": [f"w{id}"]} for id, text in rows.items()
            )
            (tmp_path / f"{name}.jsonl").write_text("\n".join(map(json.dumps, records)))
        return normeval.read([tmp_path / f"{name}.jsonl" for name in predictions_by_system])

    return write


def test_ranks_and_swaps_include_the_baseline(systems):
    dataset = systems(
        loud={1: "W1", 2: "W2", 3: "x"},
        plain={1: "w1", 2: "x", 3: "x"},
        twin={1: "x", 2: "w2", 3: "x"},
    )
    report = normeval.evaluate(dataset)
    assert report.to_dict()["ranks"]["exact_match"] == {
        "raw": {"loud": 3, "plain": 1, "twin": 1},
        "squad-official": {"loud": 1, "plain": 2, "twin": 2},
    }
    assert {tuple(swap["systems"]) for swap in report.to_dict()["swaps"]} == {
        ("plain", "loud"),
        ("twin", "loud"),
    }
    assert "plain and loud swap on EM and F1: plain leads under raw" in report.render()


def test_real_systems_swap(data):
    report = normeval.evaluate(normeval.read(sorted((data / "nq").glob("NQ_*.jsonl"))))
    swapped = {tuple(swap["systems"]) for swap in report.to_dict()["swaps"]}
    assert ("NQ_FiD-KD", "NQ_EMDR2") in swapped


def test_a_system_against_itself_has_p_1_whatever_the_row_order(systems):
    rows = {id: f"w{id}" if id % 3 else "x" for id in range(30)}
    report = normeval.evaluate(systems(a=rows, b=dict(reversed(rows.items()))), ci=True)
    tests = [test for test in report.to_dict()["paired_tests"] if test["systems"] == ["a", "b"]]
    assert [(t["p_value"], t["difference"], t["interval"]) for t in tests] == [(1, 0, [0, 0])] * 2


def test_paired_tests_refuse_different_questions(systems):
    with pytest.raises(normeval.InputError, match="same questions"):
        normeval.evaluate(systems(a={1: "w1", 2: "x"}, b={1: "w1", 3: "x"}), ci=True)


def test_different_golds_get_a_warning(systems):
    [warning] = normeval.evaluate(systems(a={1: "w1"}, b={2: "w2"})).warnings
    assert "different golds" in warning


def test_the_p_value_agrees_with_the_exact_sign_test():
    differences = np.array([1.0] * 20 + [-1.0] * 10 + [0.0] * 100)
    exact = 2 * sum(comb(30, wins) for wins in range(20, 31)) / 2**30
    assert sign_flip_p_value(differences) == pytest.approx(exact, abs=0.01)


def test_the_interval_agrees_with_the_normal_approximation():
    values = np.random.RandomState(0).choice([0, 0.4, 2 / 3, 1], 4000)
    margin = 1.96 * values.std() / sqrt(len(values))
    expected = 100 * (values.mean() - margin), 100 * (values.mean() + margin)
    assert bootstrap_interval(values) == pytest.approx(expected, abs=0.06)
    assert bootstrap_interval(values[::-1]) == bootstrap_interval(values)


def test_breakdown_keeps_rows_without_a_value():
    [result] = normeval.evaluate(["x", "y", "x"], ["x", "x", "x"], by=["b", "b", None])
    assert {value: (t.total, t.f1) for value, t in result.by.items()} == {
        "b": (2, 50),
        "(none)": (1, 100),
    }
