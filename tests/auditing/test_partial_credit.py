"""Credit for a part of a prediction, and what the corrected F1 takes back."""

import pytest

import normeval
from normeval.auditing.ablation.switches import without_steps
from normeval.auditing.findings.inspection import Detector
from normeval.scoring.batch import Batch
from normeval.scoring.scorer import Scorer


def detect(prediction, golds, policy="squad-official"):
    scorer = Scorer(normeval.load_policy(policy))
    batch = Batch(range(1), [prediction], [golds])
    scored = scorer.score_batch(batch)
    bare = Scorer(without_steps(scorer.policy)).score_batch(batch)
    detected = Detector(scorer, ()).detect(batch, scored, bare)
    credited = [(f.code, f.metric) for f in detected.findings if f.scope == "credited"]
    return credited, scored.totals().f1, detected.without_errors.f1


@pytest.mark.parametrize(
    ("prediction", "golds", "code", "before", "after"),
    [
        ("15 million dollars", ["1.5 million"], "decimal-lost", 80, 40),
        # The credit that folding case gave is sound, and stays.
        ("15 million dollars", ["1.5 Million"], "decimal-lost", 80, 40),
        ("score was 31", ["3-1"], "digits-joined", 50, 0),
        ("lost ₹200 today", ["-₹200"], "sign-lost", 50, 0),
        # Another gold gives less, but soundly.
        ("15 million dollars", ["1.5 million", "million"], "decimal-lost", 80, 50),
        ("15 million dollars", ["1.5 million", "1,5 million"], "decimal-lost", 80, 40),
        # The noun is still shared.
        ("hepatitis B", ["hepatitis A"], "not-an-article", 200 / 3, 50),
        # A warning takes nothing back.
        ("he told us", ["US"], "case-lost", 50, 50),
    ],
)
def test_partial_credit_on_a_harmful_merge(prediction, golds, code, before, after):
    found, f1, corrected = detect(prediction, golds)
    assert found == [(code, "f1")]
    assert (f1, corrected) == pytest.approx((before, after))


@pytest.mark.parametrize(
    ("prediction", "golds"),
    [
        ("15 million dollars", ["1.5 million", "15 million"]),
        ("15 or 1.5", ["1.5 million"]),
        ("15 people", ["1.5 to 15"]),
        ("1.5 km from Oslo", ["Oslo, Norway"]),
        ("5 million dollars", ["$5 million"]),
        ("minus 8 degrees", ["-8 degrees"]),
        ("RED SEA coast", ["the Red Sea"]),
        ("a large dog", ["the dog"]),
    ],
)
def test_partial_credit_that_rests_on_no_merge(prediction, golds):
    found, f1, corrected = detect(prediction, golds)
    assert found == []
    assert corrected == f1 > 0


def test_a_merge_is_found_deep_in_a_long_answer():
    words = " ".join(f"word{n}" for n in range(3000))
    assert detect(f"{words} 15 million {words}", ["1.5 million"])[0] == [("decimal-lost", "f1")]


def test_a_gold_inside_the_prediction_is_judged_by_its_own_words():
    class Within(normeval.Metric):
        name = "within"

        def __call__(self, prediction, gold):
            return float(gold in prediction)

    official = normeval.load_policy("squad-official")
    metrics = (Within(id="exact_match"),)
    policy = normeval.Policy.model_construct(name="mine", steps=official.steps, metrics=metrics)
    assert detect("It is 1.5 km from OSLO.", ["Oslo"], policy)[0] == []
    assert detect("It is 15 km from Oslo.", ["1.5 km"], policy)[0] == [
        ("decimal-lost", "exact_match")
    ]


def test_only_the_extracted_answer_is_judged():
    policy = {"name": "mine", "extends": "squad-official", "extract": ["extract_tag"]}
    output = "Is it 1.5 million? " * 1000 + "<answer>15 million dollars</answer>"
    assert detect(output, ["1.5 million"], policy)[0] == [("decimal-lost", "f1")]
    assert detect(output, ["15 million"], policy)[0] == []


def test_a_plain_answer_is_extracted_once():
    calls = []

    class LastLine(normeval.Step):
        name = "last_line"

        def __call__(self, text):
            calls.append(text)
            return text.splitlines()[-1]

    policy = normeval.load_policy("squad-official").replace(name="mine", extract=(LastLine(),))
    for answer in ["15", "15 million", "fifteen"]:
        calls.clear()
        detect(f"Let me think.\n{answer}", ["1.5"], policy)
        assert len(calls) == 1


def test_a_number_that_a_step_split_gives_no_sound_credit():
    found, f1, corrected = detect("5 million", ["1.5 million"], "squad-spaced")
    assert found == [("decimal-lost", "f1")]
    assert (f1, corrected) == pytest.approx((80, 40))


@pytest.mark.parametrize(
    ("prediction", "gold"), [("1.5 tonnes", "1.5-tonne"), ("5", "5.0 m"), ("1990", "1990-95")]
)
def test_a_split_word_that_holds_the_same_number_is_sound(prediction, gold):
    found, f1, corrected = detect(prediction, [gold], "squad-spaced")
    assert found == [] and corrected == f1 > 0


def test_the_words_of_one_formula_in_two_notations_are_sound():
    found, f1, _ = detect("so (log 2)/(log 3 - 1)", [r"$\frac{\log 2}{\log 3-1}$"], "llm")
    assert found == [] and f1 > 0
