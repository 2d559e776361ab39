"""Where the right reading is known it is used, and where a wrong one is likely the run stops."""

import numpy
import pyarrow
import pyarrow.parquet
import pytest

import normeval
from normeval import InputError
from normeval.readers import recognition
from normeval.readers.layouts.base import Tool


@pytest.mark.parametrize("gold", [1984.0, numpy.float32(1984), [1984.0], numpy.array([1984.0])])
def test_a_whole_float_in_memory_has_no_point(gold):
    report = normeval.evaluate(["1984"], [gold], "raw")
    assert (report.results[0].exact_match, list(report.warnings)) == (100, [])


@pytest.mark.parametrize("floats", [numpy.float16, numpy.float32, numpy.float64])
def test_floats_in_parquet_have_their_shortest_form(floats, read, write):
    values = pyarrow.array(numpy.array([1.1, 1984], floats))
    lists = pyarrow.FixedSizeListArray.from_arrays(values, 1)
    table = pyarrow.table({"id": [7.0, 8.0], "pred": values, "answers": lists})
    pyarrow.parquet.write_table(table, write("a.parquet", ""))
    reading = read("a.parquet")
    assert reading.pairs == [("1.1", ["1.1"]), ("1984", ["1984"])]
    assert (reading.ids, reading.warnings) == (["7", "8"], "")


def test_a_json_number_keeps_its_spelling(read, write):
    path = write("a.jsonl", [{"pred": "1984", "answer": 1984.0}])
    for field in ("answer", "not_null(answer)"):
        reading = read(path, gold_field=field)
        assert reading.pairs == [("1984", ["1984.0"])]
        assert "read as spelled" in reading.warnings


def test_a_header_line_is_not_scored(read, write):
    reading = read(write("p.txt", "Prediction\nx\n"), write("g.txt", "gold answer\ny\n"))
    assert reading.pairs == [("x", ["y"])]
    assert "header on line 1" in reading.note


def numbered(key, ids, **more):
    return [{"id": id, key: "x"} | {k: v.format(id) for k, v in more.items()} for id in ids]


@pytest.mark.parametrize(
    ("predictions", "golds", "doubt"),
    [
        ("Gold\nx\n", "Gold\ny\n", "first-line"),
        ("1\tx\n2\ty\n", "x\ny\n", "tabs"),
        (numbered("pred", [2, 0, 1]), "x\ny\nz\n", "id-order"),
        (numbered("pred", range(10)), numbered("gold", range(1, 11)), "id-order"),
        (
            numbered("pred", range(3), question="River {}?"),
            numbered("gold", range(3), question="Town {}?"),
            "other-questions",
        ),
    ],
)
def test_a_doubt_stops_the_run_until_it_is_allowed(predictions, golds, doubt, read, write):
    paths = [
        write(name + (".txt" if isinstance(rows, str) else ".jsonl"), rows)
        for name, rows in (("p", predictions), ("g", golds))
    ]
    with pytest.raises(InputError, match=f"--allow {doubt}"):
        read(*paths)
    assert len(read(*paths, allow=doubt).examples) == len(
        golds.split() if isinstance(golds, str) else golds
    )


def test_a_column_of_empty_golds_is_doubted(read, write):
    with pytest.raises(InputError, match="--allow placeholders"):
        read(write("a.csv", "pred,gold\nx,\ny, \n"))
    assert read("a.csv", allow="placeholders").pairs == [("x", []), ("y", [])]


def test_a_row_of_totals_is_no_question(read, write):
    rows = "id,pred,gold,em\n1,x,x,1\n"
    with pytest.raises(InputError, match="line 3: this looks like a row of totals"):
        read(write("a.csv", rows + "Average,,,1.0\n\n"))
    assert read(write("a.csv", rows + "total,x,y,\n")).ids == ["1", "total"]


def test_a_question_inside_a_prompt_is_the_same(read, write):
    ours = write("p.jsonl", numbered("pred", range(3), question="Q: Town {}? A:"))
    assert not read(ours, write("g.jsonl", numbered("gold", range(3), question="town {}"))).warnings


def test_a_copy_of_the_golds_is_scored_only_by_name(read, write):
    rows = [{"id": n, "answer": f"g{n}"} for n in range(3)]
    paths = write("p.jsonl", [row | {"mine": "x"} for row in rows]), write("g.jsonl", rows)
    with pytest.raises(InputError, match=r"equals the golds.*mine = 'x'"):
        read(*paths)
    assert read(*paths, prediction_field="answer").pairs[0] == ("g0", ["g0"])


def test_golds_that_all_spell_lists_are_lists(read, write):
    rows = [{"pred": "a", "answer": "['a', 'b']"}, {"pred": "c", "answer": '["c"]'}]
    assert read(write("a.jsonl", rows)).pairs == [("a", ["a", "b"]), ("c", ["c"])]
    assert read("a.jsonl", gold_field="[answer]").pairs[0] == ("a", ["['a', 'b']"])
    rows[1]["pred"] = '["c"]'
    assert read(write("a.jsonl", rows)).pairs[1] == ('["c"]', ['["c"]'])
    with pytest.raises(InputError, match="literal_eval"):
        normeval.evaluate(["a", "c"], [row["answer"] for row in rows])


@pytest.mark.parametrize("key", ["id", "question"])
@pytest.mark.parametrize(("keep", "kept", "warns"), [("first", None, True), ("last", "z", False)])
@pytest.mark.parametrize("is_joined", [False, True])
def test_a_resumed_run(key, keep, kept, warns, is_joined, read, write):
    rows = [{key: n, "pred": text, "gold": n} for n, text in (("a", None), ("b", "y"), ("a", "z"))]
    gold = write("g.jsonl", rows[:2]) if is_joined else None
    reading = read(write("p.jsonl", rows), gold, keep=keep)
    assert reading.pairs == [(kept, ["a"]), ("y", ["b"])]
    assert bool(reading.warnings) == warns


def test_repeated_ids_have_several_causes(read, write):
    write("p.jsonl", [{"id": 1, "pred": "x", "gold": gold} for gold in "ab"])
    with pytest.raises(InputError, match=r"--keep last.*--dataset-field.*--samples"):
        read("p.jsonl")
    with pytest.raises(InputError, match="have different golds"):
        read("p.jsonl", keep="last")


def test_the_error_shows_each_path_with_a_value(read, write):
    row = {"a b": None, "llm": {"reply": [{"text": "Lima"}]}, "answers": ["Ica"]}
    with pytest.raises(InputError, match="--prediction-field") as error:
        read(write("p.jsonl", [row, row | {"a b": "x"}]))
    assert str(error.value).endswith(
        "p.jsonl have: \"a b\" = 'x'; llm.reply[0].text = 'Lima'; answers = ['Ica']."
    )


def test_one_row_of_a_plugins_tool_is_no_map(read, write, monkeypatch):
    class Quiz(Tool):
        name, marks, id, prediction = "quiz", ("item", "said"), "item", "said"

    monkeypatch.setattr(recognition, "plugin_tools", lambda: [Quiz])
    gold = write("g.json", {"7": "x"})
    assert read(write("p.jsonl", [{"item": "7", "said": "y"}]), gold).pairs == [("y", ["x"])]
    assert read(write("p.jsonl", [{"7": "y"}]), gold).pairs == [("y", ["x"])]


def test_rows_under_several_keys(read, write):
    row = {"pred": "x", "gold": "y"}
    write("p.json", {"one": [row], "2": [row, row]})
    with pytest.raises(InputError, match=r"""--rows '\*\[\]'.*"2" \(2 rows"""):
        read("p.json")
    assert [len(read("p.json", rows=rows).pairs) for rows in ("one", '"2"', "*[]")] == [1, 2, 3]


@pytest.mark.parametrize(("em", "f1"), [(True, 0.5), (100, 50)])
def test_the_usual_score_columns_are_carried(em, f1, write):
    row = {"pred": "x", "gold": "y", "EM": em, "f1_score": f1, "finish_reason": "length"}
    [source] = normeval.read(write("p.jsonl", [row, row | {"finish_reason": "stop"}])).sources[None]
    [batch] = source.batches()
    scores = {name: float(column[0]) for name, column in batch.tool_scores.items()}
    assert (scores, batch.cut_off) == ({"exact_match": 1, "f1": 0.5}, [True, False])
