"""Policies whose leading metric is not EM, under the other features."""

import csv
import json

import pytest

import normeval


@pytest.fixture
def rows(tmp_path):
    def write(name, *records):
        path = tmp_path / name
        path.parent.mkdir(exist_ok=True)
        path.write_text("".join(json.dumps(record) + "\n" for record in records))
        return path

    return write


def row(prediction, *answers, **more):
    return {"prediction": prediction, "answers": list(answers), **more}


@pytest.mark.parametrize("policy", ["flashrag", "ruler", "popqa", "self-rag", "dpr-has-answer"])
def test_an_answer_where_none_is_due_is_found_in_nothing(policy):
    metric = normeval.load_policy(policy).reference.metrics[-1]
    report = normeval.evaluate(["Oslo", "Oslo", "none"], ["none"] * 3, policy, no_answer="none")
    assert report[policy].percent(metric) == pytest.approx(100 / 3)


def test_an_unanswerable_question_is_no_substring_of_every_answer():
    policy = {"extends": "squad-official", "metrics": ["substring_match"]}
    scores = [normeval.measure(text, [], policy)["substring_match"] for text in ("Oslo", "")]
    assert scores == [0, 1]
    assert normeval.measure("Oslo", ["the"], "flashrag")["substring_match"] == 1


@pytest.mark.parametrize(
    ("policy", "samples", "gold"),
    [
        ("chartqa", ["102", "102", "900"], "100"),
        ("list-answers", ["zinc", "zinc", "tin, lead", "lead, tin", "lead and tin"], "tin, lead"),
        ("gaia", ["15", "1.5", "1.50"], "1.5"),
    ],
)
def test_the_vote_and_the_verdict_go_by_the_policys_own_rule(policy, samples, gold):
    [result] = normeval.evaluate([samples], [gold], policy, samples=True)
    assert result.samples.majority == 100


@pytest.mark.parametrize(
    ("policy", "old", "new", "golds", "metric"),
    [
        ("chartqa", "102", "900", ["100"], "relaxed_accuracy"),
        ("docvqa", "Eifel Tower", "Louvre", ["Eiffel Tower"], "anls"),
        ("list-items", "KRAS, EGFR", "KRAS", ["EGFR", "KRAS"], "exact_match"),
    ],
)
def test_compare_calls_a_loss_broken_in_substance(policy, old, new, golds, metric):
    [change] = normeval.compare([old], [new], policy, answers=[golds])
    assert (change.metric, [own.form_only for own in change.broken]) == (metric, [False])


def test_locomos_adversarial_rows_are_judged_by_their_own_rule():
    fields = {"category": 5}
    verdicts = [
        normeval.judge(text, "x", "locomo-by-category", fields=fields).accepted
        for text in ("Not mentioned.", "x")
    ]
    assert verdicts == [True, False]


def test_an_average_of_unofficial_metrics_is_starred(rows, tmp_path):
    rows("a/docvqa.jsonl", row("Osl", "Oslo"))
    rows("a/chartqa.jsonl", row("102", "100"))
    study = normeval.read(str(tmp_path / "{system}" / "{dataset}.jsonl"))
    table = normeval.evaluate(study, policies="official", baseline=None).render()
    assert "0.00*  0.00*" in table
    assert "* Unofficial" in table


def test_files_that_take_different_official_policies_are_not_ranked_under_them(rows):
    paths = [rows("triviaqa.jsonl", row("x", "x")), rows("hotpotqa.jsonl", row("y\nx", "x"))]
    report = normeval.evaluate(normeval.read(paths), policies="official")
    assert report.to_dict()["swaps"] == []
    assert "swap" not in report.render()


def test_a_fallback_answer_is_counted():
    predictions = ["Beijing", "Oslo", "<answer>Beijing</answer>"]
    [warning] = normeval.evaluate(["Lima", *predictions], ["x"] * 4, "search-r1").warnings
    assert "found no answer in 2 rows, and took 'Beijing'" in warning


def test_the_audit_opens_with_the_official_metric_and_credits_no_step_for_parting_a_list():
    page = normeval.audit(["OSLO."], ["Oslo"], "docvqa").render("html")
    assert "takes anls from 0.00% to 80.00%" in page
    [result] = normeval.audit(["iron, tin"], ["tin, iron"], "list-answers")
    assert (result.exact_match, result.credited_rows) == (100, 0)


def test_explain_shows_the_items():
    golds = ['["EGFR", "ERBB1"]', "KRAS", "TP53"]
    text = " ".join(str(normeval.explain("ERBB1, KRAS, MYC", golds, "list-items")).split())
    assert 'found "erbb 1" "kras" Items to spare "myc" Items missing "tp53"' in text


def test_lists_are_sampled_as_lists_and_their_labels_join(rows, cli, tmp_path):
    given = [row(["tin", "lead"], ["tin", "Sn"], "lead", id=n, question="?") for n in (1, 2)]
    path, sheet = rows("a.jsonl", *given), tmp_path / "labels.csv"
    cli("sample", path, "-n", 2, "--output", sheet)
    first, _ = csv.DictReader(sheet.read_text("utf-8-sig").splitlines())
    assert (first["prediction"], first["golds"]) == ('["tin", "lead"]', '[["tin", "Sn"], "lead"]')
    sheet.write_text(sheet.read_text("utf-8").replace(",\n", ",yes\n"), "utf-8")
    [result] = normeval.calibrate(normeval.read(path), labels_file=sheet, policies="list-items")
    assert result.true_accepts == 2


def test_identify_tries_a_selection_whose_column_is_there(rows):
    given = [row("der Rhein", "Rhein", lang="de"), row("北京大学", "北京", lang="zh")]
    found = normeval.identify(normeval.read(rows("a.jsonl", *given)), reported={"f1": "83.33"})
    assert (found.matches[0].policy, found.warnings) == ({"extends": "mlqa"}, ())


def test_a_tools_own_score_may_be_the_official_metric(rows):
    log = {"doc_id": 0, "target": "100", "filtered_resps": "102", "relaxed_overall": 1.0}
    dataset = normeval.read(rows("20260301_120000_samples_chartqa.jsonl", log))
    assert normeval.evaluate(dataset, policies="official").warnings == ()


def test_the_files_of_ruler_and_vqa_are_read_unaided(rows):
    ruler = rows("qa_1.jsonl", {"index": 0, "input": "?", "outputs": ["12", "45"], "pred": "12"})
    [result] = normeval.evaluate(normeval.read(ruler), policies="official")
    assert result.percent("substring_recall") == 50
    answers = [{"answer": text} for text in ["yes"] * 2 + ["no"] * 8]
    annotation = {"question_id": 1, "answers": answers, "multiple_choice_answer": "no"}
    gold = rows("annotations.json", {"info": {}, "annotations": [annotation]})
    results = rows("results.json", [{"question_id": 1, "answer": "yes"}])
    [result] = normeval.evaluate(normeval.read(results, gold), policies="official")
    assert result.percent("vqa_accuracy") == pytest.approx(60)


@pytest.mark.parametrize("names", [("docvqa", "nq"), ("chartqa", "ruler"), ("popqa", "locomo")])
def test_benchmarks_with_different_metrics_share_a_report(names, rows, tmp_path):
    for name in names:
        rows(f"a/{name}.jsonl", row("x", "x", id=1, category=4))
        rows(f"b/{name}.jsonl", row("y", "x", id=1, category=4))
    study = normeval.read(str(tmp_path / "{system}" / "{dataset}.jsonl"))
    averages = normeval.evaluate(study, policies="official", ci=True).to_dict()["averages"]
    assert [(own["f1"], own["rank"]["f1"]) for own in averages] == [(100, 1), (0, 2)]
    files = normeval.read([tmp_path / f"a/{names[0]}.jsonl", tmp_path / f"b/{names[1]}.jsonl"])
    report = normeval.evaluate(files, policies="official", ci=True)
    assert [own["f1"] for own in report.to_dict()["results"]] == [100, 0]
