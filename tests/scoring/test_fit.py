"""The warning that a policy does not fit the data."""

import pytest

import normeval
from normeval.auditing import fit

RUN_ON = "Oslo\nPassage:\nThe fjord freezes in some winters, and ships wait."
REASONED = "<think>Bergen is large, but it is not that.</think>\nSo the answer is Oslo."


def warnings(given, *policies, **options):
    report = normeval.evaluate(*given, policies=policies or None, **options)
    return [text for text in report.warnings if "may not fit" in text]


def rows(prediction, gold, share=1.0, total=100):
    odd = round(share * total)
    predictions = ["Lima"] * (total - odd) + [prediction] * odd
    return predictions, ["Lima"] * (total - odd) + [gold] * odd


@pytest.mark.parametrize(
    ("prediction", "gold", "cause", "cure"),
    [
        (RUN_ON, "Oslo", "first line", "longbench-triviaqa"),
        (REASONED, "Oslo", "extraction", "llm"),
        (r"We add them up and get \boxed{42}", "42", "extraction", "llm"),
        ("Having weighed it all, the answer is Oslo", "Oslo", "extraction", "llm"),
        ("他毕业于北京大学。", "北京大学", "character tokens", "multilingual"),
        ("東京タワーです", "東京タワー", "character tokens", "multilingual"),
        ("อยู่ที่กรุงเทพ", "กรุงเทพ", "character tokens", "multilingual"),
    ],
)
def test_one_warning_names_the_cause_and_the_cure(prediction, gold, cause, cure):
    [warning] = warnings(rows(prediction, gold))
    assert cause in warning and f"-p {cure}" in warning


@pytest.mark.parametrize(
    ("given", "policies"),
    [
        (rows(RUN_ON, "Oslo", share=0.1), []),
        (rows(RUN_ON, "Quito"), []),
        (rows("one\ntwo", "one\ntwo"), []),
        (rows("It lies in Oslo, I would think.", "Oslo"), []),
        (rows(REASONED, "Oslo"), ["squad-official", "llm"]),
        (rows("他毕业于北京大学。", "北京大学"), ["mlqa-zh"]),
        (rows(RUN_ON, "Oslo"), ["dpr-has-answer"]),
    ],
)
def test_no_warning_where_no_remedy_is_worth_ten_points(given, policies):
    assert warnings(given, *policies) == []


def test_the_figures_are_those_of_the_rows_tried():
    [warning] = warnings(rows("他在北京", "北京", share=0.3))
    assert "from 70 to 90 in a trial on 100 rows" in warning


@pytest.mark.parametrize("jobs", [1, 2])
def test_the_sample_is_bounded(jobs):
    assert "on 300 rows" in warnings(rows(RUN_ON, "Oslo", total=10_000), jobs=jobs)[0]


def test_plain_answers_load_no_other_policy(monkeypatch):
    monkeypatch.setattr(fit, "load_shipped", pytest.fail)
    assert warnings(rows("Answer: Oslo", "Oslo", share=0.05)) == []


def test_real_short_answers_get_no_warning(data):
    squad = data / "squad"
    datasets = [normeval.read(path) for path in data.glob("nq/NQ_*")] + [
        normeval.read(squad / f"{name}.json", squad / f"dev-{version}.json")
        for name, version in [("v1-logistic", "v1.1"), ("v2-bert", "v2.0")]
    ]
    assert [text for dataset in datasets for text in warnings([dataset])] == []
