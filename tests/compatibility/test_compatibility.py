"""What was released keeps working, and what users stored keeps opening."""

import inspect
import json
import shlex
import shutil
from hashlib import sha256
from pathlib import Path

import pytest
import typer

import normeval
from normeval.auditing.findings.codes import CODES
from normeval.cli.app import app
from normeval.readers.layouts.registry import TOOLS
from normeval.verdict.catalogue import GUARDS, TOLERANCES
from normeval.verdict.reasons import REASONS

HERE = Path(__file__).parent
STORED = HERE / "format-1"
# Still format 1, with the keys that 0.2 added.
STORED_BY_0_2 = HERE / "release-0.2"
STORED_BY_0_3 = HERE / "release-0.3"
POLICIES = [STORED / "policy.yaml", "squad-official"]
# Figures of 0.2 whose method was corrected, as CHANGELOG.md says. Their keys stay.
CORRECTED = {"interval", "p_value", "p_holm", "majority", "seed", "resamples"}
# The digests of the stored policies that use a rule which was corrected since.
REVISED = {"sha:e5c66d70": "sha:d27f5ecd", "sha:e3199a93": "sha:98a442ef"}


def pinned(name):
    return set((HERE / name).read_text().splitlines())


def surface():
    """A line for each name that a user's program or policy can depend on."""
    for name in normeval.__all__:
        value = getattr(normeval, name)
        yield f"python {name}"
        if inspect.isfunction(value):
            for position, parameter in enumerate(inspect.signature(value).parameters.values()):
                place = "keyword" if parameter.kind is parameter.KEYWORD_ONLY else position
                yield f"python {name}({parameter.name}) {place}"
    yield from command_lines("normeval", typer.main.get_command(app))
    for kind, listed in (("step", normeval.list_steps()), ("metric", normeval.list_metrics())):
        for name, model in listed.items():
            # Other tests register plugins, whose names have a dot.
            if "." not in name:
                yield from (f"{kind} {name} {option}" for option in model.model_fields)
    yield from (f"finding {code}" for code in CODES)
    yield from (f"reason {code}" for code in REASONS)
    yield from (f"tolerance {name}" for name in TOLERANCES)
    yield from (f"guard {name}" for name in GUARDS)
    yield from (f"layout {name}" for name in TOOLS.all() if "." not in name)
    for name in ("Row", "Score", "Verdict"):
        fields = enumerate(getattr(normeval, name)._fields)
        yield from (f"python {name}.{field} {position}" for position, field in fields)
    for name in normeval.list_policies():
        yield from (f"policy {name} {part.id}" for part in normeval.load_policy(name).components)


def command_lines(path, command):
    yield f"command {path}"
    for parameter in command.params:
        yield from (f"command {path} {flag}" for flag in parameter.opts if flag.startswith("-"))
    for name in command.list_commands(None) if hasattr(command, "commands") else ():
        yield from command_lines(f"{path} {name}", command.get_command(None, name))


def digests():
    for name in normeval.list_policies():
        yield f"{name} {normeval.load_policy(name).digest}"
    # These tables are in no digest, so a change to one must raise its steps' revisions.
    package = Path(normeval.__file__).parent
    patterns = ("steps/data/*", "language/*.yaml", "language/*.json")
    for table in sorted(path for pattern in patterns for path in package.glob(pattern)):
        yield f"data/{table.name} {sha256(table.read_text('utf-8').encode()).hexdigest()[:8]}"


def test_the_public_surface_is_the_pinned_one():
    """A line may be added to the file, but never removed."""
    assert set(surface()) == pinned("surface.txt")


def test_digests_are_the_pinned_ones():
    assert set(digests()) == pinned("digests.txt")


def assert_keeps(current, stored, corrected=()):
    if isinstance(stored, dict):
        for key, value in stored.items():
            if key in corrected:
                assert key in current
            elif key not in ("warnings", "message", "cure"):
                assert_keeps(current[key], value, corrected)
    elif isinstance(stored, list):
        for pair in zip(current, stored, strict=True):
            assert_keeps(*pair, corrected)
    elif str(stored).startswith("normeval:"):  # Only a signature's versions may move.
        name, digest = stored.split("|")[1:3]
        assert current.split("|")[1:3] == [name, REVISED.get(digest, digest)]
    else:
        assert current == stored


def test_a_stored_policy_passes_its_tests():
    check = normeval.check_policy(STORED / "policy.yaml")
    assert (check.tests, check.failures) == (3, ())


@pytest.mark.parametrize(
    ("function", "name"), [("evaluate", "report.json"), ("audit", "audit.json")]
)
def test_reports_keep_their_keys_and_values(function, name):
    outcome = getattr(normeval, function)(normeval.read(STORED / "input.jsonl"), policies=POLICIES)
    assert_keeps(outcome.to_dict(), json.loads((STORED / name).read_text()))


def test_per_example_records_keep_their_keys_and_values(tmp_path):
    written = tmp_path / "rows.jsonl"
    normeval.evaluate(normeval.read(STORED / "input.jsonl"), policies=POLICIES, per_example=written)
    files = (written, STORED / "rows.jsonl")
    assert_keeps(*(list(map(json.loads, path.read_text().splitlines())) for path in files))


@pytest.mark.parametrize("name", ["rows.jsonl", "rows.csv"])
def test_stored_per_example_files_open_whole(name):
    def rows(path):
        return [(e.id, e.question or None, e.prediction, e.answers) for e in normeval.read(path)]

    assert rows(STORED / name) == rows(STORED / "input.jsonl")


def test_a_policy_of_0_2_passes_its_tests():
    check = normeval.check_policy(STORED_BY_0_2 / "policy.yaml")
    assert (check.tests, check.failures) == (4, ())


@pytest.mark.parametrize(
    ("folder", "corrected", "line"),
    [
        pytest.param(folder, corrected, line, id=f"{folder.name}/{line.split(' > ')[1]}")
        for folder, corrected in ((STORED_BY_0_2, CORRECTED), (STORED_BY_0_3, ()))
        for line in (folder / "commands.txt").read_text().splitlines()
    ],
)
def test_commands_keep_their_keys_and_values(folder, corrected, line, cli, monkeypatch):
    command, stored = line.split(" > ")
    monkeypatch.chdir(folder)
    done = cli(*shlex.split(command), "--format", "json")
    assert_keeps(json.loads(done.stdout), json.loads(Path(stored).read_text()), corrected)


@pytest.mark.parametrize("name", ["rows.jsonl", "rows.csv"])
def test_per_example_files_of_0_2_open_whole(name):
    stored, given = (normeval.read(STORED_BY_0_2 / own) for own in (name, "old/quiz.jsonl"))
    assert [(e.id, e.prediction, e.answers) for e in stored] == [
        (e.id, e.prediction, e.answers) for e in given
    ]
    [change] = normeval.compare(STORED_BY_0_2 / name, STORED_BY_0_2 / "rows.jsonl").results
    assert change.metrics["anls"].old == change.metrics["anls"].new > 0


def test_a_label_sheet_of_0_2_opens_whole():
    run = normeval.read(STORED_BY_0_2 / "old/quiz.jsonl")
    result = normeval.calibrate(run, labels_file=STORED_BY_0_2 / "sheet.csv")["squad-official"]
    assert (result.total, result.estimate.value) == (4, 75)


@pytest.mark.parametrize(("name", "tests"), [("policy.yaml", 4), ("frozen.yaml", 2)])
def test_a_policy_of_0_3_keeps_its_digest_and_passes_its_tests(name, tests):
    check = normeval.check_policy(STORED_BY_0_3 / name)
    assert (check.tests, check.failures, len(check.known_failures)) == (tests, (), 1)
    assert normeval.load_policy(STORED_BY_0_3 / name).digest == "6d26f546"


def test_a_signature_of_0_3_gives_its_figure():
    [stored] = json.loads((STORED_BY_0_3 / "calibration.json").read_text())["results"]
    run = normeval.read(STORED_BY_0_3 / "runs/base/quiz-1.jsonl")
    [result] = normeval.evaluate(run, policies=stored["signature"])
    assert result.f1 == stored["scores"]["f1"]


def test_per_example_samples_of_0_3_open_whole():
    rows = STORED_BY_0_3 / "sample-rows.jsonl"
    report = normeval.evaluate(
        normeval.read(rows, samples=True), policies=STORED_BY_0_3 / "frozen.yaml"
    )
    assert_keeps(report.to_dict(), json.loads((STORED_BY_0_3 / "samples.json").read_text()))


def test_a_judges_replies_of_0_3_are_not_asked_for_again(cli, tmp_path):
    shutil.copy(STORED_BY_0_3 / "labels.jsonl.replies", tmp_path)
    run, output = STORED_BY_0_3 / "runs/base/quiz-1.jsonl", tmp_path / "labels.jsonl"
    options = ["-p", "squad-official", "--model", "mock", "--dry-run", "--format", "json"]
    assert json.loads(cli("label", run, "-o", output, *options).stdout)["requests"] == 0
