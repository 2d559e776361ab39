"""Frozen files, signatures as policies, and the digests of code that is in no package."""

import subprocess
import sys
from pathlib import Path

import pytest

import normeval
from normeval.steps.text.case import Lowercase


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.mark.parametrize("name", ["squad-official", "llm-reward", "mlqa", "financial"])
def test_a_frozen_policy_needs_no_other_and_keeps_its_signature(cli, name):
    text = cli("policy", "freeze", name).stdout
    Path("frozen.yaml").write_text(text)
    frozen, shipped = normeval.load_policy("frozen.yaml"), normeval.load_policy(name)
    assert (frozen.signature, frozen.cautions) == (shipped.signature, shipped.cautions)
    assert frozen.files[-1].name == "frozen.yaml"


def test_alias_tables_are_inside_even_past_the_limit_of_a_policy_file():
    table = "".join(f"city number {n},town number {n}\n" for n in range(32_000))
    Path("names.csv").write_text("canonical,alias\n" + table)
    Path("mine.yaml").write_text("steps: [aliases: {file: names.csv}]")
    Path("frozen.yaml").write_text(normeval.freeze_policy("mine.yaml"))
    Path("names.csv").unlink()
    assert Path("frozen.yaml").stat().st_size > 2**20
    assert normeval.score("town number 7", "city number 7", "frozen.yaml").exact_match == 1


def test_an_edit_is_refused():
    Path("frozen.yaml").write_text(normeval.freeze_policy("raw") + "\nextract: [lowercase]")
    with pytest.raises(normeval.PolicyError, match=r"line 1: sha: .* edited after it was frozen"):
        normeval.load_policy("frozen.yaml")


def test_a_corrected_rule_names_the_release_to_install(monkeypatch):
    text = normeval.freeze_policy({"steps": ["lowercase"]})
    Path("frozen.yaml").write_text(text.replace("normeval:0.", "normeval:9."))
    monkeypatch.setattr(Lowercase, "revision", 2)
    with pytest.raises(
        normeval.PolicyError, match=r"lowercase from revision 1 to 2. Install.* 9\."
    ):
        normeval.load_policy("frozen.yaml")


@pytest.mark.parametrize("sha", ["12345678", "1234e567", "00000010"])
def test_any_policy_may_be_pinned_by_hand(sha):
    Path("mine.yaml").write_text("extends: squad-official\nsha: 43cc7e3d")
    assert normeval.load_policy("mine.yaml").digest == "43cc7e3d"
    Path("mine.yaml").write_text(f"extends: squad-official\nsha: {sha}")
    with pytest.raises(normeval.PolicyError, match=f"pinned to {sha}, but its digest is 43cc7e3d"):
        normeval.load_policy("mine.yaml")


def test_a_signature_brings_its_settings():
    rows = ["no, idea|", "x"], [[], ["x"]]
    [first] = normeval.evaluate(*rows, no_answer=["no, idea|", "n/a"])
    report = normeval.evaluate(*rows, first.signature)
    assert (report.results[0].signature, report.results[0].f1) == (first.signature, 100)
    assert report.warnings == ()
    assert normeval.score("no, idea|", [], first.signature).f1 == 1
    with pytest.raises(normeval.InputError, match="other settings"):
        normeval.evaluate(*rows, first.signature, no_answer="other")


def test_a_signatures_threshold_needs_the_probabilities():
    rows, options = (["x"], ["x"]), {"ids": ["a"], "na_probs": {"a": 0.9}}
    [first] = normeval.evaluate(*rows, na_threshold=0.5, **options)
    [again] = normeval.evaluate(*rows, first.signature, **options)
    assert (again.signature, again.f1) == (first.signature, 0)
    with pytest.raises(normeval.InputError, match="--na-probs"):
        normeval.evaluate(*rows, first.signature)


@pytest.mark.parametrize(
    ("signature", "message"),
    [
        ("normeval:0.1|policy:llm|sha:0a1b2c3d|unicode:14.0", "Install normeval-qa 0.1"),
        ("normeval:0.2|policy:theirs|sha:0a1b2c3d", "Ask its authors"),
        ("normeval:0.2|policy:financial|sha:0a1b2c3d|source:user", "Ask its authors"),
        ("normeval:0.2|policy:squad-official", "no whole signature"),
    ],
)
def test_a_signature_that_cannot_be_met_is_refused(signature, message):
    with pytest.raises(normeval.PolicyError, match=message):
        normeval.load_policy(signature)


def test_other_versions_are_a_warning():
    signature = "normeval:0.1|policy:squad-official|sha:43cc7e3d|unicode:1.0"
    [warning] = normeval.evaluate(["x"], ["x"], signature).warnings
    assert "unicode 1.0 against" in warning


PLUGIN = """
import normeval
WORDS = {{"{word}"}}
def keep(word):
    return word not in WORDS  {comment}
@normeval.register_step
class Mine(normeval.Step):
    name = "my.step"
    def __call__(self, text):
        return " ".join(filter(keep, text.split())).{method}()
print(normeval.load_policy({{"steps": ["my.step"]}}).signature)
"""


def signature_of(as_file, word="a", comment="", method="lower"):
    source = PLUGIN.format(word=word, comment=comment, method=method)
    Path("plugin.py").write_text(source)
    command = [sys.executable, "plugin.py"] if as_file else [sys.executable, "-c", source]
    return subprocess.run(command, capture_output=True, text=True, check=True).stdout


@pytest.mark.parametrize("as_file", [True, False])
def test_an_unpackaged_plugin_is_known_by_its_source(as_file):
    first = signature_of(as_file)
    assert signature_of(as_file, comment="# stop words") == first
    assert signature_of(as_file, method="upper") != first
    assert not as_file or signature_of(as_file, word="the") != first
