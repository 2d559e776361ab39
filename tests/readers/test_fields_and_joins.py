import pytest

from normeval.base.errors import InputError
from normeval.readers import ReadOptions, open_sources

GOLD = [
    {"id": 7, "question": "Who?", "answers": ["a"], "topic": "people"},
    {"id": 8, "question": "Où?", "answers": ["b"], "topic": "places"},
]
PAIRS = [("x", ["a"]), ("y", ["b"])]


@pytest.mark.parametrize(
    ("columns", "prediction", "gold"),
    [
        ("answer ground_truth", "answer", "ground_truth"),
        ("pred gold_answer label", "pred", "gold_answer"),
        ("prediction label", "prediction", "label"),
        ("Generated-Answer ANSWER context", "Generated-Answer", "ANSWER"),
    ],
)
def test_the_usual_names(columns, prediction, gold, read, write):
    row = {name: name for name in columns.split()}
    assert read(write("a.jsonl", [row])).pairs == [(prediction, [gold])]


@pytest.mark.parametrize(
    ("columns", "message"),
    [
        ("prediction answer answers", "'answers', 'answer' could each be the gold"),
        ("prediction answer answer_2", "could each be the gold"),
        ("prediction response answer", "'prediction', 'response' could each be the prediction"),
        ("answer answers", "no column has a usual name for the prediction"),
        ("question answer", "no column has a usual name for the prediction"),
        ("prediction label", "no column has a usual name for the gold"),
    ],
)
def test_doubtful_columns_are_listed(columns, message, read, write):
    with pytest.raises(InputError, match=message):
        read(write("a.jsonl", [dict.fromkeys(columns.split(), "1")]))


def test_options_take_names_or_paths(read, write):
    path = write("a.csv", "Key,Run 1 (new),gold.a,gold.b\nk,x,a,b\n")
    options = {"id_field": "key", "prediction_field": "Run 1 (new)"}
    assert read(path, gold_field="gold.a", **options).pairs == [("x", ["a"])]
    reading = read(path, gold_field='["gold.a", "gold.b"]', **options)
    assert (reading.ids, reading.pairs) == (["k"], [("x", ["a", "b"])])


def test_an_array_of_arrays(read, write):
    path = write("a.json", [["x", ["a"]], ["y", "b"]])
    assert read(path, prediction_field="[0]", gold_field="[1]").pairs == PAIRS
    with pytest.raises(InputError, match="the rows are arrays"):
        read(path, write("g.jsonl", GOLD))


def test_rows_inside_each_line(read, write):
    lines = [{"items": [{"pred": text, "gold": golds}]} for text, golds in PAIRS]
    assert read(write("a.jsonl", lines), rows="items").pairs == PAIRS


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"prediction_field": "nope"}, "No row has 'nope'.*pred = 'x'"),
        ({"gold_field": "gold[].txet"}, "--gold-field"),
        ({"gold_field": "gold["}, "valid JMESPath"),
        ({"gold_field": "abs(pred)"}, "fails"),
        ({"id_field": "nope"}, "--id-field"),
        ({"rows": "nope"}, "finds no rows"),
        ({"fields": ("nope",)}, "No row has 'nope'.*pred = 'x'"),
        ({"encoding": "nope"}, "no encoding"),
        ({"input_format": "jsnol"}, "jsonl"),
    ],
)
def test_an_option_that_finds_nothing_is_an_error(options, message, read, write):
    with pytest.raises(InputError, match=message):
        read(write("a.jsonl", [{"pred": "x", "gold": [{"text": "a"}]}] * 2), **options)


def test_fields_come_from_the_prediction_else_the_gold(read, write):
    rows = [{"id": 7, "pred": "x", "topic": 1, "m": {"ok": True}}, {"id": 8, "pred": "y"}]
    reading = read(write("a.jsonl", rows), write("g.jsonl", GOLD), fields=("topic", "m.ok"))
    assert [example.fields for example in reading.examples] == [
        {"topic": "1", "m.ok": "true"},
        {"topic": "places", "m.ok": None},
    ]


def test_a_field_that_only_a_late_row_has(read, write):
    row = {"pred": "x", "gold": "a"}
    reading = read(write("a.jsonl", [row] * 5000 + [row | {"late": 0}]), fields=("late",))
    assert reading.examples[-1].fields == {"late": "0"}


@pytest.mark.parametrize(
    ("name", "content", "method"),
    [
        ("p.json", {"8": "y", "7": "x"}, "on ids"),
        ("p.json", {"model": "m", "predictions": {"8": "y", "7": "x"}}, "on ids"),
        ("p.csv", "question_id,answer\n 8 ,y\n7,x\n", "on ids"),
        ("p.csv", "question,prediction\nOu\u0300? ,y\nWho?,x\n", "on the question"),
        ("p.json", {"Où?": "y", "Who?": "x"}, "on the question"),
        ("p.csv", "prompt,output\nQ: Who?,x\nQ: Où?,y\n", "by position"),
        ("p.json", ["x", "y"], "by position"),
        ("p.txt", "\ufeffx\r\ny\r\n\r\n", "by position"),
    ],
)
def test_joins(name, content, method, read, write):
    has_ids = not (isinstance(content, dict) and "Who?" in content)
    gold = (
        GOLD
        if has_ids
        else [{"question": row["question"], "answer": row["answers"]} for row in GOLD]
    )
    reading = read(write(name, content), write("g.jsonl", gold))
    assert reading.pairs == PAIRS
    assert f"joined {method}" in reading.note


def test_the_id_column_that_both_files_have_wins(read, write):
    rows = [{"id": 1, "qid": 2, "pred": "y"}, {"id": 2, "qid": 1, "pred": "x"}]
    assert read(write("p.jsonl", rows), write("g.csv", "qid,answer\n1,a\n2,b\n")).pairs == PAIRS


def test_missing_and_extra_ids_are_counted(read, write):
    reading = read(write("p.json", {"8": "y", "9": "z", "10": "z"}), write("g.jsonl", GOLD))
    assert reading.pairs == [(None, ["a"]), ("y", ["b"])]
    assert "1 id of 2 missing" in reading.warnings
    assert "2 extra ids" in reading.warnings


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("p.json", {"1": "x"}, "no ids in common"),
        ("p.jsonl", [{"id": 7, "pred": "x"}, {"id": "7", "pred": "y"}], "duplicate id '7'"),
        ("p.csv", "question,pred\nWhy?,x\nHow?,y\n", "no questions in common"),
        ("p.csv", "question,pred\nWho?,x\nWho?,y\n", "duplicate question"),
        ("p.csv", "topic,pred\nplaces,y\npeople,x\n", "'topic' in different orders"),
        ("p.txt", "x\ny\nz\n", "has 3 rows and g.jsonl has 2"),
        ("p.txt", "x\n", "has 1 row and g.jsonl has 2"),
    ],
)
def test_files_that_cannot_be_joined(name, content, message, read, write):
    with pytest.raises(InputError, match=message):
        read(write(name, content), write("g.jsonl", GOLD))


@pytest.mark.parametrize(
    ("name", "content", "warning"),
    [
        ("p.csv", "id,question,pred\n7,Où?,y\n8,où,x\n", "the question differs"),
        ("p.txt", "x\ny\n", "Check that their order is the same"),
    ],
)
def test_doubtful_joins_get_a_warning(name, content, warning, read, write):
    assert warning in read(write(name, content), write("g.jsonl", GOLD)).warnings


def test_blank_lines_of_text_files_keep_their_place(read, write):
    predictions = write("p.txt", '[1] a\n\n"c\u2028d\n')
    reading = read(predictions, write("g.txt", "007\n\n['c', 'd']\n\n\n"))
    assert reading.pairs == [("[1] a", ["007"]), ("", []), ('"c\u2028d', ["c", "d"])]
    assert "empty in 1 row," in reading.warnings


def test_input_format_and_encoding_beside_a_gold_file(read, write):
    gold = write("g.json", '{"7": "é"}')
    predictions = write("p.dat", "id,pred\n7,é\n".encode("cp1252"))
    reading = read(predictions, gold, input_format="csv", encoding="cp1252", gold_encoding="utf-8")
    assert reading.pairs == [("é", ["é"])]


@pytest.mark.parametrize(
    ("paths", "names"),
    [
        (["runs/v1.5.jsonl", "b.jsonl.gz"], ["v1.5", "b"]),
        (["x/a/p.jsonl", "x/b/p.jsonl", "x/b/q.jsonl"], ["a/p", "b/p", "q"]),
        (["p.jsonl", "p.json"], ["p.jsonl", "p.json"]),
    ],
)
def test_systems_are_named_by_their_paths(paths, names, write):
    files = [write(path, '{"pred": "x", "gold": "a"}') for path in paths]
    assert [source.name for source in open_sources(files, None, ReadOptions())] == names


@pytest.mark.parametrize("names", [(), ("a",), ("a", "a"), ("a", "")])
def test_names_must_be_one_each_and_distinct(names, write):
    path = write("p.jsonl", '{"pred": "x", "gold": "a"}')
    with pytest.raises(InputError, match="name"):
        open_sources([path, path], None, ReadOptions(), names)


def test_golds_in_several_cells(read, write):
    path = write("a.csv", "id,pred,answer,aliases\n1,x,a,['b' 'c']\n2,y,d,\n3,z,,\n")
    reading = read(path, gold_field="[answer, aliases][]")
    assert reading.pairs == [("x", ["a", "b", "c"]), ("y", ["d"]), ("z", [])]
    assert "empty in 1 row," in reading.warnings
