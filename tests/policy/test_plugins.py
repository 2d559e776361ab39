"""The guide's plugin, built and installed for real into a folder of its own."""

import json
import os
import subprocess
import sys
from pathlib import Path

import pytest

import normeval

PLUGIN = Path(__file__).parents[2] / "docs" / "examples" / "plugin"


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    folder = tmp_path_factory.mktemp("site")
    offline = ["--no-index", "--no-deps", "--no-build-isolation"]
    pip = [sys.executable, "-m", "pip", "install", "--quiet", *offline, "--target", folder, PLUGIN]
    subprocess.run(pip, check=True)
    return folder


def run(site, *arguments):
    command = [sys.executable, "-m", "normeval", *arguments]
    environment = os.environ | {"PYTHONPATH": str(site)}
    return subprocess.run(command, env=environment, capture_output=True, text=True)


def test_an_installed_step_is_listed_scored_audited_and_signed(site, tmp_path):
    policy, rows = tmp_path / "names.yaml", tmp_path / "rows.jsonl"
    policy.write_text("extends: squad-official\nbefore: [titles.remove]")
    rows.write_text('{"prediction": "Dr. Okafor", "answers": ["Okafor"]}')
    assert "titles.remove" in run(site, "steps").stdout
    audit = run(site, "audit", rows, "-p", policy, "--format", "json", "--jobs", "2")
    [result] = json.loads(audit.stdout)["results"]
    assert result["exact_match"] == 100
    assert result["signature"].endswith("|normeval-titles:1.0")
    assert {share["step"]: share["exact_match"] for share in result["attribution"]}[
        "titles.remove"
    ] == 100
    assert "unknown step 'titles.remove'" in run(tmp_path, "score", rows, "-p", policy).stderr


def test_an_installed_metric_is_listed_scored_attributed_and_signed(site, tmp_path):
    policy, rows, name = tmp_path / "sizes.yaml", tmp_path / "rows.jsonl", "titles.same_length"
    policy.write_text(f"extends: squad-official\nmetrics: [{name}]")
    rows.write_text('{"prediction": "Lima!", "answers": ["Oslo"]}')
    assert name in run(site, "metrics").stdout
    audit = run(site, "audit", rows, "-p", policy, "--format", "json", "--jobs", "2")
    [result] = json.loads(audit.stdout)["results"]
    assert (result[name], result["delta"][name]) == (100, 100)
    assert result["signature"].endswith("|normeval-titles:1.0")
    assert [share[name] for share in result["attribution"]] == [0, 100, 0, 0]


def test_a_broken_plugin_is_named_and_spares_built_in_policies(site, tmp_path):
    (tmp_path / "normeval_titles.py").write_text("raise RuntimeError('Out of order.')")
    shadowed = f"{tmp_path}{os.pathsep}{site}"
    done = run(shadowed, "steps")
    assert done.returncode == 2
    assert "'normeval_titles' failed to load: Out of order." in done.stderr
    assert run(shadowed, "normalize", "The X").stdout == "x\n"


def test_a_taken_name_is_an_error():
    class Impostor(normeval.Step):
        name = "lowercase"

        def __call__(self, text):
            return text

    with pytest.raises(normeval.PolicyError, match="'lowercase' is taken"):
        normeval.register_step(Impostor)
