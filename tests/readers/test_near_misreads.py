"""Files that would give a wrong score if they were read in the obvious way."""

import gzip
import json

import numpy
import pandas
import pytest

import normeval


def write_rows(path, rows):
    path.write_text("".join(json.dumps(row) + "\n" for row in rows))
    return path


def test_a_shuffled_index_is_refused_and_a_reset_one_is_not(tmp_path):
    texts = [f"w{number}" for number in range(3000)]
    frame = pandas.DataFrame({"prediction": texts, "answer": texts}, index=range(5, 3005))
    files = tmp_path / "predictions.csv", tmp_path / "gold.csv"
    frame[["answer"]].to_csv(files[1])
    frame[["prediction"]].reset_index(drop=True).to_csv(files[0])
    assert normeval.evaluate(normeval.read(*files)).results[0].exact_match == 100
    frame[["prediction"]].sample(frac=1, random_state=0).to_csv(files[0])
    with pytest.raises(normeval.InputError, match="their index in different orders"):
        normeval.read(*files)


def test_scoring_a_copy_of_the_golds_warns_though_a_row_is_missing(tmp_path):
    rows = [{"id": n, "answer": f"g{n}", "llm_out": "wrong"} for n in range(10)]
    files = write_rows(tmp_path / "run.jsonl", rows[1:]), write_rows(tmp_path / "gold.jsonl", rows)
    assert "equals the golds" in " ".join(normeval.evaluate(normeval.read(*files)).warnings)


@pytest.mark.parametrize("gold", [1984.0, numpy.float32(1984), [1984.0], numpy.array([1984.0])])
def test_whole_floats_in_memory_warn(gold):
    assert "dtype=str" in normeval.evaluate(["1984"], [gold]).warnings[0]


def test_whole_floats_warn_in_parquet_and_where_the_file_spells_them(tmp_path):
    frame = pandas.DataFrame({"prediction": ["1984"], "answer": [1984.0]})
    frame.to_parquet(tmp_path / "rows.parquet")
    assert "dtype=str" in normeval.evaluate(normeval.read(tmp_path / "rows.parquet")).warnings[0]
    path = write_rows(tmp_path / "rows.jsonl", frame.to_dict("records"))
    [warning] = normeval.evaluate(normeval.read(path, gold_field="[answer]")).warnings
    assert "read as spelled" in warning


@pytest.mark.parametrize(("plain_rows", "rival"), [(0, "aliases"), (9000, "answers")])
def test_a_second_gold_column_stops_the_run(tmp_path, plain_rows, rival):
    row = {"prediction": "x", "answer": "y"}
    path = write_rows(tmp_path / "rows.jsonl", [row] * plain_rows + [row | {rival: ["x"]}])
    with pytest.raises(normeval.InputError, match="could each be the gold"):
        list(normeval.read(path))


def test_the_value_beside_aliases_is_a_gold():
    assert normeval.score("Paris", {"value": "Paris", "aliases": ["City of Light"]}).f1 == 1


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("Paris,Paris\nRome,Oslo\n", "usual name"),
        ("prediction,answer\n" + "," * 4_000_001, "limit"),
    ],
    ids=["no header", "endless row"],
)
def test_csv_refusals_name_the_cause(tmp_path, text, message):
    (tmp_path / "rows.csv").write_text(text)
    with pytest.raises(normeval.InputError, match=message):
        list(normeval.read(tmp_path / "rows.csv"))


@pytest.mark.parametrize(("name", "piece"), [("rows.json.gz", b"{},"), ("rows.txt.gz", b"\n\n")])
def test_a_small_gzip_of_very_many_values_is_refused(tmp_path, name, piece):
    (tmp_path / name).write_bytes(gzip.compress(b"[" + piece * 3_000_001 + b"{}]"))
    with pytest.raises(normeval.InputError, match="limit of 6,000,000"):
        normeval.read(tmp_path / name)
