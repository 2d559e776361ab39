"""`normeval compare` and `normeval.compare`."""

import json
from pathlib import Path

import pytest

import normeval

STORED = Path(__file__).parent.parent / "compatibility" / "format-1"
# The gold, the old answer and the new one.
ROWS = {
    "same": ("Oslo", "Oslo", "oslo"),
    "wrong": ("Lima", "Quito", "Cusco"),
    "learnt": ("Nile", "Congo", "Nile"),
    "tidied": ("8", "eight", "8"),
    "forgot": ("Bern", "Bern", "=Zug | <b>"),
    "chatty": ("Rome", "Rome", "The answer is Rome."),
    "lost": ("Kyiv", "Kyiv", None),
}


def write(path, records):
    path.write_text("".join(json.dumps(record) + "\n" for record in records))
    return path


def records(side, key="id"):
    return [
        {**({key: name} if key else {}), "prediction": row[side], "answers": [row[0]]}
        for name, row in ROWS.items()
    ]


def ids(rows):
    return {row.id: row.form_only for row in rows}


def per_example(path, suffix=".jsonl", **options):
    written = path.with_name(f"{path.stem}-rows{suffix}")
    dataset = normeval.read(path, samples=options.pop("samples", False))
    normeval.evaluate(dataset, per_example=written, **options)
    return written


@pytest.fixture
def old(tmp_path):
    return write(tmp_path / "old.jsonl", records(1))


@pytest.fixture
def new(tmp_path):
    return write(tmp_path / "new.jsonl", records(2)[::-1])


def test_json_lists_the_rows_with_both_answers(cli, old, new):
    [result] = json.loads(cli("compare", old, new, "--format", "json").stdout)["results"]
    assert [row["id"] for row in result["broken"]] == ["lost", "chatty", "forgot"]
    assert result["fixed"][0] == {
        "id": "tidied",
        "question": None,
        "answers": ["8"],
        "old_prediction": "eight",
        "new_prediction": "8",
        "old_score": 0,
        "new_score": 1,
        "form_only": True,
    }
    assert result["form"] == {"policy": "llm", "fixed": 1, "broken": 1, "points": 0}


def test_the_figures_are_those_of_score(old, new):
    report = normeval.evaluate(normeval.read([old, new]), ci=True).to_dict()
    test = report["paired_tests"][-1]
    f1 = normeval.compare(old, new).to_dict()["results"][0]["metrics"]["f1"]
    assert [f1.pop("old"), f1.pop("new")] == [result["f1"] for result in report["results"]]
    assert f1 == {key: test[key] for key in ("difference", "interval", "p_value")}


@pytest.mark.parametrize("old_kind", [None, ".jsonl", ".csv"])
@pytest.mark.parametrize("new_kind", [None, ".jsonl", ".csv"])
def test_per_example_files_give_what_predictions_give(old, new, old_kind, new_kind):
    policies = ["squad-official", "llm"]
    files = [
        per_example(path, kind, policies=policies) if kind else path
        for path, kind in ((old, old_kind), (new, new_kind))
    ]
    found = normeval.compare(*files, None if old_kind or new_kind else policies)
    for change, expected in zip(found, normeval.compare(old, new, policies), strict=True):
        for part in ("policy", "metrics", "fixed", "broken"):
            assert getattr(change, part) == getattr(expected, part)


def test_stored_scores_need_no_policy_file():
    comparison = normeval.compare(STORED / "rows.csv", STORED / "rows.jsonl")
    assert comparison["stored"].metrics["f1"][:3] == pytest.approx((66.675, 66.675, 0))
    with pytest.raises(normeval.InputError, match="Pass its file with -p"):
        normeval.compare(STORED / "rows.csv", STORED / "input.jsonl")


def test_a_policy_that_the_files_lack_scores_them_anew(old, new):
    [change] = normeval.compare(per_example(old), per_example(new), "open-domain")
    assert ids(change.fixed) == {"learnt": False}


def test_two_policies_on_the_same_predictions_differ_in_form_alone(old):
    first, second = per_example(old), per_example(old, ".csv", policies="open-domain")
    [change] = normeval.compare(first, second)
    assert change.policies == ("squad-official", "open-domain")
    assert change.form_points == pytest.approx(change.metrics["exact_match"].difference)
    assert ids(change.fixed) == {"tidied": True}


def test_any_stored_metric_can_decide_and_gate(cli, old, new):
    files = [per_example(old), per_example(new)]
    for path in files:
        rows = map(json.loads, path.read_text().splitlines())
        write(path, [row | {"judge": row["contains"] / 2, "level": 3} for row in rows])
    [change] = normeval.compare(*files, metric="judge")
    assert ids(change.broken) == {"lost": False, "forgot": False}
    assert "level" not in change.metrics
    assert cli("compare", *files, "--fail-on-drop", "judge=0").exit_code == 0
    assert "no metric 'level'" in cli("compare", *files, "--fail-on-drop", "level=0").stderr


@pytest.mark.parametrize(
    ("gate", "status"),
    [("em=14", 1), ("EM=14.3", 0), ("contains=0", 0), ("f1", 2), ("f1=-1", 2), ("f1=nan", 2)],
)
def test_the_gate(cli, old, new, gate, status):
    assert cli("compare", old, new, "--fail-on-drop", gate).exit_code == status


def test_a_drop_of_just_the_limit_passes():
    comparison = normeval.compare(["a"] * 1000, ["b"] * 3 + ["a"] * 997, answers=["a"] * 1000)
    assert comparison.drops({"f1": 0.3}) == []
    assert "fell by 0.30 points" in comparison.drops({"f1": 0.29})[0]


@pytest.mark.parametrize("stored", [False, True])
def test_rows_without_ids_pair_by_question_or_else_in_order(tmp_path, stored):
    def compare(key, step):
        files = [
            write(tmp_path / "a.jsonl", records(1, key)),
            write(tmp_path / "b.jsonl", records(2, key)[::step]),
        ]
        return normeval.compare(*(map(per_example, files) if stored else files)).results[0]

    assert [row.question for row in compare("question", -1).fixed] == ["tidied", "learnt"]
    assert ids(compare(None, 1).fixed) == {"3": False, "4": True}
    with pytest.raises(normeval.InputError, match="neither id nor question"):
        compare(None, -1)


def test_ids_that_count_from_1_are_still_ids(tmp_path):
    rows = [{"id": n, "question": "Is it?", "prediction": "no", "answers": ["no"]} for n in (1, 2)]
    run = write(tmp_path / "run.jsonl", rows)
    assert normeval.compare(run, run).warnings == ()


def test_different_questions_are_refused(cli, old, tmp_path):
    done = cli("compare", old, write(tmp_path / "short.jsonl", records(2)[1:]))
    assert (done.exit_code, "'same' in 'old'" in done.stderr) == (2, True)


def test_a_gold_file_makes_an_absent_row_a_broken_one(old, tmp_path):
    short = write(tmp_path / "short.jsonl", records(1)[1:])
    assert ids(normeval.compare(old, short, gold=old).results[0].broken) == {"same": False}


def test_a_damaged_score_is_refused(old, new):
    rows = per_example(new)
    rows.write_text(rows.read_text().replace('"f1": 1.0', '"f1": 100', 1))
    with pytest.raises(normeval.InputError, match="f1 of id 'tidied'"):
        normeval.compare(per_example(old), rows)


def test_files_with_several_systems_pair_them_by_name(old, new, tmp_path):
    def both(name, *files):
        dataset = normeval.read(files, names=["x", "y"])
        normeval.evaluate(dataset, per_example=tmp_path / name)
        return tmp_path / name

    comparison = normeval.compare(both("a.jsonl", old, new), both("b.jsonl", new, new))
    assert [(change.system, len(change.fixed)) for change in comparison] == [("b:x", 2), ("b:y", 0)]


@pytest.mark.parametrize("stored", [False, True])
def test_samples_are_compared_by_their_mean(tmp_path, stored):
    files = [
        write(tmp_path / name, [{"id": "q", "prediction": p, "answers": ["x"]} for p in samples])
        for name, samples in (("a.jsonl", "xyyy"), ("b.jsonl", "xy"))
    ]
    if stored:
        files = [per_example(path, samples=True, policies=["raw", "code"]) for path in files]
    [row] = normeval.compare(*files, "raw", samples=not stored).results[0].fixed
    assert (row.new_prediction, row.old_score, row.new_score) == (["x", "y"], 0.25, 0.5)


def test_markdown_keeps_answers_as_text(cli, old, new):
    assert r'"=Zug \| &lt;b&gt;"' in cli("compare", old, new, "--format", "markdown").stdout
