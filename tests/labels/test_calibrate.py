import json

import pytest

import normeval

ROWS = [
    ("Oslo", "Oslo", True),
    ("oslo", "Oslo", True),
    ("The Hague", "Hague", True),
    ("15", "1.5", False),
    ("in Oslo", "Oslo", True),
    ("Bergen", "Oslo", False),
    ("Paris", "Oslo", False),
]
CONTAINS = {"name": "contains", "extends": "squad-official", "accept": {"metric": "contains"}}


def calibrate(rows=ROWS, **options):
    predictions, answers, labels = map(list, zip(*rows, strict=True))
    return normeval.calibrate(predictions, answers, labels=labels, **options)


def write(path, records):
    path.write_text("".join(json.dumps(record) + "\n" for record in records))
    return path


@pytest.fixture
def judged(tmp_path):
    records = (
        {"id": f"q{number}", "prediction": prediction, "answers": [gold], "ok": label}
        for number, (prediction, gold, label) in enumerate(ROWS)
    )
    return write(tmp_path / "judged.jsonl", records)


def test_counts_accuracy_and_kappa():
    result = calibrate()["squad-official"]
    assert (result.total, result.false_accepts, result.false_rejects) == (7, 1, 1)
    assert result.accuracy == pytest.approx(100 * 5 / 7)
    by_chance = (4 * 4 + 3 * 3) / 49
    assert result.kappa == pytest.approx((5 / 7 - by_chance) / (1 - by_chance))


def test_kappa_is_undefined_when_everything_is_the_same():
    calibration = calibrate(ROWS[:1])
    assert json.loads(calibration.render("json"))["results"][0]["kappa"] is None
    assert "n/a" in calibration.render()
    assert "all labels are the same" in calibration.warnings[0]


def test_each_error_is_traced_to_its_step():
    result = calibrate()["squad-official"]
    effects = {e.step: (e.false_accepts_caused, e.false_rejects_cured) for e in result.steps}
    assert effects == {
        "lowercase": (0, 2),
        "remove_punctuation": (1, 0),
        "remove_articles": (0, 1),
        "collapse_whitespace": (0, 0),
    }
    [example] = result.false_accept_examples
    assert (example.prediction, example.steps) == ("15", ("remove_punctuation",))
    assert result.false_reject_examples[0].steps == ()


def test_an_extraction_step_can_cure_and_cause_errors():
    rows = [("<think>Oslo?</think>Bergen", "Oslo", False), ("<think>It is Oslo", "Oslo", True)]
    effects = {effect.step: effect for effect in calibrate(rows, policies="llm")["llm"].steps}
    effect = effects["remove_reasoning"]
    assert (effect.false_accepts_cured, effect.false_rejects_caused) == (1, 1)


def test_a_large_input_estimates_only_what_the_steps_cured(monkeypatch):
    padding = " and so on" * 40
    rows = [("oslo" + padding, "Oslo", n % 10 > 0) for n in range(1000)] + ROWS
    exact = calibrate(rows, policies=CONTAINS).to_dict()
    monkeypatch.setattr("normeval.labels.calibrator.LARGE_BYTES", 0)
    assert calibrate(rows, policies=CONTAINS, exact_steps=True).to_dict() == exact
    sampled = calibrate(rows, policies=CONTAINS)
    assert "cured counts are estimates" in sampled.warnings[0]
    [ours], [theirs] = sampled.to_dict()["results"], exact["results"]
    cured = [own["steps"][0].pop("false_rejects_cured") for own in (ours, theirs)]
    assert cured[0] == pytest.approx(cured[1], rel=0.3)
    assert ours | {"unexamined_rows": 0} == theirs != ours


def test_a_missing_prediction_is_rejected_and_an_abstention_can_be_right():
    rows = [(None, "Oslo", True), ("Unknown.", [], True)]
    result = calibrate(rows, no_answer="unknown")["squad-official"]
    assert (result.missing, result.false_rejects, result.true_accepts) == (1, 1, 1)
    assert "no-answer:unknown" in result.signature


@pytest.mark.parametrize(
    "pair", [(True, False), ("TRUE", "False"), (" Yes", "no "), (1, 0), ("1", "0"), (1.0, 0.0)]
)
def test_label_spellings(pair, tmp_path):
    records = [{"prediction": "x", "answers": ["x"], "ok": label} for label in (*pair, pair[0])]
    from_file = normeval.calibrate(normeval.read(write(tmp_path / "a.jsonl", records)), labels="ok")
    from_lists = calibrate([("x", "x", record["ok"]) for record in records])
    for [result] in (from_file, from_lists):
        assert (result.true_accepts, result.false_accepts) == (2, 1)


@pytest.mark.parametrize("field", [{"ok": "maybe"}, {"ok": 0.5}, {"ok": 2}, {"ok": None}, {}])
def test_any_other_label_is_an_error_that_names_the_row(field, cli, tmp_path):
    row = {"prediction": "x", "answers": ["x"]}
    path = write(tmp_path / "run.jsonl", [row | {"id": "q1", "ok": 1}, row | {"id": "q2"} | field])
    result = cli("calibrate", path, "--label", "ok")
    assert (result.exit_code, result.stdout) == (2, "")
    assert "row q2" in result.stderr


def test_labels_are_required():
    with pytest.raises(normeval.InputError, match="labels="):
        normeval.calibrate(["x"], ["x"])


def test_no_rows_is_an_error():
    with pytest.raises(normeval.InputError):
        normeval.calibrate([], [], labels=[])


def test_json_keeps_the_order_of_the_policies(cli, judged):
    arguments = ["--label", "ok", "-p", "llm", "-p", "raw", "--format", "json"]
    data = json.loads(cli("calibrate", judged, *arguments).stdout)
    keys = ("policy", "total", "false_accepts", "false_rejects")
    assert [[result[key] for key in keys] for result in data["results"]] == [
        ["llm", 7, 0, 0],
        ["raw", 7, 0, 3],
    ]
    dataset = normeval.read(judged)
    assert data == normeval.calibrate(dataset, labels="ok", policies=["llm", "raw"]).to_dict()


def test_golds_from_a_file_of_their_own(cli, tmp_path):
    (tmp_path / "run.csv").write_text("id,prediction,ok\nb,Bergen,no\na,oslo,YES\n")
    gold = write(tmp_path / "gold.jsonl", [{"id": id, "answers": ["Oslo"]} for id in "ab"])
    result = cli("calibrate", tmp_path / "run.csv", "--gold", gold, "--label", "ok")
    assert "100.00" in result.stdout


def test_the_table_shows_examples_as_text():
    table = calibrate([("\x1b[31mred", "Oslo", True), *ROWS]).render()
    assert '"\\x1b[31mred"' in table
    assert max(map(len, table.splitlines())) <= 80


def test_agreement_with_evouna(data):
    dataset = normeval.read(data / "judged/evouna-nq.jsonl")
    policies = ["raw", "squad-official", CONTAINS, "llm"]
    *plain, llm = normeval.calibrate(dataset, labels="correct", policies=policies)
    assert [
        (round(r.accuracy, 2), round(r.kappa, 3), r.false_accepts, r.false_rejects) for r in plain
    ] == [(37.87, 0.087, 3, 9377), (38.77, 0.095, 4, 9240), (81.22, 0.602, 117, 2718)]
    assert llm.accuracy >= 91
    assert llm.false_accepts <= 0.03 * llm.total


def lines_of(calibration):
    return [line.split() for line in calibration.render().splitlines()]


def test_policies_stand_side_by_side():
    lines = lines_of(calibrate(policies=["raw", CONTAINS]))
    assert ["raw", "contains"] in lines
    assert ["Accepted", "14.29", "42.86", "71.43", "14.29"] in lines
    assert ["exact_match", "yes", "1", "100.00", "4", "75.00"] in lines
    assert sum(line[:2] == ["Truly", "right:"] for line in lines) == 1


def test_an_error_that_policies_share_is_shown_once():
    table = calibrate(ROWS[2:], policies=["raw", "squad-official"]).render()
    assert table.count('"in Oslo"') == 1
    assert "\nraw, squad-official\n" in table


@pytest.mark.parametrize(
    ("rows", "columns", "cells"),
    [
        (ROWS[4:6], ["Understates", "by"], ["0.00", "50.00"]),
        (ROWS[2:4], ["Overstates", "by"], ["100.00", "50.00"]),
    ],
)
def test_a_gap_is_named_and_has_no_sign(rows, columns, cells):
    calibration = calibrate(rows)
    lines = lines_of(calibration)
    assert ["Metric", "Score", *columns] in lines
    assert ["EM", *cells] in lines
    assert calibration.results[0].overstatement["exact_match"] == float(cells[0]) - 50


def test_nothing_is_said_of_what_did_not_happen():
    table = calibrate([ROWS[0], ROWS[5]]).render()
    for absent in ("states by", "Caused", "but labelled", "interval"):
        assert absent not in table


def test_each_system_has_its_own_tables(judged, tmp_path):
    other = write(tmp_path / "other.jsonl", [{"prediction": "a", "answers": ["b"], "ok": True}])
    dataset = normeval.read([judged, other])
    table = normeval.calibrate(dataset, labels="ok", policies=["raw", "llm"]).render()
    assert "judged\n======\n\nTruly right: 57.14%" in table
    assert "other\n=====\n\nTruly right: 100.00%" in table


@pytest.mark.parametrize("has_questions", [True, False])
def test_examples_come_from_different_questions(has_questions):
    rows = [(f"guess {n}", f"gold {n // 1500}", True) for n in range(4500)]
    questions = [f"About {gold}?" for _, gold, _ in rows] if has_questions else None
    calibration = calibrate(rows, questions=questions)
    shown = [line[2] for line in lines_of(calibration) if line[1:2] == ['"guess']]
    assert shown == ['0"', '1500"', '3000"']
    stored = calibration.results[0].false_reject_examples
    assert [example.prediction for example in stored] == [f"guess {n}" for n in range(20)]


def test_a_long_example_keeps_its_mention_of_a_gold():
    answer = "Let me think. " * 30 + "It is Christiania, I believe. " + "That is all. " * 30
    table = calibrate([(answer, ["Oslo", "Christiania"], True)]).render()
    assert "Christiania," in table
    assert '"Christiania"' in table
    assert table.count("think") < 5


@pytest.mark.parametrize(
    ("columns", "asked", "hint"),
    [
        ({"ok": "yes"}, ["--label", "label"], "--label ok?"),
        ({"ok": "yes"}, [], "--label ok?"),
        ({"is_long": True, "correct": 1}, [], "--label correct?"),
        ({"is_long": True, "correct": 1}, ["--label", "is_lng"], "--label is_long?"),
        ({"a": True, "b": False}, [], "--label a or --label b?"),
        ({"verdict": "Correct Answer"}, ["--label", "x=='Correct'"], "--label verdict?"),
        ({"meta": {"judge": {"passed": True}}}, [], "--label meta.judge.passed?"),
        ({"topic": "maps"}, [], None),
        ({"topic": "maps"}, ["--label", "label"], None),
        ({"ok": "yes"}, ["--label", "ok", "--by", "model"], None),
    ],
)
def test_the_likely_column_of_labels_is_named(columns, asked, hint, cli, tmp_path):
    path = write(tmp_path / "run.jsonl", [{"prediction": "yes", "answers": ["no"], **columns}])
    result = cli("calibrate", path, *asked)
    assert (result.exit_code, result.stdout) == (2, "")
    assert f"Did you mean {hint}" in result.stderr if hint else "Did you mean" not in result.stderr


def test_the_likely_column_is_named_in_a_file_of_labels_and_in_python(judged, tmp_path):
    sheet = tmp_path / "labels.csv"
    sheet.write_text("id,My grade\nq1,yes\nq2,\n")
    with pytest.raises(normeval.InputError, match=r"Did you mean --label .*My grade"):
        normeval.calibrate(normeval.read(judged), labels_file=sheet)
    with pytest.raises(normeval.InputError, match="Did you mean --label ok"):
        normeval.calibrate(normeval.read(judged), labels="label")
