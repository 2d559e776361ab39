"""Studies inside one file, and per-example files read back."""

import pytest

import normeval
from normeval import InputError


def row(id, prediction, gold, **more):
    return {"id": id, "prediction": prediction, "answers": [gold], **more}


def without(rows, *keys):
    return [{key: value for key, value in own.items() if key not in keys} for own in rows]


def scores(data, **options):
    report = normeval.evaluate(data, **options)
    return [(result.dataset, result.total, result.exact_match) for result in report.results]


ROWS = [row(1, "x", "x", set="b"), row(1, "x", "y", set="a"), row(2, "z", "z", set="a")]
UNIQUE = [own | {"id": number} for number, own in enumerate(ROWS)]
STUDY = [("a", 2, 50), ("b", 1, 100)]
STORED = {"system": "s", "policy": "raw", "normalized_prediction": ""}


def test_a_column_makes_a_study(write):
    data = normeval.read(write("rows.jsonl", ROWS), dataset_field="set")
    assert scores(data) == scores(data, by="prediction") == STUDY
    assert normeval.evaluate(data).averages[0].exact_match == 75
    assert scores(normeval.read("rows.jsonl", dataset_field="set", datasets="b")) == STUDY[1:]


@pytest.mark.parametrize("samples", [False, True])
@pytest.mark.parametrize(
    ("rows", "not_ours", "not_theirs"), [(ROWS, "", ""), (UNIQUE, "set", ""), (UNIQUE, "", "set")]
)
def test_the_column_may_be_in_either_file(write, rows, not_ours, not_theirs, samples):
    write("p.jsonl", without(rows[::-1], "answers", not_ours))
    write("g.jsonl", without(rows, "prediction", not_theirs))
    data = normeval.read("p.jsonl", "g.jsonl", dataset_field="set", samples=samples)
    assert scores(data) == STUDY


@pytest.mark.parametrize(
    ("rows", "options", "message"),
    [
        ([*ROWS, row(3, "x", "x")], {}, "id '3' is in no data set"),
        ([*ROWS, ROWS[1]], {}, "line 4: duplicate id '1', first seen at line 2"),
        ([*ROWS, row(3, "x", "x", set="A")], {}, "data sets 'a' and 'A'"),
        (ROWS, {"datasets": "c"}, "No row is of the data set 'c'"),
        (without(UNIQUE, "set"), {}, "No row has 'set', which --dataset-field names"),
    ],
)
def test_faults_in_a_study(write, rows, options, message):
    with pytest.raises(InputError, match=message):
        normeval.read(write("rows.jsonl", rows), dataset_field="set", **options)


def test_a_data_set_without_predictions_must_be_left_out_by_name(write):
    paths = write("p.jsonl", without(ROWS[1:], "answers")), write("g.jsonl", ROWS)
    with pytest.raises(InputError, match="jsonl has no rows of the data set 'b'"):
        normeval.read(*paths, dataset_field="set")
    assert scores(normeval.read(*paths, dataset_field="set", datasets="a")) == STUDY[:1]


@pytest.mark.parametrize("name", ["out.jsonl", "out.csv"])
def test_a_stored_study_comes_back(write, name):
    data = normeval.read(write("rows.jsonl", ROWS), dataset_field="set")
    normeval.evaluate(data, policies=["raw", "squad-official"], per_example=name)
    assert scores(normeval.read(name)) == STUDY


@pytest.mark.parametrize(
    ("keys", "datasets"),
    [({}, ["b", "a"]), ({"signature": "x", "study": True}, ["b", "a"]), ({"signature": "x"}, [])],
)
def test_which_stored_files_are_studies(write, keys, datasets):
    rows = [own | STORED | keys | {"dataset": own["set"]} for own in UNIQUE]
    assert normeval.read(write("out.jsonl", rows)).datasets == datasets


@pytest.mark.parametrize("samples", [False, True])
def test_stored_row_numbers_are_kept_but_are_no_ids(write, samples):
    rows = [row(n, text, text, question=text, numbered=True) for n, text in ((7, "x"), (3, "y"))]
    write("out.jsonl", [own | STORED for own in rows])
    [source] = normeval.read("out.jsonl", samples=samples).sources[None]
    [batch] = source.batches()
    assert (batch.ids, batch.has_ids) == (["7", "3"], False)
    write("g.jsonl", [rows[0] | {"id": 3}, rows[1] | {"id": 7}])
    assert scores(normeval.read("out.jsonl", "g.jsonl", samples=samples)) == [(None, 2, 100)]


def test_each_file_has_its_own_encoding(write):
    paths = write("p.txt", "Zürich\n"), write("g.txt", "Zürich\n".encode("cp1252"))
    assert scores(normeval.read(*paths, gold_encoding="cp1252")) == [(None, 1, 100)]
    with pytest.raises(InputError, match="Name its encoding with --gold-encoding"):
        normeval.read(*paths)
    with pytest.raises(InputError, match=r"p\.txt is UTF-8.*--gold-encoding utf-8"):
        normeval.read(*paths[::-1], encoding="cp1252")
