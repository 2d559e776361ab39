"""Systems by data sets."""

import json
import re
import shutil
import subprocess
from pathlib import Path

import pytest

import normeval

PATTERN = "pred/{system}/{dataset}.jsonl"
SIZES = {"big": 40, "small": 4}
RIGHT = {"a_1": {"big": 36, "small": 1}, "b": {"big": 12, "small": 4}, "c": {"big": 35}}


def write(path, records):
    Path(path).parent.mkdir(parents=True, exist_ok=True)
    Path(path).write_text("\n".join(map(json.dumps, records)))


def write_study(pattern, with_golds=True):
    for system, scores in RIGHT.items():
        for dataset, right in scores.items():
            rows = (
                {"id": n, "prediction": f"The {n}." if n < right else "no"}
                | ({"answers": [str(n)]} if with_golds else {})
                for n in range(SIZES[dataset])
            )
            write(pattern.format(system=system, dataset=dataset), rows)


@pytest.fixture(autouse=True)
def study(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    write_study(PATTERN)


def averages(data):
    return {entry["system"]: entry["exact_match"] for entry in data["averages"]}


def test_the_average_is_over_data_sets_and_needs_them_all(cli):
    done = cli("score", PATTERN, "--format", "json")
    data = json.loads(done.stdout)
    assert averages(data) == {"a_1": 57.5, "b": 65}
    assert data["averages"][0]["delta"]["exact_match"] == 57.5
    assert "c has no file for small" in done.stderr
    assert "different golds" not in done.stderr
    ranks = {(r["system"], r["dataset"]): r["rank"]["f1"] for r in data["results"]}
    assert [ranks["b", "big"], ranks["b", "small"]] == [3, 1]
    assert data["ranks"]["f1"]["squad-official"] == {"a_1": 2, "b": 1}


def test_the_library():
    report = normeval.evaluate(normeval.read(PATTERN, datasets="big"))
    assert report["b", "big", "squad-official"].exact_match == 30
    assert [(a.system, a.exact_match) for a in report.averages] == [
        ("a_1", 90),
        ("b", 30),
        ("c", 87.5),
    ]


def test_golds_of_their_own_settle_an_ambiguous_name(cli):
    pattern = "flat/{system}_{dataset}.jsonl"
    write_study(pattern, with_golds=False)
    for dataset, size in SIZES.items():
        write(f"gold/{dataset}.jsonl", ({"id": n, "answers": [str(n)]} for n in range(size)))
    done = cli("score", pattern, "--gold", "gold/{dataset}.jsonl", "--format", "json")
    assert averages(json.loads(done.stdout)) == {"a_1": 57.5, "b": 65}
    assert "in several ways" in cli("score", pattern).stderr
    Path("gold/small.jsonl").unlink()
    done = cli("score", PATTERN, "--gold", "gold/{dataset}.jsonl")
    assert "There is no gold/small.jsonl" in done.stderr


def test_patterns_without_one_of_the_names():
    assert normeval.read(["pred/a_1/{dataset}.jsonl", "pred/b/{dataset}.*"]).systems == ["a_1", "b"]
    data = normeval.evaluate(normeval.read("pred/{system}/big.jsonl")).to_dict()
    assert [result["system"] for result in data["results"]] == ["a_1", "b", "c"]
    assert "averages" not in data


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["pred/{model}/{dataset}.jsonl"], "not {model}"),
        (["pred/{system}/{dataset}.csv"], "No file fits"),
        ([PATTERN, "--dataset", "smal"], "Did you mean 'small'"),
        (["pred/b/big.jsonl", "--dataset", "big"], "does not say which data set"),
        (["pred/*/{dataset}.jsonl"], "both stand for"),
        ([PATTERN, "--name", "x"], "none where {system} names them"),
        ([PATTERN, "--fail-under", "f1=26"], "a_1 on small under squad-official"),
    ],
)
def test_mistakes(cli, arguments, message):
    done = cli("score", *arguments)
    assert done.exit_code
    assert message in done.stderr


def test_the_best_is_bold_and_only_significant_gaps_are_marked():
    report = normeval.evaluate(normeval.read(PATTERN), ci=True)
    lines = re.sub(r" \[.*?\]", "", report.render("markdown")).splitlines()
    cells = {row[1]: row[2:] for row in ([c.strip() for c in n.split("|")] for n in lines[4:7])}
    assert [cells[system][0] for system in RIGHT] == ["**90.00**", "30.00†", "87.50"]
    assert [cells[system][2] for system in RIGHT] == ["25.00", "**100.00**", "-"]
    tests = report.to_dict()["paired_tests"]
    [overall] = [
        test
        for test in tests
        if (test["dataset"], test["metric"], test["systems"]) == (None, "f1", ["a_1", "b"])
    ]
    assert overall["difference"] == 7.5


@pytest.mark.skipif(not shutil.which("pdflatex"), reason="pdflatex is not installed")
def test_the_latex_compiles():
    table = normeval.evaluate(normeval.read(PATTERN), policies=["raw", "llm"], ci=True)
    preamble = "\\documentclass{article}\\usepackage{booktabs}\\begin{document}"
    Path("paper.tex").write_text(f"{preamble}\n{table.render('latex')}\n\\end{{document}}")
    assert r"\textbf{90.00}" in table.render("latex")
    command = ["pdflatex", "-halt-on-error", "-interaction=nonstopmode", "paper.tex"]
    assert subprocess.run(command, capture_output=True).returncode == 0


def test_per_example_records_name_their_data_set():
    normeval.evaluate(normeval.read(PATTERN), per_example="rows.jsonl")
    records = list(map(json.loads, Path("rows.jsonl").read_text().splitlines()))
    assert sum(record["dataset"] == "small" for record in records) == 8


def test_official_gives_each_file_its_benchmarks_policy(cli):
    row = {"pred": "Oslo\nQuestion: next", "answers": ["Oslo"], "all_classes": None, "length": 9}
    for task in ("hotpotqa", "triviaqa", "trec"):
        write(f"long/m/{task}.jsonl", [row])
    arguments = ["score", "long/{system}/{dataset}.jsonl", "-p", "official", "--format", "json"]
    refused = cli(*arguments)
    assert refused.exit_code == 2
    assert "trec" in refused.stderr
    done = cli(*arguments, "--dataset", "hotpotqa", "--dataset", "triviaqa")
    data = json.loads(done.stdout)
    scores = [(result["policy"], result["f1"]) for result in data["results"]]
    assert scores == [("longbench", 50), ("longbench-triviaqa", 100)]
    assert [(entry["policy"], entry["f1"]) for entry in data["averages"]] == [("official", 75)]
    assert "triviaqa takes longbench-triviaqa" in done.stderr
