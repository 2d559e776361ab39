"""Every part of the product works for a metric whose name it does not know."""

import csv
import json

import pytest

import normeval


@normeval.register_metric
class SameLength(normeval.Metric):
    """Whether both texts are as long."""

    name = "test.same_length"
    slack: int = 0

    def __call__(self, prediction, gold):
        return float(abs(len(prediction) - len(gold)) <= self.slack)


@normeval.register_metric
class Echo(normeval.Metric):
    """What the richer form is shown."""

    name = "test.echo"
    columns = ("asked", "gold_share", "shouted")

    def score_row(self, row):
        return {
            "asked": row.question == "Where?",
            "gold_share": row.golds.count(row.prediction) / len(row.golds),
            "shouted": row.raw_prediction.isupper(),
        }


@normeval.register_metric
class Returning(normeval.Metric):
    """Gives what the prediction says."""

    name = "test.returning"

    def score_row(self, row):
        return {"nan": float("nan"), "two": 2, "text": "1", "table": {"other": 1}}[row.output]


COLUMN = "test.same_length"
POLICY = {"name": "lengths", "extends": "squad-official", "metrics": [COLUMN]}
PREDICTIONS = ["The Oslo.", "Lima", "Bergen", None]
GOLDS = [["Oslo"], ["Quito", "Bern"], ["Rome"], ["Nice"]]


def evaluate(policies=POLICY, **options):
    return normeval.evaluate(PREDICTIONS, GOLDS, policies, **options)


def test_one_row_has_the_metric_and_score_keeps_its_six_fields():
    assert normeval.measure("Lima", ["Quito", "Bern"], POLICY)[COLUMN] == 1
    assert normeval.score("Lima", "Bern", POLICY) == (0, 0, 0, 0, 0, 0)
    assert normeval.explain("Lima", "Bern", POLICY).to_dict()[COLUMN] == 1
    assert COLUMN in str(normeval.explain("Lima", "Bern", POLICY))


def test_totals_gains_groups_and_intervals():
    report = evaluate(by=["a", "a", "b", "b"], ci=True)
    [result] = report.to_dict()["results"]
    assert (result[COLUMN], result["exact_match"]) == (50, 25)
    assert result["delta"][COLUMN] == 25
    assert [group[COLUMN] for group in result["by"]["groups"].values()] == [100, 0]
    assert result["ci"][COLUMN][0] < 50 < result["ci"][COLUMN][1]
    tests = {test["metric"]: test["difference"] for test in report.to_dict()["paired_tests"]}
    assert tests[COLUMN] == 25


def test_each_policy_gains_over_the_baseline_with_its_own_options():
    loose = POLICY | {"name": "loose", "metrics": [{COLUMN: {"slack": 2}}]}
    report = evaluate([POLICY, loose, "squad-official"])
    assert [r.delta.percent(COLUMN) for r in report.results[:2]] == [25, 25]
    assert [r.baseline.percent(COLUMN) for r in report.results[:2]] == [25, 50]
    assert COLUMN not in report["squad-official"].metrics


@pytest.mark.parametrize("format", ["table", "markdown", "latex", "csv", "json"])
def test_every_format_names_the_column(format):
    assert "same_length" in evaluate([POLICY, "raw"]).render(format).replace("\\_", "_")


def test_gates_hold_for_the_policies_that_have_the_metric():
    report = evaluate([POLICY, "raw"])
    assert report.shortfalls({COLUMN: 50}) == []
    assert len(report.shortfalls({COLUMN: 51})) == 1
    with pytest.raises(normeval.InputError, match="no metric 'anls'"):
        report.shortfalls({"anls": 1})


def test_the_verdict_can_rest_on_the_metric_and_has_an_interval():
    result = evaluate(POLICY | {"accept": {"metric": COLUMN}}, ci=True).results[0]
    assert result.accepted == 50
    assert result.intervals["accepted"] == result.intervals[COLUMN]


def test_per_example_files_and_ranks(tmp_path):
    paths = [tmp_path / "first.jsonl", tmp_path / "second.jsonl"]
    for path, prediction in zip(paths, ["Bergen", "Lima"], strict=True):
        path.write_text(json.dumps({"id": "q", "prediction": prediction, "answers": ["Oslo"]}))
    rows = tmp_path / "rows.csv"
    report = normeval.evaluate(normeval.read(paths), policies=[POLICY, "raw"], per_example=rows)
    assert report.to_dict()["ranks"][COLUMN]["lengths"] == {"first": 2, "second": 1}
    with rows.open(encoding="utf-8-sig") as file:
        assert [row[COLUMN] for row in csv.DictReader(file)] == ["0.0", "", "1.0", ""]


def test_the_richer_form_sees_all_golds_the_raw_texts_and_the_question():
    policy = {"extends": "squad-official", "metrics": ["test.echo"]}
    values = normeval.measure("OSLO", ["Oslo", "the"], policy, question="Where?")
    assert [values[name] for name in Echo.columns] == [1, 0.5, 1]
    report = normeval.evaluate(["a", "b"], ["a", "b"], policy, questions=["Where?", None])
    assert report.results[0].percent("asked") == 50


def test_a_metric_may_replace_a_standard_column():
    policy = {"extends": "squad-official", "metrics": [{COLUMN: {"id": "exact_match"}}]}
    result = evaluate(policy).results[0]
    assert (result.exact_match, result.accepted, result.f1) == (50, 50, 25)
    assert result.baseline.exact_match == 0
    assert normeval.load_policy(policy).digest != normeval.load_policy(POLICY).digest


def test_shards_add():
    halves = (normeval.evaluate(PREDICTIONS[n::2], GOLDS[n::2], POLICY) for n in (0, 1))
    assert sum(halves).results[0].metrics == evaluate().results[0].metrics


def test_a_child_configures_or_drops_an_inherited_metric(tmp_path):
    (parent := tmp_path / "parent.yaml").write_text(json.dumps(POLICY))
    child = {"extends": str(parent), "configure": {COLUMN: {"slack": 2}}}
    assert normeval.measure("Bergen", "Rome", child)[COLUMN] == 1
    bare = normeval.load_policy({"extends": str(parent), "without": [COLUMN]})
    assert bare.digest == normeval.load_policy("squad-official").digest


@pytest.mark.parametrize(
    ("prediction", "message"),
    [
        ("nan", "must give 0 to 1"),
        ("two", "must give 0 to 1"),
        ("text", "must give 0 to 1"),
        ("table", "its columns are test.returning"),
        ("unknown", "failed: KeyError"),
    ],
)
def test_a_faulty_metric_is_an_error_that_names_the_row(prediction, message):
    with pytest.raises(normeval.PolicyError, match=f"row q7: .*{message}"):
        normeval.evaluate([prediction], ["x"], {"metrics": ["test.returning"]}, ids=["q7"])


@pytest.mark.parametrize(
    ("keys", "message"),
    [
        ({"metrics": ["test.same_lenght"]}, f"unknown metric .* Did you mean '{COLUMN}'"),
        ({"metrics": [{COLUMN: {"id": "total"}}]}, "reports use 'total'"),
        ({"metrics": ["test.echo", {"test.echo": {"id": "again"}}]}, "two metrics fill 'asked'"),
        ({"accept": {"metric": COLUMN}}, "not a metric of this policy"),
    ],
)
def test_mistakes_in_a_policy(keys, message):
    with pytest.raises(normeval.PolicyError, match=message):
        normeval.load_policy({"extends": "raw", **keys})


def test_extract_gold_changes_the_golds_alone():
    policy = {"extends": "raw", "extract_gold": [{"regex_replace": {"pattern": ";.*"}}]}
    assert normeval.score("Oslo", "Oslo; the capital", policy).exact_match == 1
    assert normeval.score("Oslo; the capital", "Oslo", policy).exact_match == 0
    assert normeval.judge("Oslo", ["Rome", "Oslo; a city"], policy).gold == "Oslo; a city"
    report = normeval.evaluate(["Oslo", "Rome"], ["Oslo; a city", "; Rome"], policy)
    assert report.results[0].exact_match == 50
    assert "left nothing of a gold in 1 row" in report.warnings[-1]
