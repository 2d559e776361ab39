"""squad-official against the official functions and the official script's figures."""

import json
from functools import reduce

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from transformers.data.metrics import squad_metrics as official

import normeval
from tests import strategies


def official_scores(prediction, answers):
    golds = [gold for gold in answers if official.normalize_answer(gold)] or [""]
    return (
        max(official.compute_exact(gold, prediction) for gold in golds),
        max(official.compute_f1(gold, prediction) for gold in golds),
    )


@settings(max_examples=1500)
@given(strategies.rows)
def test_rows_equal_the_official_functions(row):
    assert normeval.load_policy().normalize(row[0]) == official.normalize_answer(row[0])
    assert normeval.score(*row)[:2] == official_scores(*row)


def test_every_code_point_borders_articles_as_in_the_original():
    policy = normeval.load_policy()
    for start in range(0, 0x110000, 0x10000):
        text = "".join(f"{chr(point)}a" for point in range(start or 1, start + 0x10000))
        expected = official.normalize_answer(text)
        assert policy.normalize(text) == expected
        assert (
            reduce(lambda joined, step: step.apply_joined(joined), policy.steps, text) == expected
        )


@given(
    st.lists(st.tuples(strategies.rows, st.sampled_from([0.0, 0.3, 0.6, 0.9])), min_size=1),
    st.randoms(),
)
def test_thresholds_equal_the_official_functions(rows, random):
    ids = [f"q{number}" for number in range(len(rows))]
    predictions = {id: row[0] for id, (row, _) in zip(ids, rows, strict=True)}
    answers = {id: row[1] for id, (row, _) in zip(ids, rows, strict=True)}
    shuffled = [(id, probability) for id, (_, probability) in zip(ids, rows, strict=True)]
    random.shuffle(shuffled)
    probabilities = dict(shuffled)
    has_answer = {id: bool(golds) for id, golds in answers.items()}
    [result] = normeval.evaluate(predictions, answers, na_probs=probabilities, na_threshold=0.6)
    for position, metric in enumerate(["exact_match", "f1"]):
        raw = {id: official_scores(predictions[id], answers[id])[position] for id in ids}
        declined = official.apply_no_ans_threshold(raw, probabilities, has_answer, 0.6)
        assert result.percent(metric) == pytest.approx(100 * sum(declined.values()) / len(ids))
        best = official.find_best_thresh(predictions, raw, probabilities, has_answer)
        assert result.best_thresholds[metric] == best


@pytest.mark.parametrize(
    ("predictions", "gold", "raw", "squad", "tolerance"),
    [
        (
            "squad/v1-bert.json",
            "dev-v1.1.json",
            (83.1977, 91.4066),
            (86.20624408703878, 92.19557978351129),
            1e-9,
        ),
        ("squad/v1-logistic.json", "dev-v1.1.json", None, (40.1419, 50.9815), 5e-5),
        (
            "squad/v2-bert.json",
            "dev-v2.0.json",
            (77.2846, 81.4034),
            (78.74168280973637, 81.77528052374727),
            1e-9,
        ),
        ("squad/v2-bidaf.json", "dev-v2.0.json", None, (65.70369746483618, 67.8764892145134), 1e-9),
        ("nq/NQ_DPR.jsonl", None, (8.4765, 16.0017), (40.9141, 47.7848), 5e-5),
        ("nq/NQ_EMDR2.jsonl", None, (11.8837, 20.7465), (51.4681, 59.4598), 5e-5),
        (
            "nq/NQ_FiD-KD.jsonl",
            None,
            (47.1191, 56.1458),
            (49.529085872576175, 57.36952229057496),
            1e-9,
        ),
        ("nq/NQ_R2D2.jsonl", None, (50.0831, 57.9213), (52.3546, 59.0349), 5e-5),
    ],
)
def test_totals_on_real_systems(data, predictions, gold, raw, squad, tolerance):
    [result] = normeval.evaluate(normeval.read(data / predictions, gold and data / "squad" / gold))
    assert (result.exact_match, result.f1) == pytest.approx(squad, abs=tolerance)
    if raw:
        assert (result.baseline.exact_match, result.baseline.f1) == pytest.approx(raw, abs=5e-5)


def test_every_real_row_bit_for_bit(data, tmp_path):
    dataset = normeval.read(data / "squad/v2-bert.json", data / "squad/dev-v2.0.json")
    normeval.evaluate(dataset, per_example=tmp_path / "rows.jsonl")
    rows = list(map(json.loads, (tmp_path / "rows.jsonl").read_text().splitlines()))
    assert len(rows) == 11873
    for row in rows:
        assert (row["exact_match"], row["f1"]) == official_scores(row["prediction"], row["answers"])


@pytest.mark.parametrize(
    ("threshold", "expected"),
    [
        (
            None,
            {
                "HasAns_exact": 74.10593792172739,
                "HasAns_f1": 80.18183293833516,
                "HasAns_total": 5928,
                "NoAns_exact": 83.36417157275021,
                "NoAns_f1": 83.36417157275021,
                "NoAns_total": 5945,
            },
        ),
        (
            0.6,
            {
                "exact": 76.87189421376232,
                "f1": 79.73193136341,
                "HasAns_exact": 69.31511470985156,
                "NoAns_exact": 84.40706476030277,
                "best_exact": 78.74168280973637,
                "best_f1": 81.77528052374701,
                "best_exact_thresh": 0.96,
                "best_f1_thresh": 0.96,
            },
        ),
    ],
)
def test_squad_format_has_the_official_figures(cli, data, threshold, expected):
    squad = data / "squad"
    options = ["--na-probs", squad / "v2-bert-na-probs.json", "--na-threshold", threshold]
    run = cli(
        "score",
        squad / "v2-bert.json",
        "--gold",
        squad / "dev-v2.0.json",
        "--format",
        "squad",
        *(options if threshold else []),
    )
    printed = json.loads(run.stdout)
    assert {key: printed[key] for key in expected} == pytest.approx(expected, abs=1e-9)
