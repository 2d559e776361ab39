"""Each benchmark policy against row scores that the original programs gave."""

import json
import subprocess
import sys
from itertools import permutations
from pathlib import Path
from unicodedata import category

import pytest
from hypothesis import given
from hypothesis import strategies as st

import normeval
from normeval.metrics.quirks.drop import best_pairing

CASES = sorted((Path(__file__).parent.parent / "cases" / "scorers").glob("*.jsonl"))


def records(path):
    return list(map(json.loads, path.read_bytes().splitlines()))


def test_every_policy_with_a_reference_has_cases():
    loaded = map(normeval.load_policy, normeval.list_policies())
    referenced = {policy.name for policy in loaded if policy.reference and not policy.select}
    languages = {name for name in referenced if name.startswith("mkqa-")}
    assert referenced == {path.stem for path in CASES} | languages
    assert len(languages) == 26


@pytest.mark.parametrize("path", CASES, ids=lambda path: path.stem)
def test_library_and_command_match_bit_for_bit(path, cli, tmp_path):
    metrics = normeval.load_policy(path.stem).reference.metrics
    assert (
        cli("score", path, "-p", path.stem, "--per-example", tmp_path / "rows.jsonl").exit_code == 0
    )
    for case, written in zip(records(path), records(tmp_path / "rows.jsonl"), strict=True):
        standard = {key: case[key] for key in ("exact_match", "f1", "contains") if key in case}
        expected = case.get("expected", standard)
        scores = normeval.measure(case["prediction"], case["answers"], policy=path.stem)
        assert {metric: scores[metric] for metric in metrics} == expected, case
        assert {metric: written[metric] for metric in metrics} == expected, case


@pytest.mark.parametrize("path", CASES, ids=lambda path: path.stem)
def test_a_child_policy_and_explain_give_the_same_scores(path):
    child = normeval.load_policy({"extends": path.stem})
    assert child.reference is None
    for case in records(path)[:30]:
        pair = case["prediction"], case["answers"]
        assert normeval.explain(*pair, policy=child).score == normeval.score(
            *pair, policy=path.stem
        )


@pytest.mark.parametrize(
    ("policy", "expected"),
    [
        ("squad-v1", [49.5568, 57.3695]),
        ("triviaqa", [49.5568, 57.6445]),
        ("drop", [49.1690, 56.7307]),
        ("coqa", [41.2223, 50.7207]),
        ("helm", [49.5291, 57.3816]),
        ("inspect", [49.5291, 57.5227]),
        ("lm-eval-nq-open", [49.1690]),
        ("lm-eval-triviaqa", [48.1163]),
    ],
)
def test_totals_on_real_predictions(data, policy, expected):
    [result] = normeval.evaluate(normeval.read(data / "nq/NQ_FiD-KD.jsonl"), policies=policy)
    assert [result.exact_match, result.f1][: len(expected)] == pytest.approx(expected, abs=5e-5)


@given(
    st.integers(1, 5).flatmap(
        lambda width: st.lists(
            st.lists(
                st.sampled_from([0, 0.25, 0.5, 2 / 3, 1]) | st.floats(0, 1),
                min_size=width,
                max_size=width,
            ),
            min_size=1,
            max_size=5,
        )
    )
)
def test_span_pairing_is_the_best_of_all_pairings(gains):
    pairs = best_pairing(gains)
    wide = gains if len(gains) <= len(gains[0]) else list(zip(*gains, strict=True))
    choices = permutations(range(len(wide[0])), len(wide))
    best = max(
        sum(row[column] for row, column in zip(wide, choice, strict=True)) for choice in choices
    )
    assert sum(gains[row][column] for row, column in pairs) == pytest.approx(best)
    assert len({row for row, _ in pairs}) == len({column for _, column in pairs}) == len(wide)


def test_other_policies_join_spans_and_warn_once():
    predictions, answers = [["b", "c"], ["c", "b"], "b"], [[["b", "c"]], [["b", "c"]], ["b"]]
    report = normeval.evaluate(predictions, answers, ["squad-official", "helm", "drop"])
    assert report["drop"].exact_match == 100
    assert report["helm"].exact_match == pytest.approx(200 / 3)
    [warning] = report.warnings
    assert "joined with a space in 2 rows" in warning
    assert normeval.evaluate(predictions, answers, "drop").warnings == ()


def test_extraction_that_changes_nothing_keeps_the_spans():
    policy = {"extends": "drop", "extract": ["casefold"]}
    assert (
        normeval.evaluate([["c", "b"], "c b"], [[["b", "c"]]] * 2, policy)["custom"].exact_match
        == 50
    )


def test_too_many_spans_are_refused_with_the_row():
    spans = [f"w{number}" for number in range(201)]
    with pytest.raises(normeval.NormevalError, match=r"row 2: .*limit of 40,000 pairs"):
        normeval.evaluate(["x", spans], [["x"], [spans]], "drop")


def test_unanswerable_questions_warn_where_the_original_has_no_rule():
    [warning] = normeval.evaluate([""], [[]], ["squad-v1", "squad-official"]).warnings
    assert "squad-v1 has no official rule" in warning


def test_mlqa_deletes_what_pythons_own_tables_call_punctuation():
    step = next(s for s in normeval.load_policy("mlqa-hi").steps if s.id == "remove_punctuation")
    text = "".join(map(chr, range(0x80, 0x20000)))
    assert step(text) == "".join(char for char in text if category(char)[0] != "P")


def test_unofficial_metrics_are_marked():
    table = normeval.evaluate(["x y"], ["x"], "nq-open", baseline=None).render()
    assert "0.00  66.67*" in table
    assert "* Unofficial" in table
    assert "66.67*" in normeval.audit(["x y"], ["x"], ["raw", "nq-open"]).render()
    assert "Unofficial here: F1" in normeval.audit(["x"], ["x"], "nq-open").render()
    assert "*" not in normeval.evaluate(["x y"], ["x"], "squad-v1").render()


@pytest.mark.parametrize(
    ("policy", "package", "extra"), [("locomo", "nltk", "stem"), ("longbench-zh", "jieba", "jieba")]
)
def test_a_missing_extra_is_named(policy, package, extra):
    hide = (
        f"import sys; sys.modules['{package}'] = None; from normeval.__main__ import main; main()"
    )
    command = [sys.executable, "-c", hide, "explain", "x", "y", "-p", policy]
    done = subprocess.run(command, capture_output=True, text=True)
    assert (done.returncode, done.stdout) == (2, "")
    assert f"needs the '{extra}' extra" in done.stderr
