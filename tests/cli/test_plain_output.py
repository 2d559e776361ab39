"""Output for people says only what happened, in rounded figures."""

import json
import re
from pathlib import Path

import pytest

import normeval

EXAMPLES = Path(__file__).parents[2] / "docs" / "examples"
STUDY = "study/{system}/{dataset}.jsonl"


@pytest.mark.parametrize(
    "command",
    [
        "score answers.jsonl -p llm -p financial --no-answer pass --fail-under f1=99",
        "score quiz.jsonl -p llm --by topic --ci --format markdown",
        "score rollouts.jsonl -p llm-reward --samples --fail-under pass@2=99 --format latex",
        f"score {STUDY} -p llm --ci",
        "compare answers-new.jsonl answers.jsonl -p open-domain --fail-on-drop f1=0",
        "explain one,two,three two -p llm",
    ],
)
def test_no_long_figure_and_no_count_of_nothing(cli, monkeypatch, command):
    monkeypatch.chdir(EXAMPLES)
    done = cli(*command.split())
    assert done.exit_code in (0, 1)
    assert done.stdout
    text = " ".join((done.stdout + done.stderr).split())
    assert not re.search(r"\d\.\d{5}", text)
    assert not re.search(r"\b(changed|in|and) 0 |\b0 (fixed|broken|with|unanswerable)", text)


@pytest.mark.parametrize("predictions", ["answers.jsonl", STUDY])
def test_the_baseline_alone_has_no_gains(cli, monkeypatch, predictions):
    monkeypatch.chdir(EXAMPLES)
    assert "Gain" not in cli("score", predictions, "-p", "raw").stdout
    assert "Gain" in cli("score", predictions, "-p", "raw", "-p", "code").stdout


def test_a_wide_table_continues_only_with_the_rows_that_have_figures(cli):
    text = cli("score", EXAMPLES / "quiz.jsonl", "-p", "code", "-p", "list-answers", "--ci").stdout
    assert re.search(r"\ncode +\d", text)
    assert "item_f1" in text
    assert not re.search(r"(?m)^\D+  - *$", text)


def test_compare_names_only_the_kinds_of_change_that_occurred(cli, tmp_path):
    for name, prediction in [("old", "Bergen"), ("new", "Oslo")]:
        row = {"id": 1, "prediction": prediction, "answers": ["Oslo"]}
        (tmp_path / f"{name}.jsonl").write_text(json.dumps(row))
    text = cli("compare", tmp_path / "old.jsonl", tmp_path / "new.jsonl").stdout
    assert "\nBy EM: 1 fixed.\n" in text


@pytest.mark.parametrize(
    ("best", "following", "shown"),
    [
        (1 / 3, 0.9, "0.3334"),
        (-1 / 3, 0.9, "-0.3333"),
        (1 / 3, 0.33334, "0.333334"),
        (0.1, 1, "0.1"),
    ],
)
def test_a_best_threshold_is_short_but_still_gives_its_score(best, following, shown):
    def report(**options):
        rows = {"a": "Oslo", "b": "Lima"}, {"a": ["Oslo"], "b": []}
        return normeval.evaluate(*rows, na_probs={"a": best, "b": following}, **options)

    assert f"100.00  {shown:>9}" in report().render()
    assert report(na_threshold=float(shown)).results[0].percent("f1") == 100
