import json
import os
import re
import subprocess
import sys

import pytest

import normeval
from normeval.base.errors import suggest
from normeval.policy.catalogue import benchmark_policies


def test_explain_derives_f1_both_ways(cli):
    text = cli("explain", "The Paris, France", "Lyon", "Paris").stdout
    assert '"the paris france"' in text
    assert "2 x 0.5 x 1 / (0.5 + 1) = 0.6667" in text
    assert "2 x 1 / (2 + 1) = 0.6667" in text


def test_explain_shows_the_steps_that_changed_either_side_and_counts_the_others(cli):
    arguments = ["explain", "The answer is oslo", "Oslo", "-p", "llm"]
    [result] = json.loads(cli(*arguments, "--format", "json").stdout)["results"]
    ids = [stage["step"] for stage in result["steps"]]
    assert ids == [step.id for step in normeval.load_policy("llm").components]
    text = cli(*arguments).stdout
    assert [id for id in ids if f"\n{id} " in text] == ["extract_final_answer", "casefold"]
    assert f"\n{len(ids) - 2} other steps changed nothing.\n" in text
    assert "\n4 steps changed nothing.\n" in cli("explain", "x", "y").stdout
    assert "changed nothing" not in cli("explain", "x", "y", "-p", "raw").stdout


def test_explain_as_json(cli):
    done = cli("explain", "x x y", "x z", "-p", "raw", "-p", "helm", "--format", "json")
    raw, helm = json.loads(done.stdout)["results"]
    assert (raw["shared"], raw["only_predicted"], raw["only_gold"]) == (["x"], ["x", "y"], ["z"])
    assert (raw["f1"], raw["dice"], helm["f1"], helm["dice"]) == (0.4, 0.4, 0.5, 0.5)
    assert helm["notes"] == []


def test_explain_says_when_a_rule_overrides_the_arithmetic(cli):
    assert "scoring rules make F1 0." in cli("explain", "yes it is", "yes", "-p", "hotpotqa").stdout


def test_normalize(cli):
    assert cli("normalize", "The Cat.", "A").stdout == "cat\n\n"
    assert cli("normalize", "-p", "raw", stdin="\ufeffa\r\n\nb\u2028c").stdout == "a\n\nb\u2028c\n"
    assert cli("normalize", "A b", "-p", "raw", "-p", "helm").stdout == "raw\tA b\nhelm\tb\n"


def test_normalize_says_once_that_it_skips_extraction(cli):
    skipped = cli("normalize", "Answer: Oslo", "Lima", "-p", "llm", "-p", "raw")
    assert skipped.stdout.startswith("llm\tanswer oslo\n")
    assert (
        skipped.stderr == "note: skipped the answer extraction of llm. Add --extract to run it.\n"
    )
    extracted = cli("normalize", "Answer: Oslo", "-p", "llm", "--extract")
    assert (extracted.stdout, extracted.stderr) == ("oslo\n", "")


@pytest.mark.parametrize(
    ("line", "message"),
    [(b"\xff", "not UTF-8"), (b"x" * 1_000_001, "1,000,000")],
    ids=["bytes", "long"],
)
def test_normalize_refuses_bad_lines(cli, line, message):
    done = cli("normalize", stdin=b"ok\n" + line)
    assert done.exit_code == 2
    assert "line 2" in done.stderr
    assert message in done.stderr


def test_listings_are_complete(cli):
    policies, steps = cli("policy", "list", "--benchmarks").stdout, cli("steps").stdout
    for name in normeval.list_policies():
        family, _, language = name.partition("-")
        line = re.search(rf"\n  {family}-\* [^.]+", policies)
        assert f"\n  {name} " in policies or language in re.findall(r"\w+", line[0])
    assert all(f"\n{name} " in steps for name in normeval.list_steps())
    assert "\nlm-eval " in cli("layouts").stdout
    assert "normeval score " in cli("layouts", "lm-eval").stdout


def test_the_policy_list_fits_a_screen(cli):
    *rows, _, last = lines = cli("policy", "list").stdout.splitlines()
    assert len(lines) < 24
    assert max(map(len, lines)) <= 80
    listed = {row.split()[0] for row in rows}
    assert listed == set(normeval.list_policies()) - set(benchmark_policies())
    assert "--benchmarks" in last


@pytest.mark.parametrize(
    ("command", "hint"),
    [
        ("steps casefodl", "Did you mean 'casefold'?"),
        ("policy show Open_Domain", "Did you mean 'open-domain'?"),
        ("policy show gsm8k", "Did you mean 'lm-eval-gsm8k-flexible' or 'lm-eval-gsm8k-strict'?"),
        ("policy show squad", "Did you mean 'squad-official', 'squad-alnum' or 'squad-cased'?"),
        ("policy show sqad", "Did you mean 'squad-official', 'squad-alnum' or 'squad-cased'?"),
        (
            "policy show trivia",
            "Did you mean 'triviaqa', 'lm-eval-triviaqa' or 'longbench-triviaqa'?",
        ),
        ("policy show zzz", "`normeval policy list` lists them."),
        ("policy show raw,llm", "Name one policy at a time, as in -p raw -p llm."),
        ("steps zzz", "`normeval steps` lists them."),
        ("metrics zzz", "`normeval metrics` lists them."),
        ("layouts zzz", "`normeval layouts` lists them."),
    ],
)
def test_an_unknown_name_gets_its_nearest_few_or_the_command_that_lists_them(cli, command, hint):
    done = cli(*command.split())
    assert done.exit_code == 2
    assert done.stderr.endswith(f". {hint}\n")


def test_a_policy_file_named_without_its_suffix_is_suggested(cli, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    cli("policy", "new", "mine")
    assert "Did you mean 'mine.yaml'?" in cli("policy", "check", "mine").stderr


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("steps:\n  - lowercase\n - numbers", "line 3: not valid YAML ("),
        ("extends: llm\nwithout: [zzz]", "`normeval policy show llm` lists them."),
        ("extends: llm\naccept: {threshold: 7}", "should be less than or equal to 1, but found 7."),
    ],
)
def test_a_mistake_in_a_policy_file_is_told_plainly(cli, tmp_path, text, message):
    (tmp_path / "mine.yaml").write_text(text)
    assert message in cli("policy", "check", tmp_path / "mine.yaml").stderr


def test_a_list_that_no_command_shows_is_given_in_place():
    assert suggest("zzz", ["b", "a"]) == "Choose from: a, b."
    assert suggest("zzz", map(str, range(10, 99))).endswith(" 33, 34 and 64 more.")


@pytest.mark.parametrize(
    "command",
    ["", "score", "audit", "compare", "calibrate", "explain", "normalize", "steps", "policy"],
)
def test_help_has_examples_and_fits(cli, command):
    text = cli(*command.split(), "--help").stdout
    assert "Examples:" in text
    assert max(map(len, text.splitlines())) <= 80


def test_the_shell_completes_policy_names():
    request = {
        "_NORMEVAL_COMPLETE": "complete_bash",
        "COMP_WORDS": "normeval score -p squad-o",
        "COMP_CWORD": "3",
    }
    output = subprocess.check_output([sys.executable, "-m", "normeval"], env=os.environ | request)
    assert output.split() == [b"squad-official"]


@pytest.mark.parametrize("parent", ["raw", "squad-official", "biomedical", "llm", "drop"])
def test_a_new_policy_passes_its_check(cli, tmp_path, parent):
    assert cli("policy", "new", tmp_path / "mine", "--extends", parent).exit_code == 0
    assert cli("policy", "check", tmp_path / "mine.yaml").stdout == "mine: 2 of 2 tests passed.\n"
    assert (
        normeval.load_policy(tmp_path / "mine.yaml").digest == normeval.load_policy(parent).digest
    )


def test_a_new_policy_can_extend_a_file_but_overwrites_nothing(cli, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "sub").mkdir()
    cli("policy", "new", "no")
    cli("policy", "new", "sub/child", "--extends", "no.yaml")
    assert normeval.load_policy("sub/child.yaml").normalize("The X") == "x"
    assert "already exists" in cli("policy", "new", "no").stderr
    assert cli("policy", "new", "a|b").exit_code == 2


def test_a_failed_policy_test_exits_with_1(cli, tmp_path):
    (tmp_path / "mine.yaml").write_text("extends: squad-official\ntests: {differ: [['1.5', '15']]}")
    done = cli("policy", "check", "raw", tmp_path / "mine.yaml")
    assert done.exit_code == 1
    assert "'1.5' and '15' should differ, but they become '15' and '15'" in done.stdout


def test_diff_shows_steps_and_rules(cli):
    lines = cli("policy", "diff", "squad-official", "triviaqa").stdout.splitlines()
    assert {
        "-   remove_punctuation",
        "+   remove_punctuation: {replacement: space}",
        "+   both_empty_f1: 0",
    } <= set(lines)
    text = cli("policy", "diff", "llm", "math").stdout
    assert re.search(r"\n    \.\.\. \d+ equal lines\n", text)
    assert "behave alike" in cli("policy", "diff", "raw", "raw").stdout


def test_negative_numbers_are_texts_but_unknown_options_are_not(cli):
    [result] = json.loads(cli("explain", "-8", "-.5", "8", "--format", "json").stdout)["results"]
    assert (result["prediction"], result["golds"]) == ("-8", ["-.5", "8"])
    assert cli("normalize", "-5", "-p", "raw").stdout == "-5\n"
    assert cli("explain", "8", "8", "--polcy", "raw").exit_code == 2
