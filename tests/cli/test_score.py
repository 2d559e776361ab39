import csv
import io
import json
import os
import signal
import subprocess
import sys
import time

import pytest

ROWS = [
    {"id": "same", "question": "Where?", "prediction": "Oslo", "answers": ["Oslo"]},
    {"id": "case", "prediction": "the oslo.", "answers": ["Oslo"]},
    {"id": "hyphen", "prediction": "well known", "answers": ["well-known"]},
    {"id": "none", "prediction": "", "answers": []},
]
COMMAND = [sys.executable, "-m", "normeval"]


@pytest.fixture
def run(tmp_path):
    path = tmp_path / "run.jsonl"
    path.write_text("".join(json.dumps(row) + "\n" for row in ROWS))
    return path


def test_json_keeps_the_order_of_the_arguments(cli, run):
    done = cli(
        "score",
        run,
        run,
        "--name",
        "b",
        "--name",
        "a",
        "-p",
        "squad-spaced",
        "-p",
        "raw",
        "--format",
        "json",
    )
    results = json.loads(done.stdout)["results"]
    assert [
        (r["system"], r["policy"], r["exact_match"], r["delta"]["exact_match"]) for r in results
    ] == [
        ("b", "squad-spaced", 100, 50),
        ("b", "raw", 50, 0),
        ("a", "squad-spaced", 100, 50),
        ("a", "raw", 50, 0),
    ]


@pytest.mark.parametrize(
    ("options", "delta"),
    [
        (["--no-baseline"], None),
        (
            ["--baseline", "squad-spaced"],
            {"baseline": "squad-spaced", "exact_match": -25, "f1": -25},
        ),
    ],
)
def test_baselines(cli, run, options, delta):
    assert (
        json.loads(cli("score", run, "--format", "json", *options).stdout)["results"][0]["delta"]
        == delta
    )


def test_csv_has_a_row_a_result(cli, run):
    [row] = csv.DictReader(io.StringIO(cli("score", run, "--format", "csv", "--ci").stdout))
    assert (row["system"], row["f1"], row["delta_f1"], row["no_answer_total"]) == (
        "run",
        "75.0",
        "25.0",
        "1",
    )
    assert float(row["ci_f1_low"]) < 75 < float(row["ci_f1_high"])


def test_the_real_table_fits_80_columns(cli, data):
    policies = [f"-psquad-{name}" for name in ("official", "nfkc", "cased", "spaced")]
    table = cli(
        "score", data / "squad/v2-bert.json", "--gold", data / "squad/dev-v2.0.json", *policies
    ).stdout
    assert max(map(len, table.splitlines())) <= 80
    assert "squad-official 78.74 81.78 +1.46 +0.37 74.11 80.18 83.36 83.36" in " ".join(
        table.split()
    )
    assert table.count("|sha:") == 4


@pytest.mark.parametrize(
    ("options", "ids"),
    [
        ([], ["same", "case", "hyphen", "none"]),
        (["--changed-only"], ["case"]),
        (
            ["--changed-only", "--no-baseline", "-p", "squad-official", "-p", "squad-spaced"],
            ["hyphen"] * 2,
        ),
    ],
)
def test_per_example(cli, run, tmp_path, options, ids):
    cli("score", run, "--per-example", tmp_path / "out.jsonl", *options)
    assert [
        json.loads(line)["id"] for line in (tmp_path / "out.jsonl").read_text().splitlines()
    ] == ids


@pytest.mark.parametrize(
    ("gates", "status"),
    [
        (["f1=75"], 0),
        (["f1=75.01"], 1),
        (["EM=80", "em=1"], 1),
        (["f1=nan"], 2),
        (["f2=1"], 2),
        (["f1"], 2),
    ],
)
def test_fail_under(cli, run, gates, status):
    done = cli(
        "score",
        run,
        "-p",
        "squad-spaced",
        "-p",
        "squad-official",
        *(f"--fail-under={gate}" for gate in gates),
    )
    assert (done.exit_code, "75.00" in done.stdout) == (status, status != 2)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        (["-p", "squad-oficial"], "Did you mean 'squad-official'?"),
        (["-p", "absent.yaml"], "no policy file absent.yaml"),
        (["-p", "raw", "-p", "helm", "--format", "squad"], "one system under one policy"),
        (["--baseline", "raw", "--no-baseline"], "Keep one"),
        (["--per-example", "absent/out.jsonl"], "cannot be written"),
        (["--per-example", "."], "cannot be written"),
        (["--per-example", "run.jsonl"], "one of the inputs"),
        (["--per-example", "link.jsonl"], "one of the inputs"),
        (["-p", "child.yaml", "--per-example", "child.yaml"], "one of the inputs"),
        (["-p", "child.yaml", "--per-example", "terms.csv"], "one of the inputs"),
        (["-p", "child.yaml", "--per-example", "parent.yaml"], "one of the inputs"),
    ],
)
def test_bad_usage(cli, run, monkeypatch, options, message):
    monkeypatch.chdir(run.parent)
    os.link(run, "link.jsonl")
    (run.parent / "parent.yaml").write_text("steps: [aliases: {file: terms.csv}]")
    (run.parent / "terms.csv").write_text("New York,NYC")
    (run.parent / "child.yaml").write_text("extends: parent.yaml")
    before = {path: path.read_bytes() for path in run.parent.iterdir()}
    done = cli("score", run, *options)
    assert (done.exit_code, done.stdout) == (2, "")
    assert message in done.stderr
    assert {path: path.read_bytes() for path in run.parent.iterdir()} == before


def test_a_late_error_leaves_the_old_output_in_place(cli, run, tmp_path):
    good = '{"prediction": "x", "answers": ["x"]}\n'
    run.write_text(good * 50_000 + good[:20])
    output = tmp_path / "out.jsonl"
    output.write_text("old")
    assert cli("score", run, "--per-example", output).exit_code == 2
    assert (output.read_text(), len(list(tmp_path.iterdir()))) == ("old", 2)


@pytest.mark.skipif(os.name != "posix", reason="needs POSIX signals")
@pytest.mark.parametrize(
    ("jobs", "signal_name", "status"), [(1, "SIGINT", 130), (2, "SIGINT", 130), (2, "SIGTERM", 143)]
)
def test_an_interruption_leaves_no_traceback_and_no_file(run, tmp_path, jobs, signal_name, status):
    run.write_text('{"prediction": "x", "answers": ["x"]}\n' * 500_000)
    arguments = ["score", run, f"--jobs={jobs}", "--per-example", tmp_path / "out.jsonl"]
    with subprocess.Popen(
        [*COMMAND, *arguments],
        stderr=subprocess.PIPE,
        start_new_session=True,
        # A test run in the background inherits an ignored SIGINT.
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as process:
        while process.poll() is None and not any(p.stat().st_size for p in tmp_path.glob(".*")):
            time.sleep(0.01)
        os.killpg(process.pid, getattr(signal, signal_name))
        assert b"Traceback" not in process.stderr.read()
    assert (process.returncode, list(tmp_path.iterdir())) == (status, [run])


def test_a_closed_pipe_is_quiet(run):
    reader, writer = os.pipe()
    os.close(reader)
    done = subprocess.run(
        [*COMMAND, "score", run], stdout=writer, stderr=subprocess.PIPE, text=True
    )
    os.close(writer)
    assert done.returncode == 141
    assert all(line.startswith("note:") for line in done.stderr.splitlines())


@pytest.mark.parametrize(
    ("arguments", "unwanted"),
    [
        (["--version"], {"pydantic", "yaml"}),
        (["score", "run.jsonl"], {"numpy", "regex", "babel", "rich", "jinja2"}),
    ],
)
def test_start_up_imports_nothing_it_does_not_need(run, arguments, unwanted):
    command = [sys.executable, "-X", "importtime", *COMMAND[1:], *arguments]
    log = subprocess.run(command, cwd=run.parent, capture_output=True, text=True, check=True).stderr
    imported = {line.rpartition("|")[2].strip().partition(".")[0] for line in log.splitlines()}
    assert "typer" in imported
    assert not imported & unwanted


@pytest.mark.parametrize("stream", ["stdin", "stdout"])
def test_a_redirected_file_is_not_overwritten(run, tmp_path, stream):
    other = tmp_path / "other.jsonl"
    other.write_bytes(run.read_bytes())
    with other.open("r+") as file:
        arguments = ["score", "-" if stream == "stdin" else run, "--per-example", other]
        done = subprocess.run([*COMMAND, *arguments], **{stream: file})
    assert (done.returncode, other.read_bytes()) == (2, run.read_bytes())
