"""What reports make of the policy `math`."""

from importlib.metadata import version

import normeval

PREDICTIONS = [r"\boxed{\sqrt{12}}", r"\boxed{9^{9^{9^9}}}", r"\boxed{1000000!}", r"\boxed{3}"]
GOLDS = [[r"2\sqrt{3}"]] * 4


def test_the_verdict_leads_and_the_libraries_are_signed():
    policy = normeval.load_policy({"extends": "math", "name": "mine"})
    assert policy.headline == ("accepted", "exact_match", "f1")
    assert f"math-verify:{version('math-verify')}|sympy:{version('sympy')}" in policy.signature


def test_rows_that_are_too_large_are_counted():
    report = normeval.evaluate(PREDICTIONS, GOLDS, "math")
    assert report["math"].accepted == 25
    [warning] = [each for each in report.warnings if each.code == "too-large"]
    assert "2 rows" in str(warning)


def test_equal_values_vote_together():
    answers = ["0.5", r"\frac{2}{4}", r"\sqrt{1/4}", "3", "3"]
    samples = [[rf"\boxed{{{answer}}}" for answer in answers]]
    report = normeval.evaluate(samples, [["1/2"]], "math", samples=True)
    assert report["math"].samples.majority == 100


def test_latex_golds_call_for_math():
    def advice(policy):
        warnings = normeval.evaluate(PREDICTIONS, GOLDS, policy).warnings
        return [str(each) for each in warnings if each.code == "fit"]

    assert "-p math" in advice("llm")[0]
    assert advice("math") == []
