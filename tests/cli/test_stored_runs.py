"""A stored result knows how it was made, and no gate passes on scores that are not alike."""

import json
import os
import shlex
import subprocess
import sys
from pathlib import Path

import pytest

import normeval

GATE = ("--fail-on-drop", "em=1")
LOOSE = "steps: [regex_replace: {pattern: '.+', replacement: x}]"


@pytest.fixture(autouse=True)
def runs(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    write("good.jsonl", [f"city {n}" for n in range(10)])
    write("broken.jsonl", ["wrong"] * 10)
    Path("team.yaml").write_text("extends: squad-official")


def write(name, predictions, golds=None, ids=True, order=range(10)):
    rows = []
    for n in order:
        gold = [f"city {n}"] if golds is None else golds[n]
        row = {"question": f"Which is {n}?", "prediction": predictions[n], "answers": gold}
        rows.append({"id": f"q{n}", **row} if ids else row)
    Path(name).parent.mkdir(exist_ok=True)
    Path(name).write_text("".join(json.dumps(row) + "\n" for row in rows))


def records(name):
    return list(map(json.loads, Path(name).read_text().splitlines()))


def as_of_0_2(name):
    newer = ("signature", "study", "numbered", "majority")
    kept = ({key: own[key] for key in own if key not in newer} for own in records(name))
    Path(name).write_text("".join(json.dumps(record) + "\n" for record in kept))


def test_records_have_the_signature_of_their_result():
    report = normeval.evaluate(normeval.read("good.jsonl"), no_answer="x", per_example="r.jsonl")
    assert {own["signature"] for own in records("r.jsonl")} == {report.results[0].signature}
    [change] = normeval.compare("r.jsonl", "r.jsonl")
    assert change.signatures == (report.results[0].signature,) * 2


@pytest.mark.parametrize("is_old", [False, True])
@pytest.mark.parametrize("stored", ["old.jsonl", "old.csv"])
def test_a_loosened_policy_passes_no_gate(cli, stored, is_old):
    stored = "old.jsonl" if is_old else stored
    cli("score", "good.jsonl", "-p", "team.yaml", "--per-example", stored)
    if is_old:
        as_of_0_2(stored)
    Path("team.yaml").write_text(LOOSE)
    cli("score", "broken.jsonl", "-p", "team.yaml", "--per-example", "new.jsonl")
    for new, more in [("new.jsonl", []), ("broken.jsonl", ["-p", "team.yaml"])]:
        done = cli("compare", stored, new, *more, *GATE)
        assert (done.exit_code, done.stdout) == (2, "")
        assert "team" in done.stderr


def abstaining():
    golds = [[] if n < 8 else [f"city {n}"] for n in range(10)]
    write("good.jsonl", ["unanswerable"] * 8 + ["city 8", "city 9"], golds)
    write("guesses.jsonl", [f"city {n}" for n in range(10)], golds)


def test_abstentions_are_taken_from_the_stored_run(cli):
    abstaining()
    cli("score", "good.jsonl", "--no-answer", "unanswerable", "--per-example", "old.csv")
    change = normeval.compare("old.csv", "guesses.jsonl").results[0].metrics["exact_match"]
    assert (change.old, change.new) == (100, 20)
    cli("score", "guesses.jsonl", "--per-example", "new.jsonl")
    done = cli("compare", "old.csv", "new.jsonl")
    assert (done.exit_code, "no-answer unanswerable against none" in done.stderr) == (2, True)


def test_an_old_file_that_does_not_give_its_own_scores_stops(cli):
    abstaining()
    cli("score", "good.jsonl", "--no-answer", "unanswerable", "--per-example", "old.jsonl")
    as_of_0_2("old.jsonl")
    done = cli("compare", "old.jsonl", "guesses.jsonl", *GATE)
    assert (done.exit_code, "does not give its stored scores" in done.stderr) == (2, True)
    again = cli("compare", "old.jsonl", "guesses.jsonl", "--no-answer", "unanswerable", *GATE)
    assert (again.exit_code, "fell by 80" in again.stderr) == (1, True)


def test_the_other_runs_gold_file_spares_an_old_file_no_check(cli):
    abstaining()
    cli("score", "good.jsonl", "--no-answer", "unanswerable", "--per-example", "old.jsonl")
    as_of_0_2("old.jsonl")
    done = cli("compare", "old.jsonl", "guesses.jsonl", "--gold", "good.jsonl", *GATE)
    assert (done.exit_code, "does not give its stored scores" in done.stderr) == (2, True)


def test_abstentions_spare_an_old_file_no_check_of_its_policy(cli):
    cli("score", "good.jsonl", "-p", "team.yaml", "--per-example", "old.jsonl")
    as_of_0_2("old.jsonl")
    Path("team.yaml").write_text(LOOSE)
    done = cli("compare", "old.jsonl", "broken.jsonl", "-p", "team.yaml", "--no-answer", "?", *GATE)
    assert (done.exit_code, "does not give its stored golds" in done.stderr) == (2, True)


@pytest.mark.parametrize("stored", ["old.jsonl", "old.csv"])
def test_a_file_through_a_pipe_keeps_its_settings(cli, stored):
    abstaining()
    cli("score", "good.jsonl", "--no-answer", "unanswerable", "--per-example", stored)
    done = cli("compare", "-", "guesses.jsonl", *GATE, stdin=Path(stored).read_bytes())
    assert (done.exit_code, "fell by 80" in done.stderr) == (1, True)


def test_a_looser_policy_of_another_name_passes_no_gate(cli):
    Path("loose.yaml").write_text(LOOSE)
    cli("score", "good.jsonl", "-p", "team.yaml", "--per-example", "old.jsonl")
    for run, status in (("good.jsonl", 0), ("broken.jsonl", 2)):
        cli("score", run, "-p", "loose.yaml", "--per-example", "new.jsonl")
        assert cli("compare", "old.jsonl", "new.jsonl", *GATE).exit_code == status
    assert cli("compare", "old.jsonl", "new.jsonl").exit_code == 0
    assert cli("compare", "old.jsonl", "new.jsonl", "-p", "team.yaml", *GATE).exit_code == 1


def test_the_command_in_a_refusal_writes_a_file_that_compares(cli):
    golds = [[]] * 10
    write("good.jsonl", [["no idea"] * 2] * 10, golds)
    write("guesses.jsonl", [["Oslo"] * 2] * 10, golds)
    options = ["-p", "open-domain", "--no-answer", "no idea", "--samples"]
    cli("score", "good.jsonl", *options, "--per-example", "rows.jsonl")
    Path("old.jsonl").write_text(Path("rows.jsonl").read_text().replace("sha:", "sha:0"))
    refusal = cli("compare", "old.jsonl", "guesses.jsonl", "--samples").stderr
    assert cli(*shlex.split(refusal.rpartition("again: normeval")[2])).exit_code == 0
    done = cli("compare", "NEW.jsonl", "guesses.jsonl", "--samples", *GATE)
    assert "under open-domain: exact_match fell by 100" in done.stderr


def test_stored_samples_compare_after_read(cli):
    write("good.jsonl", [[f"city {n}", "wrong"] for n in range(10)])
    cli("score", "good.jsonl", "--samples", "--per-example", "old.jsonl")
    [change] = normeval.compare(normeval.read("old.jsonl"), normeval.read("old.jsonl"))
    assert (change.total, change.metrics["f1"].old) == (10, 50)


def test_a_stored_study_takes_the_official_policies_of_the_other_run(cli):
    for dataset in ("nq", "triviaqa"):
        write(f"before/{dataset}.jsonl", [f"city {n}" for n in range(10)])
        write(f"after/{dataset}.jsonl", ["wrong"] * 10)
    cli("score", "before/{dataset}.jsonl", "-p", "official", "--per-example", "old.jsonl")
    comparison = normeval.compare("old.jsonl", "after/{dataset}.jsonl", "official")
    assert [(own.policy, own.metrics["f1"].difference) for own in comparison] == [
        ("nq-open", -100),
        ("triviaqa", -100),
    ]
    assert "Leave out -p" in cli("compare", "old.jsonl", "old.jsonl", "-p", "official").stderr


def test_a_pattern_of_per_example_files_is_not_taken_for_predictions(cli):
    Path("rows").mkdir()
    for dataset in ("a", "b"):
        cli("score", "good.jsonl", "-p", "team.yaml", "--per-example", f"rows/{dataset}.jsonl")
    done = cli("compare", "rows/{dataset}.jsonl", "rows/{dataset}.jsonl", *GATE)
    assert (done.exit_code, "one of several" in done.stderr) == (2, True)


def test_one_system_of_a_stored_file_is_picked_beside_predictions(cli):
    cli("score", "broken.jsonl", "good.jsonl", "--per-example", "old.csv")
    assert "--rows, given twice" in cli("compare", "old.csv", "broken.jsonl").stderr
    rows = ["--rows", "[?system=='good']", "--rows", "@"]
    assert "fell by 100" in cli("compare", "old.csv", "broken.jsonl", *rows, *GATE).stderr


def test_a_stored_file_that_a_spreadsheet_saved_takes_the_encoding(cli):
    write("good.jsonl", ["Zürich"] * 10, [["Zürich"]] * 10)
    cli("score", "good.jsonl", "--per-example", "old.csv")
    Path("old.csv").write_text(Path("old.csv").read_text("utf-8-sig"), "cp1252")
    [change] = normeval.compare("old.csv", "good.jsonl", encoding="cp1252")
    assert change.metrics["f1"].old == 100


def test_an_old_file_beside_a_signed_one_must_give_its_own_scores(cli):
    write("good.jsonl", [f"Answer: city {n}" for n in range(10)])
    cli("score", "good.jsonl", "-p", "llm", "--per-example", "old.jsonl")
    cli("score", "broken.jsonl", "-p", "llm", "--per-example", "new.jsonl")
    as_of_0_2("old.jsonl")
    comparison = normeval.compare("old.jsonl", "new.jsonl")
    assert comparison.results[0].metrics["f1"].difference == -100
    assert "no-signature" not in [own.code for own in comparison.warnings]
    # As if an earlier llm had made the same of the golds, but found no answers.
    text = Path("old.jsonl").read_text()
    Path("old.jsonl").write_text(text.replace('"exact_match": 1.0', '"exact_match": 0.0'))
    done = cli("compare", "old.jsonl", "new.jsonl", *GATE)
    assert (done.exit_code, "does not give its stored scores" in done.stderr) == (2, True)


def test_a_threshold_is_not_lost():
    options = {"na_probs": {f"q{n}": n / 10 for n in range(10)}, "na_threshold": 0.5}
    for name in ("good", "broken"):
        normeval.evaluate(normeval.read(f"{name}.jsonl"), per_example=f"{name}.csv", **options)
    assert normeval.compare("good.csv", "broken.csv").results[0].metrics["f1"].old == 60
    with pytest.raises(normeval.InputError, match="no-answer probabilities"):
        normeval.compare("good.csv", "broken.jsonl")


@pytest.mark.parametrize("more", [[], ["-p", "financial"]])
def test_a_users_namesake_is_not_swapped_for_ours(cli, more):
    Path("financial.yaml").write_text("extends: raw")
    cli("score", "good.jsonl", "-p", "financial.yaml", "--per-example", "old.jsonl")
    assert cli("compare", "old.jsonl", "broken.jsonl", *more).exit_code == 2
    assert cli("compare", "old.jsonl", "broken.jsonl", "-p", "financial.yaml", *GATE).exit_code == 1


def test_other_library_versions_are_only_remarked(cli):
    cli("score", "good.jsonl", "--per-example", "new.jsonl")
    Path("old.jsonl").write_text(Path("new.jsonl").read_text().replace("unicode:", "unicode:0"))
    assert [own.code for own in normeval.compare("old.jsonl", "new.jsonl").warnings] == [
        "other-versions"
    ]


@pytest.mark.parametrize("is_old", [False, True])
def test_a_study_comes_back_as_a_study(cli, is_old):
    for run, small in (("before", "city 9"), ("after", "wrong")):
        write(f"{run}/large.jsonl", [f"city {n}" for n in range(10)], order=range(9))
        write(f"{run}/small.jsonl", [small] * 10, order=[9])
        cli("score", run + "/{dataset}.jsonl", "--name", "model", "--per-example", f"{run}.jsonl")
        if is_old:
            as_of_0_2(f"{run}.jsonl")
    for new in ("after.jsonl", "after/{dataset}.jsonl"):
        comparison = normeval.compare("before.jsonl", new)
        changes = (*comparison.results, *comparison.averages)
        assert {own.dataset: own.metrics["f1"].difference for own in changes} == {
            "large": 0,
            "small": -100,
            None: -50,
        }
    done = cli("compare", "before.jsonl", "after.jsonl", "--fail-on-drop", "f1=20")
    assert (done.exit_code, "on average" in done.stderr) == (1, True)


@pytest.mark.parametrize("is_old", [False, True])
def test_a_run_without_ids_pairs_by_its_questions(cli, is_old):
    answers = [f"city {n}" if n % 2 else "wrong" for n in range(10)]
    write("first.jsonl", answers, ids=False)
    write("second.jsonl", answers, ids=False, order=range(9, -1, -1))
    for name in ("first", "second"):
        cli("score", f"{name}.jsonl", "--per-example", f"{name}-rows.jsonl")
        if is_old:
            as_of_0_2(f"{name}-rows.jsonl")
    for new in ("second.jsonl", "second-rows.jsonl"):
        [change] = normeval.compare("first-rows.jsonl", new)
        assert (change.total, change.fixed, change.broken) == (10, [], [])


@pytest.mark.parametrize(("gate", "status"), [("majority", 1), ("pass@1", 1), ("pass@3", 0)])
def test_gates_take_the_figures_of_samples(cli, gate, status):
    write("old.jsonl", [[f"city {n}"] * 3 for n in range(10)])
    write("new.jsonl", [[f"city {n}", "wrong", "wrong"] for n in range(10)])
    for name in ("old", "new"):
        done = cli("score", f"{name}.jsonl", "--samples", "--per-example", f"{name}.csv")
    done = cli("score", "new.jsonl", "--samples", "--fail-under", f"{gate}=50")
    assert done.exit_code == status
    for files in (["old.csv", "new.csv"], ["old.jsonl", "new.jsonl", "--samples"]):
        assert cli("compare", *files, "--fail-on-drop", f"{gate}=10").exit_code == status


@pytest.mark.parametrize("more", [["--fail-under", "majority=1"], ["--fail-under", "pass@2=1"]])
def test_a_gate_that_cannot_be_measured_is_an_error(cli, more):
    assert cli("score", "good.jsonl", *more).exit_code == 2


@pytest.mark.parametrize("name", ["rows.xlsx", "rows.parquet", "rows.tsv", "rows.jsonl.gz"])
def test_an_output_name_of_another_format_is_refused(cli, name):
    done = cli("score", "good.jsonl", "--per-example", name)
    assert (done.exit_code, Path(name).exists()) == (2, False)


@pytest.mark.skipif(sys.platform == "win32", reason="It has no pseudo-terminals.")
def test_csv_on_a_terminal_escapes_control_characters(cli):
    arguments = ["score", "good.jsonl", "--name", "a\x1b[2J\u202eb", "--format", "csv"]
    screen, terminal = os.openpty()
    with os.fdopen(screen, "rb", buffering=0) as shown, os.fdopen(terminal, "wb") as stdout:
        subprocess.run([sys.executable, "-m", "normeval", *arguments], stdout=stdout, check=True)
        text = shown.read(4096).decode()
    assert (r"a\x1b[2J\u202eb" in text, "\x1b" in text) == (True, False)
    assert "a\x1b[2J\u202eb" in cli(*arguments).stdout


def test_warnings_are_raised_in_python_and_printed_once_by_the_command(cli, recwarn):
    with pytest.warns(normeval.NormevalWarning, match="missing") as raised:
        report = normeval.evaluate({"a": "x"}, {"a": "x", "b": "y"})
    assert [(str(own.message), own.filename) for own in raised] == [(*report.warnings, __file__)]
    write("some.jsonl", ["x"] * 10, order=range(5))
    assert cli("score", "some.jsonl", "--gold", "good.jsonl").stderr.count("missing") == 1
    assert not [own for own in recwarn if own.category is normeval.NormevalWarning]
