import json
import re
from pathlib import Path

import pytest

import normeval
from normeval.auditing.findings.codes import CODES

EXAMPLE = Path(__file__).parents[2] / "docs/examples/audit.jsonl"


def write(path, rows):
    lines = (json.dumps({"prediction": p, "answers": golds, "kind": p[:1]}) for p, golds in rows)
    path.write_text("\n".join(lines), "utf-8")
    return path


def test_json_is_the_score_report_with_additions(cli, tmp_path):
    first = write(tmp_path / "a.jsonl", [("oslo", ["Oslo"]), ("8", ["-8"]), ("x", ["y"])])
    second = write(tmp_path / "b.jsonl", [("Oslo", ["Oslo"]), ("9", ["-8"]), ("x", ["y"])])
    options = [first, second, "-p", "raw", "-p", "squad-official", "--ci", "--by", "kind"]
    options += ["--name", "one", "--name", "two", "--no-answer", "x", "--format", "json"]
    audit, score = (json.loads(cli(command, *options).stdout) for command in ("audit", "score"))
    assert audit | {"results": None} == score | {"results": None}
    assert audit["swaps"]
    for audited, scored in zip(audit["results"], score["results"], strict=True):
        assert audited.items() > scored.items()
    assert audit["results"][0]["attribution"] == []
    assert audit["results"][1]["findings"][0] == {
        "code": "sign-lost",
        "scope": "credited",
        "severity": "error",
        "id": "2",
        "question": None,
        "prediction": "8",
        "gold": "-8",
        "step": "remove_punctuation",
        "message": '"-8" loses its minus sign.',
        "cure": "also score with -p squad-numeric or open-domain",
        "metric": "exact_match",
    }
    assert "two leads under raw" in " ".join(cli("audit", *options[:-2]).stdout.split())


def test_rows_with_errors_get_their_no_step_scores_back():
    predictions = ["155 million", "who", "oslo", None]
    audit = normeval.audit(predictions, ["15.5 million", "WHO", "Oslo", "x"])
    result = audit["squad-official"]
    assert (result.exact_match, result.f1) == (75, 75)
    assert (result.without_errors.exact_match, result.without_errors.f1) == (50, 62.5)
    assert (result.credited_rows, result.error_rows, result.warning_rows) == (3, 1, 1)
    assert all(isinstance(finding, normeval.Finding) for finding in result.findings)


@pytest.mark.parametrize(
    ("row", "statuses"),
    [(("8", ["-8"]), [0, 1, 1]), (("who", ["WHO"]), [0, 0, 1]), (("apple", ["Apple"]), [0, 0, 0])],
)
def test_fail_on_gates_by_severity(cli, tmp_path, row, statuses):
    path = write(tmp_path / "run.jsonl", [row])
    gates = [[], ["--fail-on", "error"], ["--fail-on", "warning"]]
    runs = [cli("audit", path, *gate) for gate in gates]
    assert [run.exit_code for run in runs] == statuses
    assert all(run.stdout == runs[0].stdout for run in runs)
    assert ["failed: " in run.stderr for run in runs] == list(map(bool, statuses))


def test_explain_has_the_findings_of_the_audit(cli):
    [result] = normeval.audit(normeval.read(EXAMPLE))
    for example in normeval.read(EXAMPLE):
        explained = normeval.explain(example.prediction, example.answers).findings
        audited = [finding for finding in result.findings if finding.id == example.id]
        assert {(f.code, f.step, f.message) for f in explained} == {
            (f.code, f.step, f.message) for f in audited
        }
    assert "Error decimal-lost (remove_punctuation)" in cli("explain", "15", "1.5").stdout
    [data] = json.loads(cli("explain", "15", "1.5", "--format", "json").stdout)["results"]
    assert data["findings"][0]["code"] == "decimal-lost"


@pytest.mark.parametrize("format", ["table", "markdown"])
def test_every_error_is_shown_in_full_and_every_other_code_is_named(format):
    examples = [code.example for code in CODES.values()]
    predictions = [example.prediction for example in examples]
    golds = [[] if example.gold is None else [example.gold] for example in examples]
    audit = normeval.audit(predictions, golds)
    text, findings = audit.render(format), audit["squad-official"].findings
    errors = [finding for finding in findings if finding.severity == "error"]
    assert len({finding.code for finding in errors}) > 5
    assert all(f"(id {finding.id})" in text for finding in errors)
    assert all(finding.code in text for finding in findings)
    assert format != "table" or max(map(len, text.splitlines())) <= 80


@pytest.mark.parametrize("format", ["table", "markdown"])
def test_a_long_example_is_cut_around_what_the_finding_is_about(format):
    long = "the sum that was agreed in the end, after a great many talks, " * 4
    predictions = [f"{long}155 {long}".upper(), f"{long}8 points", f"{long}Answer: Oslo"]
    audit = normeval.audit(predictions, [f"A {long}15.5 {long}", "-8 points", "Oslo"])
    text = audit.render(format)
    assert all(piece in text for piece in (" 155 ", " 15.5 ", " 8 points"))
    [message] = (
        f.message
        for f in audit.results[0].findings
        if f.code == "gold-value-changed" and f.id == "1"
    )
    assert " 15.5 " in message
    assert " 155 " in message


def steps_shown(rows_by_step, format="table"):
    """Each step gains its own rows, of 1,000."""
    steps = [{"replace_text": {"id": id, "table": {id: "ok"}}} for id in rows_by_step]
    predictions = [id for id, rows in rows_by_step.items() for _ in range(rows)]
    predictions += ["no"] * (1000 - len(predictions))
    text = normeval.audit(predictions, ["ok"] * 1000, {"steps": steps}).render(format)
    return re.findall(r"(?m)^\|? +(\S.*?)[ |]+\+\d", text)


def test_only_small_shares_are_summed_up_as_other_steps():
    large = dict.fromkeys(["s1", "s2", "s3", "s4", "s5", "s6"], 50)
    assert steps_shown(large | {"s7": 20, "s8": 20, "s9": 0}) == [*large, "s7", "s8"]
    small = {"s7": 2, "s8": 1, "s9": 0}
    assert steps_shown(large | small) == [*large, "2 other steps"]
    assert steps_shown(large | small, "markdown") == [*large, "s7", "s8"]
    assert steps_shown(dict.fromkeys(large, 1)) == [*large]


def test_nothing_is_said_of_what_did_not_happen():
    text = normeval.audit(["who"], ["WHO"], ["squad-official", "squad-spaced"]).render()
    assert "1 match: 1 doubtful." in text
    assert not any(piece in text for piece in ("+0.00", "taken back", "remove_articles"))


@pytest.mark.parametrize(
    "arguments",
    [
        ["squad/v2-bert.json", "--gold", "squad/dev-v2.0.json"],
        ["squad/v1-logistic.json", "--gold", "squad/dev-v1.1.json"],
        ["nq/NQ_DPR.jsonl", "-p", "llm"],
        ["nq/NQ_EMDR2.jsonl", "-p", "triviaqa", "--baseline", "squad-official"],
    ],
)
def test_one_real_result_takes_about_a_screen(cli, data, monkeypatch, arguments):
    monkeypatch.chdir(data)
    assert 12 < len(cli("audit", *arguments).stdout.splitlines()) <= 28


def test_the_golds_are_warned_of_once(cli, tmp_path):
    paths = [write(tmp_path / f"{name}.jsonl", [(name, ["-8"])]) for name in "ab"]
    for format in ("table", "markdown", "latex"):
        assert cli("audit", *paths, "--format", format).stdout.count("gold-value-changed") == 1


def test_a_verdict_is_split_by_reason():
    audit = normeval.audit(["Oslo", "It is Oslo", "Not Oslo", None], ["Oslo"] * 4, "llm")
    [result] = audit.to_dict()["results"]
    reasons = {own["reason"]: own["accepted"] for own in result["reasons"]}
    assert reasons == {
        "exact_match": True,
        "threshold_met": True,
        "negated": False,
        "missing": False,
    }
    assert "Accepted: exact_match 1, threshold_met 1." in " ".join(audit.render().split())


def test_the_gap_from_a_baseline_in_json(cli, tmp_path):
    path = write(tmp_path / "run.jsonl", [("x-y", ["x y"]), ("x", ["x"])])
    done = cli("audit", path, "-p", "squad-spaced", "--baseline", "squad-official", "--format=json")
    [result] = json.loads(done.stdout)["results"]
    [share] = result["attribution"]
    assert (share["step"], share["f1"], result["delta"]["f1"]) == ("remove_punctuation", 50, 50)
    assert [row["prediction"] for row in share["examples"]] == ["x-y"]


def test_systems_by_data_sets(cli):
    pattern = EXAMPLE.parent / "study" / "{system}" / "{dataset}.jsonl"
    audit, score = (cli(command, pattern, "--format", "json") for command in ("audit", "score"))
    assert json.loads(audit.stdout)["averages"] == json.loads(score.stdout)["averages"]
    assert "small on rivers under squad-official" in cli("audit", pattern).stdout


def test_answers_stay_text():
    audit = normeval.audit(["\x1b[2J<b>|8"], ["\x1b[2J<b>|-8"])
    assert "sign-lost" in audit.render()
    assert "\x1b" not in audit.render()
    assert "&lt;b&gt;\\|" in audit.render("markdown")
    assert "<b>" not in audit._repr_html_()


def test_workers_change_nothing(tmp_path):
    rows = [
        (f"The {n}5" if n % 50 == 0 else "", [f"{n}.5" if n % 20 == 0 else "x"])
        for n in range(30_000)
    ]
    dataset = normeval.read(write(tmp_path / "run.jsonl", rows))
    assert len(list(dataset.sources[None][0].batches())) > 1
    assert normeval.audit(dataset, jobs=2).to_dict() == normeval.audit(dataset).to_dict()


def test_the_page_never_takes_the_place_of_an_input(cli, tmp_path):
    path = write(tmp_path / "run.jsonl", [("8", ["-8"])])
    before = path.read_bytes()
    assert cli("audit", path, "--html", path).exit_code == 2
    assert cli("audit", path, "--html", tmp_path / "missing/page.html").exit_code == 2
    assert path.read_bytes() == before


def test_bad_names_are_refused():
    audit = normeval.audit(["a"], ["a"])
    with pytest.raises(normeval.InputError, match="Did you mean 'warning'"):
        audit.failures("warn")
    with pytest.raises(normeval.InputError, match="Did you mean 'markdown'"):
        audit.render("markdwn")
