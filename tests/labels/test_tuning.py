import json
from contextlib import suppress
from pathlib import Path

import pytest

import normeval
from normeval.labels.tuning.contest import Contest
from normeval.labels.tuning.moves import moves_from
from normeval.labels.tuning.rows import LabelledRow
from normeval.policy.loader import child_of
from normeval.scoring.batch import Example
from normeval.scoring.scorer import Scorer

pytestmark = pytest.mark.filterwarnings("ignore::normeval.NormevalWarning")


def tuned(rows, policy, path):
    predictions, golds, labels = map(list, zip(*rows, strict=True))
    found = normeval.calibrate(predictions, golds, labels, policy, tune=path).tuning
    assert normeval.calibrate(predictions, golds, labels, path).results[0].accuracy == 100
    return found


def test_a_single_step_is_tried(tmp_path):
    rows = [(f"<think>x{n + 1}</think>x{n}", f"x{n + n % 2}", not n % 2) for n in range(60)]
    path = tmp_path / "tuned.yaml"
    assert tuned(rows, "squad-official", path).changes == {"extract": ["remove_reasoning"]}
    tuned(rows, "squad-official", path)  # It knows the file for its own.


def test_a_function_is_tuned_against_shipped_policies(tmp_path):
    rows = [("The Oslo.", "oslo" if n % 2 else "Lima", bool(n % 2)) for n in range(60)]
    found = tuned(rows, str.lower, tmp_path / "tuned.yaml")
    assert (found.shipped, found.beats_parent) == ("squad-official", True)


CASES = Path(__file__).parents[1] / "cases" / "answers.jsonl"


@pytest.mark.parametrize("label", [True, False])
def test_a_change_wins_a_contest_just_if_it_wins_when_scored_in_full(label):
    llm = normeval.load_policy("llm")
    cases = [json.loads(line) for line in CASES.read_text().splitlines()][::3]
    examples = [Example(str(n), own["prediction"], own["answers"]) for n, own in enumerate(cases)]
    judge = Scorer(llm).judge
    rows = [LabelledRow(own, label, judge(own.prediction, own.answers)) for own in examples]
    contest = Contest(rows, ())
    holder, wins = contest.as_run(llm), 0
    for move in moves_from(llm):
        with suppress(normeval.PolicyError):
            child = child_of(llm, move({}))
            in_full, winner = contest.as_scored(child), contest.challenge(holder, child).winner
            has_won = in_full.score >= holder.score + contest.least_gain
            assert (winner and winner.agrees) == (in_full.agrees if has_won else None), move({})
            wins += has_won
    assert wins > 1
