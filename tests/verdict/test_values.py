from decimal import Decimal
from fractions import Fraction
from pathlib import Path

import pytest
import yaml
from hypothesis import given, settings
from hypothesis import strategies as st

import normeval

WORKED = yaml.safe_load(Path(__file__).with_name("worked_answers.yaml").read_text("utf-8"))
amounts = st.integers(-(10**7), 10**7).map(lambda n: Decimal(n).scaleb(-2))
offsets = st.one_of(st.integers(-300, 300), st.integers(-(10**6), 10**6))
sentences = st.sampled_from(["{}", "The result is {}.", "So 12 + 7 = {}"])


def judge(prediction, gold, parent, question=None, **rule):
    policy = normeval.load_policy({"extends": parent, "accept": rule}) if rule else parent
    return normeval.judge(prediction, gold, policy, question=question)


@pytest.mark.parametrize("case", WORKED, ids=lambda case: case["answer"][:40])
def test_the_figure_that_is_given_as_the_answer_decides(case):
    golds = case["right"] + case["wrong"]
    verdicts = [judge(case["answer"], gold, "financial", case.get("question")) for gold in golds]
    assert [verdict.gold for verdict in verdicts if verdict.accepted] == case["right"]


@pytest.mark.parametrize(
    ("prediction", "reason"),
    [
        ("$4.21 billion", "same_value"),
        ("$4,210 billion", "other_scale"),
        ("-$4,210 million", "other_sign"),
        ("€4,210 million", "other_unit"),
        ("$4,300 million", "other_value"),
        ("$4,210 million or $4,300 million", "hedged"),
        ("The filing does not say.", "no_value"),
    ],
)
def test_the_reason_says_how_a_value_differs(prediction, reason):
    verdict = judge(prediction, "$4210.00", "financial", "What was revenue, in USD millions?")
    assert (verdict.reason, verdict.gold) == (reason, "$4210.00")


@settings(derandomize=True, deadline=None)
@given(
    amounts,
    offsets,
    sentences,
    st.sampled_from(["squad-official", "raw", "llm"]),
    st.sampled_from([None, 0, 0.01, 0.5, 3]),
    st.sampled_from([0, 0.001, 0.05]),
)
def test_a_tolerance_accepts_just_the_values_within_it(
    gold, offset, sentence, parent, absolute, relative
):
    value = gold + Decimal(offset).scaleb(-2)
    rule = {"absolute_tolerance": absolute, "relative_tolerance": relative}
    margin = max(Fraction(str(absolute or 0)), Fraction(str(relative)) * abs(Fraction(gold)))
    verdict = judge(sentence.format(f"{value:,}"), f"{gold}", parent, **rule)
    assert verdict.accepted == (abs(Fraction(value - gold)) <= margin)


@settings(derandomize=True, deadline=None)
@given(amounts, offsets, sentences)
def test_financial_accepts_nothing_beyond_rounding_and_its_tolerance(gold, offset, sentence):
    value = gold + Decimal(offset).scaleb(-3)
    places = len(f"{gold}".partition(".")[2].rstrip("0"))
    margin = max(Fraction(1, 2 * 10**places), abs(Fraction(gold)) / 1000)
    if judge(sentence.format(f"${value:,}"), f"${gold}", "financial").accepted:
        assert abs(Fraction(value - gold)) <= margin
        assert value * gold > 0 or value == gold


def test_a_tolerance_overrules_steps_that_merge_different_numbers():
    assert normeval.score("-5", "5").exact_match
    assert not judge("-5", "5", "squad-official", absolute_tolerance=1).accepted


def test_no_tolerance_reaches_a_year():
    assert not judge("2021", "2022", "llm", absolute_tolerance=5).accepted


def test_other_golds_are_left_to_the_metric():
    assert judge("Oslo", ["5", "oslo"], "squad-official", absolute_tolerance=1).gold == "oslo"


def test_units_must_agree():
    texts = ("5.1 kilometres", "5.1", "5.1 miles")
    verdicts = [judge(text, "5 km", "llm", absolute_tolerance=0.2).accepted for text in texts]
    assert verdicts == [True, True, False]


def test_a_locale_with_a_decimal_comma_is_followed():
    texts = ("1.234,6", "1,2345")
    verdicts = [
        judge(text, "1.234,5", "squad-numeric-eu", absolute_tolerance=0.2) for text in texts
    ]
    assert [verdict.accepted for verdict in verdicts] == [True, False]


@pytest.mark.parametrize("rule", [{"relative_tolerance": 5}, {"absolute_tolerance": -1}], ids=str)
def test_a_senseless_tolerance_is_refused(rule):
    with pytest.raises(normeval.PolicyError, match=next(iter(rule))):
        judge("5", "5", "llm", **rule)


@pytest.mark.parametrize(
    ("prediction", "gold", "question", "reason"),
    [
        ("EPS was (2.75).", "-2.75", None, "same_value"),
        ("(2.75)", "2.75", None, "other_sign"),
        ("Capex was $2,019 million.", "2018", "What was capex, in USD millions?", "same_value"),
        ("$1,000.90", "$1,000.01", None, "same_value"),
    ],
)
def test_financial_reads_brackets_and_allows_its_margin(prediction, gold, question, reason):
    assert judge(prediction, gold, "financial", question).reason == reason
    assert judge(prediction, gold, "llm", question, tolerate=["amounts"]).reason != reason


@pytest.mark.parametrize(
    ("prediction", "gold", "question", "accepted"),
    [
        ("2021", "2022.0", None, False),
        ("2022.4", "2022.0", "In which year did it peak?", False),
        ("1577.4", "1577.00", None, True),
        ("3.02", "3.00", "What is the ratio?", True),
        ("3.04", "3.00", "What is the ratio?", False),
        ("24.6", "25", "What is the DPO?", True),
        ("12,000", "12001.0", "How many employees are there?", False),
        ("$5-9 million", "$9 million", None, False),
        ("It rose from 4% to 6%.", "6%", None, True),
        ("$30 million or more", "$30 million", None, False),
        ("$410. Sorry, I meant $455.", "$455", None, True),
        ("Revenue was $5 million [2].", "$5 million", None, True),
        ("12, 15, 18", "18", None, False),
    ],
)
def test_financial_excuses_rounding_and_no_more(prediction, gold, question, accepted):
    assert judge(prediction, gold, "financial", question).accepted == accepted


def test_spaces_between_thousands_are_read_as_the_locale_has_them():
    french = {"extends": "financial", "configure": {"numbers": {"locale": "fr"}}}
    verdicts = [normeval.judge("1 234,52", gold, french).accepted for gold in ("1234,5", "234,5")]
    assert verdicts == [True, False]
