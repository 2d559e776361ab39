"""Data frames in and out."""

import json

import pandas as pd
import pyarrow as pa
import pytest

import normeval

ROWS = [
    {"id": 7, "a": "The Nile", "b": "Congo", "answers": ["Nile", "Nil"], "kind": "river"},
    {"id": 8, "a": None, "b": "Oslo", "answers": ["Oslo"], "kind": "city"},
    {"id": 9, "a": "", "b": "", "answers": [], "kind": "city"},
]


@pytest.fixture(params=["pandas", "pandas of arrays", "pyarrow", "polars", "lazy", "datasets"])
def frame_of(request):
    return {
        "pandas": pd.DataFrame,
        "pandas of arrays": lambda rows: pa.Table.from_pylist(rows).to_pandas(),
        "pyarrow": pa.Table.from_pylist,
        "polars": lambda rows: pytest.importorskip("polars").DataFrame(rows),
        "lazy": lambda rows: pytest.importorskip("polars").LazyFrame(rows),
        "datasets": lambda rows: pytest.importorskip("datasets").Dataset.from_list(rows),
    }[request.param]


def test_a_frame_reads_as_its_file_does(frame_of, tmp_path):
    path = tmp_path / "rows.jsonl"
    path.write_text("\n".join(map(json.dumps, ROWS)))
    in_frame, in_file = (
        normeval.evaluate(normeval.read(own, prediction_field=["a", "b"]), by="kind", ci=True)
        for own in (frame_of(ROWS), path)
    )
    assert [(result.system, result.missing) for result in in_frame] == [("a", 1), ("b", 0)]
    assert in_frame.to_dict()["results"] == in_file.to_dict()["results"]


def test_evaluate_takes_frames_and_joins_them_by_id(frame_of):
    golds = [{"id": n, "answers": {"text": [f"g{n}"], "answer_start": [0]}} for n in range(4)]
    predicted = [{"id": n, "prediction": f"g{n % 3}"} for n in (3, 2, 1, 0)]
    both = [own | golds[own["id"]] for own in predicted]
    assert normeval.evaluate(frame_of(both)).results[0].f1 == 75
    assert normeval.evaluate(frame_of(predicted), frame_of(golds)).results[0].f1 == 75


def test_golds_that_went_through_csv_are_lists_again(tmp_path):
    pd.DataFrame(ROWS).to_csv(tmp_path / "rows.csv")
    dataset = normeval.read(pd.read_csv(tmp_path / "rows.csv"), prediction_field="b")
    assert [list(row.answers) for row in dataset] == [row["answers"] for row in ROWS]


def test_numbers_keep_their_spelling():
    frame = pd.DataFrame({"prediction": [1984, None, 1.1], "answer": ["1984", "5", "1.1"]})
    frame["prediction"] = frame["prediction"].astype("float32")
    assert [row.prediction for row in normeval.read(frame)] == ["1984", None, "1.1"]


def test_the_index_of_pandas_holds_ids_or_shows_a_shuffle():
    golds = pd.DataFrame({"answer": list("wxyz")})
    predicted = pd.DataFrame({"prediction": list("wxyz")}).iloc[::-1]
    with pytest.raises(normeval.InputError, match="index in different orders"):
        normeval.evaluate(predicted, golds)
    assert (
        normeval.evaluate(predicted.rename_axis("id"), golds.rename_axis("id")).results[0].f1 == 100
    )


def test_a_data_set_gives_the_rows_that_were_selected():
    datasets = pytest.importorskip("datasets")
    data = datasets.Dataset.from_list(ROWS).select([1, 0])
    assert [row.id for row in normeval.read(data, prediction_field="b")] == ["8", "7"]
    with pytest.raises(normeval.InputError, match="splits 'test'"):
        normeval.read(datasets.DatasetDict(test=data))


def test_frames_are_studied_and_compared():
    old, new = (normeval.read(pd.DataFrame(ROWS), prediction_field=name) for name in "ab")
    assert normeval.compare(old, new).results[0].metrics["f1"].difference == 0
    study = normeval.read(pd.DataFrame(ROWS), prediction_field=["a", "b"], dataset_field="kind")
    assert [average.f1 for average in normeval.evaluate(study).averages] == [75, 50]


@pytest.mark.parametrize(
    ("given", "message"),
    [
        (pd.DataFrame(), "is empty"),
        (pd.DataFrame([["a", "b"]], columns=["answer", "answer"]), "share a name"),
        (pd.DataFrame({"prediction": ["a"], "answer": [None]}), "the frame 'predictions'"),
        (ROWS, "not dict"),
    ],
)
def test_a_bad_frame_is_refused(given, message):
    with pytest.raises(normeval.InputError, match=message):
        list(normeval.read(given))


def test_the_option_may_be_repeated(cli):
    fields = ("--prediction-field", "a", "--prediction-field", "b")
    done = cli("score", "-", *fields, "--format", "json", stdin="\n".join(map(json.dumps, ROWS)))
    assert [result["system"] for result in json.loads(done.stdout)["results"]] == ["a", "b"]


@pytest.mark.parametrize("library", ["pandas", "polars", "pyarrow"])
def test_results_and_rows_become_frames(library):
    pytest.importorskip(library)
    report = normeval.evaluate(
        ["The Nile", ["x", "y"], None],
        [["Nile"], [["x", "y"], "z"], []],
        ["raw", "squad-official"],
        keep_rows=True,
    )
    results, rows = (pa.table(own.to_frame(library)) for own in (report, report.rows))
    assert results["f1"].to_pylist() == [result.f1 for result in report]
    assert rows["exact_match"].to_pylist() == [0, 1, 1, 1, 0, 0]
    assert rows["prediction"].to_pylist()[::2] == ["The Nile", '["x", "y"]', None]


def test_kept_rows_are_those_of_the_per_example_file(tmp_path):
    path, data = tmp_path / "rows.jsonl", normeval.read(pd.DataFrame(ROWS), prediction_field="a")
    report = normeval.evaluate(data, policies="llm", keep_rows=True, per_example=path)
    assert list(report.rows) == list(map(json.loads, path.read_text().splitlines()))
    assert len((report + report).rows) == 6
    assert normeval.evaluate(data).rows is None
