"""`official` is checked against the scores that a tool left in its log."""

import json

import pytest

import normeval
from normeval.scoring.batch import Batch
from normeval.scoring.results.tool_scores import ToolScores
from normeval.scoring.scorer import Scorer


def log(tmp_path, scores, answers=("Oslo", "Bergen", "oslo.")):
    rows = [
        {
            "doc_id": n,
            "doc": {"question": f"Capital {n}?", "answer": ["Oslo"]},
            "target": ["Oslo"],
            "filtered_resps": [answer],
            "filter": "remove_whitespace",
            "metrics": ["exact_match"],
            "exact_match": score,
        }
        for n, (answer, score) in enumerate(zip(answers, scores, strict=True))
    ]
    path = tmp_path / "samples_nq_open_2026-03-01T12-00-00.jsonl"
    path.write_text("".join(json.dumps(row) + "\n" for row in rows))
    return path


def test_agreement_is_reported_with_its_rows(tmp_path, cli):
    path = log(tmp_path, [1.0, 0.0, 1.0])
    [result] = json.loads(cli("score", path, "-p", "official", "--format", "json").stdout)[
        "results"
    ]
    assert result["checked_rows"] == 3
    assert "on all 3 rows" in " ".join(cli("score", path, "-p", "official").stdout.split())


@pytest.mark.parametrize("command", ["score", "audit"])
def test_one_row_that_disagrees_stops_the_run(tmp_path, cli, command):
    # The totals agree, so only a check of the rows can tell.
    done = cli(command, log(tmp_path, [1.0, 1.0, 0.0]), "-p", "official")
    assert (done.exit_code, done.stdout) == (2, "")
    assert "'Bergen'" in done.stderr
    assert "normeval identify" in done.stderr


def test_a_named_policy_is_not_held_to_the_log(tmp_path):
    [result] = normeval.evaluate(normeval.read(log(tmp_path, [1.0, 1.0, 0.0])))
    assert result.checked_rows == 0


def test_a_runs_own_abstentions_are_left_out_of_the_check(tmp_path):
    dataset = normeval.read(log(tmp_path, [1.0, 0.0, 0.0], ["Oslo", "Bergen", ""]))
    [result] = normeval.evaluate(dataset, policies="official", no_answer="Oslo")
    assert (result.checked_rows, round(result.exact_match)) == (3, 67)


@pytest.mark.parametrize(
    ("stored", "agrees"),
    [
        (["0.67", "1.0"], True),
        (["0.667", "1"], True),
        (["0.6666666865348816", "1.0"], True),
        (["0.67", "1.000"], False),
        (["0.7", "1.0"], False),
        (["1.0", "1.0"], False),
    ],
)
def test_scores_agree_to_the_digits_stored(stored, agrees):
    batch = Batch(["a", "b"], ["Paris, France", "Oslo"], [["Paris"], ["Oslo"]])
    batch.tool_scores = {"f1": stored}
    found = ToolScores.of(batch, Scorer(normeval.load_policy()).score_batch(batch))
    source = type("Source", (), {"name": "log", "needs_proof": True})
    if agrees:
        found.prove(source, "squad-official")
        assert found.checked_rows == 2
    else:
        with pytest.raises(normeval.InputError, match="row 'a'"):
            found.prove(source, "squad-official")
