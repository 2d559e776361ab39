import pickle

import pandas as pd
import pydantic
import pytest

import normeval
from tests import strategies


@pytest.mark.parametrize(
    ("prediction", "gold", "expected"),
    [
        ("The Eiffel Tower.", "eiffel tower", [1, 1, 1, 1]),
        ("Paris, France", "Paris", [0, 0.5, 1, 2 / 3]),
        ("no", "", [0, 0, 0, 0]),
        ("", "", [1, 1, 1, 1]),
        ("another", "other", [0, 0, 0, 0]),
        ("cathedral", "cadral", [0, 0, 0, 0]),
        (None, [], [0, 0, 0, 0]),
        # Precision and recall follow the first of the golds with the best F1.
        ("x y", ["x", "x y z w"], [0, 0.5, 1, 2 / 3]),
    ],
)
def test_qa_metrics(prediction, gold, expected):
    metrics = normeval.qa_metrics(prediction, gold)
    assert metrics == dict(zip(["exact_match", "precision", "recall", "f1"], expected, strict=True))
    assert {type(value) for value in metrics.values()} == {float}


@pytest.mark.parametrize(
    ("prediction", "golds", "contains"),
    [
        ("in New York", ["new york"], 1),
        ("York New", ["new york"], 0),
        ("Parisian", ["Paris"], 0),
        ("x", [""], 0),
        ("", [], 1),
    ],
)
def test_containment(prediction, golds, contains):
    assert normeval.score(prediction, golds).contains == contains


@pytest.mark.parametrize(
    ("prediction", "golds", "exact"),
    [
        ("Unanswerable.", [], 1),
        ("unanswerable", ["Oslo"], 0),
        ("", ["Unanswerable"], 1),
        ("none", ["unanswerable"], 1),
        ("none", ["None", "zero"], 1),
        ("", ["None", "zero"], 0),
        ("none at all", [], 0),
    ],
)
def test_abstentions_as_an_argument_and_as_a_setting(prediction, golds, exact):
    phrases = ["unanswerable", "none"]
    policy = {"extends": "squad-official", "scoring": {"no_answer": phrases}}
    assert normeval.score(prediction, golds, policy=policy).exact_match == exact
    [result] = normeval.evaluate([prediction], [golds], no_answer=phrases)
    assert result.exact_match == 100 * exact
    assert result.signature.endswith("|no-answer:none,unanswerable")


def test_an_emptied_prediction_scores_0_even_without_an_answer_and_is_counted():
    policy = {"extract": [{"regex_replace": {"pattern": "<.*"}}]}
    report = normeval.evaluate(["<cut off", "", "x<y"], [[], [], ["x"]], policy)
    assert report["custom"].exact_match == pytest.approx(200 / 3)
    assert report["custom"].extraction == {"changed": 2, "emptied": 1}
    assert "left nothing of the prediction in 1 row" in report.warnings[0]


def test_a_missing_prediction_scores_0_and_counts():
    [result] = normeval.evaluate([None, "x"], [[], ["x"]])
    assert (result.total, result.missing, result.exact_match) == (2, 1, 50)


@pytest.mark.parametrize(
    ("arguments", "options", "message"),
    [
        ((["x", "y"], ["x"]), {}, "2"),
        (("xy", ["x", "y"]), {}, "list"),
        ((["x"],), {}, "list of answers"),
        ((["x"], ["x"], []), {}, "empty"),
        ((["x"], ["x"]), {"na_threshold": 0.5}, "--na-probs"),
        ((["x"], ["x"]), {"na_probs": {"other": 0.5}}, "lack the id '1'"),
        ((["x"], ["x"]), {"na_probs": {"1": float("nan")}}, "finite"),
        ((["x"], ["x"]), {"changed_only": True}, "--per-example"),
        ((["x"], ["x"]), {"by": "model"}, "Pass its values"),
        ((["x"], ["x"], [{"steps": []}, {"steps": ["lowercase"]}]), {}, "Rename one"),
    ],
)
def test_misuse_is_explained(arguments, options, message):
    with pytest.raises(normeval.NormevalError, match=message):
        normeval.evaluate(*arguments, **options)


def test_reports_are_indexed_by_policy_and_shown_as_tables():
    report = normeval.evaluate(["The <b>"], ["b"], ["raw", "squad-official"])
    assert report["squad-official"] is report["predictions", "squad-official"]
    assert report["squad-official"].delta.exact_match == 100
    assert "<table>" in report._repr_html_()
    with pytest.raises(KeyError, match="squad-official"):
        report["squad"]


@pytest.mark.parametrize("name", strategies.POLICIES)
def test_policies_are_immutable_and_pickle_after_use(name):
    policy = normeval.load_policy(name)
    text = "The U.S. spent $1.50 on 3 March 2024."
    expected = normeval.score(text, "us spent", policy=policy)
    copy = pickle.loads(pickle.dumps(policy))
    assert (copy, copy.digest) == (policy, policy.digest)
    assert normeval.score(text, "us spent", policy=copy) == expected
    with pytest.raises(pydantic.ValidationError):
        policy.name = "other"


def test_every_public_name_resolves():
    assert all(getattr(normeval, name) for name in normeval.__all__)
    assert not hasattr(normeval, "no_such_name")


@pytest.mark.parametrize("name", ["rows.jsonl", "rows.csv"])
def test_copied_labels_keep_their_mark_in_a_per_example_file(tmp_path, name):
    rows = [
        {"prediction": "a", "answer": gold, "label": True, "labelled_by": by}
        for gold, by in [("b", "model"), ("a", "rule"), ("a", "rule")]
    ]
    path = tmp_path / name
    first = normeval.calibrate(pd.DataFrame(rows), labels="label", per_example=path)
    again = normeval.calibrate(normeval.read(path), labels="label")
    assert first.results[0].copied == again.results[0].copied == 2
