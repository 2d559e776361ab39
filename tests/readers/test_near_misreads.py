"""Files that would give a wrong score if they were read in the obvious way."""

import gzip
import json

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
