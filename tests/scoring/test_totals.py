"""Totals do not depend on how the rows were divided."""

import json
import multiprocessing
import os
import pickle
from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

import normeval
from normeval.scoring.scorer import Scorer
from normeval.scoring.workers import mapper_for
from tests import strategies

POLICIES = ["squad-official", "coqa"]


def evaluate(rows, **options):
    return normeval.evaluate(*zip(*rows, strict=True), POLICIES, **options)


@given(st.lists(strategies.rows, min_size=1, max_size=20))
def test_totals_are_the_exact_mean_rounded_once(rows):
    exact = sum(Fraction(normeval.score(*row).f1) for row in rows) * 100 / len(rows)
    assert evaluate(rows)["squad-official"].f1 == float(exact)


@given(st.lists(st.lists(strategies.rows, min_size=1, max_size=6), min_size=1, max_size=4))
def test_shards_add_up_to_the_whole_in_any_order(shards):
    whole = evaluate([row for shard in shards for row in shard])
    parts = [pickle.loads(pickle.dumps(evaluate(shard))) for shard in reversed(shards)]
    assert sum(parts).to_dict() == whole.to_dict()


def test_intervals_and_groups_add_too():
    rows = [(f"w{n % 3} w{n % 5}", [f"W{n % 2} w{n % 5}"]) for n in range(40)]
    first, second = (evaluate(part, ci=True, by=["x", "y"] * 10) for part in (rows[:20], rows[20:]))
    assert (first + second).to_dict() == evaluate(rows, ci=True, by=["x", "y"] * 20).to_dict()


@pytest.mark.parametrize(
    "options",
    [{"policies": "raw"}, {"no_answer": "none"}, {"baseline": None}, {"ci": True}, {"by": ["x"]}],
)
def test_unlike_reports_do_not_add(options):
    with pytest.raises(normeval.InputError):
        normeval.evaluate(["x"], ["x"]) + normeval.evaluate(["x"], ["x"], **options)


def test_the_fingerprint_follows_the_golds_alone():
    def fingerprint(predictions, answers):
        return normeval.evaluate(predictions, answers).results[0].gold_fingerprint

    assert fingerprint(["p", "q"], [["x"], ["y"]]) == fingerprint(["r", "s"], [["y"], ["x"]])
    others = [[["x"], ["y"]], [["x"], ["z"]], [["x", "y"], []], [["x", "y"], [""]]]
    assert len({fingerprint(["p", "q"], answers) for answers in others}) == len(others)


def test_workers_change_nothing(tmp_path):
    path = tmp_path / "rows.jsonl"
    rows = (
        {"id": n, "prediction": f"The w{n % 7} {n}", "answers": [f"w{n % 3} {n}"]}
        for n in range(30_000)
    )
    path.write_text("".join(json.dumps(row) + "\n" for row in rows))
    reports = [
        normeval.evaluate(normeval.read(path), jobs=jobs, per_example=tmp_path / f"{jobs}.jsonl")
        for jobs in (1, 3)
    ]
    assert reports[0].to_dict() == reports[1].to_dict()
    assert (tmp_path / "1.jsonl").read_bytes() == (tmp_path / "3.jsonl").read_bytes()


@pytest.mark.parametrize("name", strategies.POLICIES)
def test_the_work_pickles_for_workers_that_are_spawned(name):
    scorer = Scorer(normeval.load_policy(name))
    expected = scorer.score("The 1.5 cats", ["15 cats"])
    assert pickle.loads(pickle.dumps(scorer)).score("The 1.5 cats", ["15 cats"]) == expected


@pytest.mark.parametrize("threads", [1, 2], ids=["forked", "spawned"])
def test_workers_find_duplicate_ids_in_distant_batches(tmp_path, monkeypatch, threads):
    monkeypatch.setattr("threading.active_count", lambda: threads)
    path = tmp_path / "rows.jsonl"
    rows = ({"id": n % 9000, "prediction": "x", "answers": ["x"]} for n in range(9001))
    path.write_text("".join(json.dumps(row) + "\n" for row in rows))
    with pytest.raises(normeval.InputError, match="line 9001: duplicate id '0'"):
        normeval.evaluate(normeval.read(path), jobs=2)


def test_workers_keep_the_order_and_pass_errors_on():
    results = mapper_for(3, 0)(int, [*map(str, range(50)), "x"])
    assert [next(results) for _ in range(50)] == list(range(50))
    with pytest.raises(ValueError, match="'x'"):
        next(results)


def test_workers_killed_while_writing_are_an_error():
    results = mapper_for(2, 0)(bytes, [2**22] * 50)
    next(results)
    for worker in multiprocessing.active_children():
        worker.kill()
    with pytest.raises(normeval.NormevalError, match="worker process died"):
        list(results)


def test_a_worker_that_dies_is_an_error():
    with pytest.raises(normeval.NormevalError, match="worker process died"):
        list(mapper_for(2, 0)(os._exit, [1, 1]))


@pytest.mark.parametrize("own_files", [True, False])
def test_best_thresholds_add_in_the_order_of_the_probabilities(own_files):
    answers = {"a": ["x"], "b": ["x"], "c": [], "d": []}

    def run(ids, listed):
        golds = {id: answers[id] for id in ids}
        return normeval.evaluate(
            dict.fromkeys(ids, "x"), golds, na_probs=dict.fromkeys(listed, 0.5)
        )

    order = "abcd" if own_files else "acbd"
    added = sum(run(ids, ids if own_files else order) for ids in ("ab", "cd"))
    assert added.results[0].best_thresholds == run("abcd", order).results[0].best_thresholds
