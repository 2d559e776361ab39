import json
from itertools import combinations
from statistics import fmean

import pytest
from hypothesis import given
from hypothesis import strategies as st

import normeval


def result_of(samples, golds=None, **options):
    golds = golds or ["right"] * len(samples)
    return normeval.evaluate(samples, golds, samples=True, **options).results[0]


def test_every_question_weighs_the_same():
    result = result_of([["right", "wrong"], ["right", "right", "right", "wrong"]])
    assert (result.total, result.exact_match) == (2, 62.5)
    assert (result.samples.total, result.samples.fewest, result.samples.most) == (6, 2, 4)


@given(st.lists(st.lists(st.sampled_from(["right", "x"]), min_size=1, max_size=7), min_size=1))
def test_pass_at_k_is_the_share_of_all_draws(questions):
    fewest = min(map(len, questions))
    expected = {
        k: 100 * fmean(fmean("right" in draw for draw in combinations(q, k)) for q in questions)
        for k in {1, 2, 4, fewest}
        if k <= fewest
    }
    assert result_of(questions).samples.pass_at == pytest.approx(expected)


@pytest.mark.parametrize(
    ("answers", "majority"),
    [
        (["wrong", "Right.", "<answer>right</answer>"], 100),
        (["wrong", "right", "right", "wrong"], 50),
        (["right", "wrong", "wrong", "right"], 50),
        (["right", "wrong", "other", "else"], 25),
        (["<think>hm", "<think>so", "right"], 100),
        (["It is right, I think.", "It is right, I think", "wrong"], 100),
    ],
)
def test_the_vote_is_on_extracted_normalized_answers(answers, majority):
    assert result_of([answers], policies="llm").samples.majority == majority


def test_intervals_count_questions_not_samples():
    once = result_of([["right"], ["wrong"]] * 10, ci=True)
    repeated = result_of([["right"] * 8, ["wrong"] * 8] * 10, ci=True)
    assert repeated.intervals == once.intervals
    assert repeated.gold_fingerprint == once.gold_fingerprint


def test_shards_add():
    questions = [["right", "x"], ["x", "x"], ["right", "right"]]
    shards = (normeval.evaluate([own], ["right"], samples=True) for own in questions)
    assert sum(shards).results[0].samples == result_of(questions).samples


def test_the_command(tmp_path, cli):
    rows = [("a", "1", "m"), ("b", "2", "m"), ("a", "2", "n"), ("b", "2", "m")]
    path, written = tmp_path / "run.jsonl", tmp_path / "rows.jsonl"
    lines = ({"id": id, "prediction": text, "answer": "2", "model": m} for id, text, m in rows)
    path.write_text("\n".join(map(json.dumps, lines)))
    assert "--samples" in cli("score", path).stderr
    done = cli("score", path, "--samples", "--format", "json", "--per-example", written)
    [result] = json.loads(done.stdout)["results"]
    assert (result["total"], result["exact_match"]) == (2, 75)
    assert (result["samples"]["pass_at"], result["samples"]["majority"]) == (
        {"1": 75, "2": 100},
        75,
    )
    records = map(json.loads, written.read_text().splitlines())
    assert [(r["id"], r["sample"]) for r in records] == [("a", 1), ("a", 2), ("b", 1), ("b", 2)]
    assert "pass@2" in cli("score", path, "--samples").stdout
    assert "row a: the samples" in cli("score", path, "--samples", "--by", "model").stderr


def test_real_gsm8k_samples(data):
    dataset = normeval.read(data / "gsm8k" / "samples.jsonl", samples=True)
    result = normeval.evaluate(dataset, policies="lm-eval-gsm8k-flexible").results[0]
    assert (result.total, result.exact_match) == (1319, pytest.approx(37.926459))
    assert result.samples.pass_at == pytest.approx({1: 37.926459, 2: 53.272681, 4: 67.247915})
    assert result.samples.majority == pytest.approx(48.180440)
