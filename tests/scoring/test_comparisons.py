"""Ranks, swaps, intervals, paired tests and breakdowns."""

import json
from dataclasses import replace

import pytest

import normeval
from normeval.scoring.results.averages import averages_of
from normeval.scoring.results.standings import paired_tests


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
    assert [(t["p_value"], t["difference"]) for t in tests] == [(1, 0)] * 2


def test_paired_tests_refuse_different_questions(systems):
    with pytest.raises(normeval.InputError, match="same questions"):
        normeval.evaluate(systems(a={1: "w1", 2: "x"}, b={1: "w1", 3: "x"}), ci=True)


def test_different_golds_get_a_warning(systems):
    [warning] = normeval.evaluate(systems(a={1: "w1"}, b={2: "w2"})).warnings
    assert "different golds" in warning


def unnamed(tmp_path, **rows_by_system):
    for name, rows in rows_by_system.items():
        (tmp_path / f"{name}.jsonl").write_text("\n".join(map(json.dumps, rows)))
    return normeval.read([tmp_path / f"{name}.jsonl" for name in rows_by_system])


def yes_or_no(right):
    golds = ["yes", "no", "no"] * 10
    return [
        {"prediction": gold if row < right else "x", "answers": [gold]}
        for row, gold in enumerate(golds)
    ]


def between_systems(results, metric="exact_match"):
    tests = paired_tests(list(results))
    return [test for test in tests if test.metric == metric and len(set(test.systems)) == 2]


def test_rows_without_id_or_question_pair_by_position(tmp_path):
    report = normeval.evaluate(unnamed(tmp_path, a=yes_or_no(10), b=yes_or_no(20)), ci=True)
    assert between_systems(report)[0].p_value == pytest.approx(2 / 2**10)


def test_rows_that_cannot_be_told_apart_must_be_in_one_order(tmp_path):
    dataset = unnamed(tmp_path, a=yes_or_no(10), b=yes_or_no(20)[::-1])
    with pytest.raises(normeval.InputError, match="neither id nor question"):
        normeval.evaluate(dataset, ci=True)


def test_questions_pair_in_any_order_even_if_one_is_there_twice(tmp_path):
    def rows(right):
        own = [row | {"question": f"q{n}"} for n, row in enumerate(yes_or_no(right))]
        return [*own, own[0]]

    report = normeval.evaluate(unnamed(tmp_path, a=rows(10), b=rows(20)[::-1]), ci=True)
    in_order = normeval.evaluate(unnamed(tmp_path, a=rows(10), b=rows(20)), ci=True)
    assert between_systems(report) == between_systems(in_order)
    assert between_systems(report)[0].is_significant


def test_questions_that_repeat_without_ids_count_once(tmp_path):
    def report(times):
        rows = {
            name: [row | {"question": f"q{n}"} for n, row in enumerate(yes_or_no(right))] * times
            for name, right in (("a", 10), ("b", 14))
        }
        return normeval.evaluate(unnamed(tmp_path, **rows), ci=True)

    once, repeated = report(1), report(8)
    assert [own.intervals for own in repeated] == [own.intervals for own in once]
    assert between_systems(repeated) == between_systems(once)


def test_every_column_of_a_study_is_tested(tmp_path):
    for system, answer in (("strong", "x"), ("weak", "y")):
        for dataset in ("first", "second"):
            rows = [{"id": n, "prediction": answer, "answers": ["x"]} for n in range(30)]
            path = tmp_path / f"{system}.{dataset}.jsonl"
            path.write_text("".join(json.dumps(row) + "\n" for row in rows))
    dataset = normeval.read(tmp_path / "{system}.{dataset}.jsonl")
    for sources in dataset.sources.values():
        for source in sources:
            source.own_policy = "2wikimultihopqa"
    report = normeval.evaluate(dataset, policies=["official", "raw"], baseline=None, ci=True)
    table = [line for line in report.render("markdown").splitlines() if "| weak | 0.00" in line]
    assert [line.count("†") for line in table] == [12, 12]


@pytest.mark.parametrize(
    ("row", "warns"),
    [
        (lambda n: {"question": f"q{n % 100}", "answers": ["x"]}, False),
        (lambda n: {"answers": [f"w{n % 100}"]}, True),
        (lambda n: {"question": f"q{n % 795}", "answers": ["x"]}, False),
        (lambda n: {"id": n, "question": "What is shown?", "answers": ["x"]}, False),
        (lambda n: {"answers": ["ABCD"[n % 4]]}, False),
        (lambda n: {"answers": [f"w{n % 99}"]}, False),
    ],
)
def test_golds_alone_that_repeat_get_a_warning(tmp_path, row, warns):
    dataset = unnamed(tmp_path, a=[{"prediction": "x", **row(n)} for n in range(800)])
    warnings = normeval.evaluate(dataset, ci=True).warnings
    assert ["100 " in text and "--samples" in text for text in warnings] == [True] * warns


def test_more_than_two_systems_are_marked_by_holm(tmp_path):
    two = {"a": yes_or_no(10), "b": yes_or_no(16)}
    [alone] = between_systems(normeval.evaluate(unnamed(tmp_path, **two), ci=True))
    assert (alone.p_holm, alone.is_significant) == (None, True)
    tests = between_systems(normeval.evaluate(unnamed(tmp_path, **two, c=yes_or_no(18)), ci=True))
    assert [test.p_holm for test in tests] == pytest.approx([2 * 2 / 2**6, 3 * 2 / 2**8, 2 / 2**2])
    assert [test.is_significant for test in tests] == [False, True, False]


def test_an_average_is_tested_with_its_data_sets_weighed_equally():
    def average(system, *counts):
        parts = []
        for right, total in counts:
            texts = ["x"] * right + ["y"] * (total - right)
            [own] = normeval.evaluate(texts, ["x"] * total, ci=True, baseline=None)
            parts.append(replace(own, system=system, dataset=str(total), asked_as=(own.policy,)))
        return averages_of(parts)[0]

    [test] = between_systems(
        [average("a", (2, 20), (500, 1000)), average("b", (14, 20), (480, 1000))]
    )
    assert test.difference == pytest.approx((60 - 2) / 2)
    assert 0 < test.interval.low < test.difference < test.interval.high
    assert test.p_value < 0.001
    low, high = average("a", (2, 20), (500, 1000)).intervals["f1"]
    assert 20 < low < (10 + 50) / 2 < high < 45


def test_breakdown_keeps_rows_without_a_value():
    [result] = normeval.evaluate(["x", "y", "x"], ["x", "x", "x"], by=["b", "b", None])
    assert {value: (t.total, t.f1) for value, t in result.by.items()} == {
        "b": (2, 50),
        "(none)": (1, 100),
    }
