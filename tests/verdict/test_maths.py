"""The policy `math`: its cases, its bounds, and what never reaches its library."""

import json
import os
import re
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from fractions import Fraction
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import normeval
from normeval.language.maths.objects import Scalar, TooLargeError, UnreadableError
from normeval.verdict.maths import algebra
from normeval.verdict.maths.judging import representatives
from normeval.verdict.maths.templates import template_of

MATH = normeval.load_policy("math")
LINES = Path(__file__).with_name("maths_cases.txt").read_text("utf-8").splitlines()
CASES = [line.split(" ;; ") for line in LINES if line and not line.startswith("#")]


def judged(answer, gold, policy=MATH, **more):
    reply = answer[1:] if answer.startswith(">") else rf"\boxed{{{answer}}}"
    return normeval.judge(reply, gold, policy, **more)


def with_rule(**accept):
    return normeval.load_policy({"extends": "math", "accept": accept})


def real_rows(name):
    if not os.environ.get("NORMEVAL_DATA"):
        pytest.skip("NORMEVAL_DATA is not set")
    return list(map(json.loads, Path(os.environ["NORMEVAL_DATA"], name).read_bytes().splitlines()))


@pytest.mark.parametrize(("answer", "gold", "reason"), CASES)
def test_case(answer, gold, reason):
    verdict = judged(answer, gold)
    assert (verdict.accepted, verdict.reason) == (reason in ("exact_match", "same_value"), reason)


def test_it_extracts_as_llm_does():
    assert MATH.extract == normeval.load_policy("llm").extract


def test_any_gold_will_do():
    assert judged("0.5", ["9^{9^{9^9}}", r"\frac12"])[:3] == (True, "same_value", r"\frac12")


@pytest.mark.parametrize(
    ("rule", "answer", "gold", "accepted"),
    [
        ({"absolute_tolerance": 0.01}, "3.14", r"\pi", True),
        ({"absolute_tolerance": 0.01}, "3.13", r"\pi", False),
        ({"absolute_tolerance": 0.1}, "1.1", "1", True),
        ({"relative_tolerance": 0.001}, "(0.3333, 1.414)", r"(1/3, \sqrt2)", True),
        ({"relative_tolerance": 0.001}, "0.33", "1/3", False),
        ({"relative_tolerance": 0.001}, "1+x", "x+1", True),
    ],
)
def test_a_tolerance_lets_a_rounded_decimal_pass(rule, answer, gold, accepted):
    assert judged(answer, gold, with_rule(**rule)).accepted == accepted


def test_a_percent_sign_is_optional_where_the_question_asks_for_a_percentage():
    assert judged(r"8\%", "8", question="What percent are red?").accepted
    assert not judged(r"8\%", "8", question="How many are red?").accepted


def test_golds_in_words_are_left_to_the_rest_of_the_rule():
    policy = with_rule(metric="recall")
    policy = policy.replace(steps=normeval.load_policy("squad-official").steps)
    assert judged("an ellipse, roughly", "ellipse", policy).reason == "threshold_met"
    assert not judged("7 or 5", "5", policy).accepted


def test_huge_answers_are_refused_in_threads():
    answers = ["9^{9^{9^9}}", "1000000!", r"\sqrt{45}"] * 4
    with ThreadPoolExecutor(4) as threads:
        reasons = list(threads.map(lambda answer: judged(answer, r"3\sqrt5").reason, answers))
    assert reasons == ["too_large", "too_large", "same_value"] * 4


def test_a_reply_without_an_answer_is_not_called_too_large():
    assert judged(">" + "we try again and again " * 100, "1").reason == "unreadable"


PIECES = [*"0123456789xeEIf_^{}()[]|!+-*/.,'\" ", "__import__", r"\sqrt", r"\variable{a}", "sin"]


@settings(max_examples=500, derandomize=True, deadline=None)
@given(st.lists(st.sampled_from(PIECES), max_size=8).map("".join))
def test_the_parser_is_given_no_text_of_an_answer(notation):
    try:
        latex = template_of(notation).latex
    except (UnreadableError, TooLargeError):
        return
    assert re.fullmatch(
        r"(?:\\(?:variable\{[a-z]{2}\}|cdot |sqrt|(?:arc)?sin)|[-+/,^!|(){}\[\]])*", latex
    )


def test_no_text_is_turned_into_python(monkeypatch):
    import sympy.parsing.sympy_parser as python_parser

    evaluated = []
    monkeypatch.setattr(python_parser, "eval_expr", lambda code, *_: evaluated.append(code))
    assert judged(r"\sqrt{4.84}(y+17)", "2.2y+37.4").accepted
    assert judged("__import__('os').getpid()", "1").reason == "unreadable"
    assert evaluated == []


@settings(max_examples=60, derandomize=True, deadline=None)
@given(st.from_regex(r"-?[0-9]{1,4}(\.[0-9]{1,3}|/[1-9]| 1/[2-9]|e[0-9])?", fullmatch=True))
def test_a_plain_number_has_the_value_that_the_library_gives_it(notation):
    assert isinstance(Scalar(notation).number, Fraction)
    assert Scalar(notation).number == algebra.approximation(notation)


def test_equal_texts_and_plain_numbers_do_not_load_the_library():
    pairs = [("x^{2}", "x^2"), ("0.5", "1/2"), ("3", "4"), ("(1, 2.0)", "(1,2)"), ("0.3", "1/3")]
    program = (
        "import sys, normeval\n"
        f"print([normeval.judge(*pair, 'math').accepted for pair in {pairs}])\n"
        "print('sympy' in sys.modules)"
    )
    printed = subprocess.check_output([sys.executable, "-c", program], text=True)
    assert printed.splitlines() == ["[True, True, False, True, False]", "False"]


def test_the_missing_extra_is_named(monkeypatch):
    monkeypatch.setitem(sys.modules, "math_verify", None)
    algebra.require_library.cache_clear()
    with pytest.raises(normeval.InputError, match=r"pip install math-verify"):
        judged("1", "1")


def test_answers_of_one_value_have_one_representative():
    answers = ["0.5", r"\frac{2}{4}", "1/2", "x = 1/2", "0.6", "1000000!", "", r"\sqrt{1/4}"]
    others = {"0.6": "0.6", "1000000!": "1000000!", "": ""}
    assert representatives(answers) == dict.fromkeys(answers, "0.5") | others
    assert representatives(reversed(answers)) == representatives(answers)


def test_a_users_own_math_yaml_loads(tmp_path):
    (tmp_path / "math.yaml").write_text("steps: [lowercase]\n")
    own = normeval.load_policy(tmp_path / "math.yaml")
    assert (own.title, own.normalize("X")) == ("math (user)", "x")


def test_gsm8k_verdicts_are_those_of_its_own_check():
    rows = real_rows("gsm8k/samples.jsonl")
    verdicts = [normeval.judge(row["prediction"], row["answers"], MATH).accepted for row in rows]
    assert verdicts == [row["correct"] for row in rows]


def test_no_real_gold_is_accepted_with_one_digit_changed():
    golds = [row["answer"] for row in real_rows("math/golds.jsonl")]
    changed = {g: re.sub(r"\d", lambda d: str(int(d[0]) + 1), g, count=1) for g in golds}
    accepted = [g for g, other in changed.items() if other != g and judged(">" + other, g).accepted]
    assert accepted == []


def test_the_table_in_the_docs_holds():
    page = (Path(__file__).parents[2] / "docs/reference/math.md").read_text("utf-8")
    table = page.partition("| Kind |")[2].partition("\n\n")[0].splitlines()[2:]
    assert table
    for line in table:
        [gold], accepted, refused = (re.findall("`(.+?)`", cell) for cell in line.split(" | ")[1:])
        verdicts = [judged(answer, gold).accepted for answer in accepted + refused]
        assert verdicts == [True] * len(accepted) + [False] * len(refused), line
