"""From a sample to label, through a spreadsheet, to an estimate."""

import csv
import json
from collections import Counter
from pathlib import Path

import pytest

import normeval

# The verdict is right on the first two kinds, and misses the third.
KINDS = [("Oslo", True), ("Bergen", False), ("It is Oslo", True), ("Oslo", True)]
IDS = ["007", "7", "1-2", "1.10", "1.1", "123456789012345678", "=cmd", "12e3", "TRUE", "q"]


def write_run(ids, path="run.jsonl"):
    rows = (
        {
            "id": id,
            "question": f"Which city is number {'abcdefghij'[n % 10] * (1 + n // 10)}?",
            "prediction": KINDS[n % 4][0],
            "answers": ["Oslo"],
            "half": n % 2,
        }
        for n, id in enumerate(ids)
    )
    Path(path).write_text("\n".join(map(json.dumps, rows)))


@pytest.fixture(autouse=True)
def run(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    write_run([f"q{n}" for n in range(400)])


def read_csv(path="labels.csv"):
    with Path(path).open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))


def save(rows, encoding="utf-8", **dialect):
    with Path("labels.csv").open("w", encoding=encoding, newline="") as file:
        writer = csv.DictWriter(file, rows[0], **dialect)
        writer.writeheader()
        writer.writerows(rows)


def labelled(n=60, words=("no", "yes")):
    normeval.sample(normeval.read("run.jsonl"), n=n, output="labels.csv")
    return [row | {"label": words[row["prediction"] != "Bergen"]} for row in read_csv()]


def calibrate(**options):
    return normeval.calibrate(normeval.read("run.jsonl"), labels_file="labels.csv", **options)


def test_the_sample_hides_the_verdict_and_is_never_overwritten(cli):
    assert cli("sample", "run.jsonl", "-n", 20, "--output", "labels.csv").exit_code == 0
    rows = read_csv()
    assert list(rows[0]) == ["id", "question", "prediction", "golds", "label"]
    assert (len({row["id"] for row in rows}), {row["label"] for row in rows}) == (20, {""})
    again = cli("sample", "run.jsonl", "--seed", 1, "--output", "labels.csv")
    assert (again.exit_code, read_csv()) == (2, rows)


def test_a_seed_fixes_the_draw_and_a_larger_one_extends_it():
    def ids(**options):
        return [example.id for example in normeval.sample(normeval.read("run.jsonl"), **options)]

    assert ids(n=10) == ids(n=30)[:10] != ids(n=10, seed=1)
    assert len(set(ids(n=1000))) == 400


def test_every_row_is_as_likely_across_batches():
    rows = ["x"] * 12_000
    drawn = [int(e.id) for seed in range(5) for e in normeval.sample(rows, rows, n=600, seed=seed)]
    tenths = Counter((id - 1) // 1200 for id in drawn)
    assert all(240 < tenths[tenth] < 360 for tenth in range(10))


def test_the_estimate_covers_all_rows_and_the_agreement_the_labelled_ones(cli):
    save(labelled())
    done = cli("calibrate", "run.jsonl", "--labels", "labels.csv", "--format", "json")
    [result] = json.loads(done.stdout)["results"]
    estimate = result["estimate"]
    assert (result["total"], result["rows"], result["false_accepts"]) == (60, 400, 0)
    assert estimate["low"] < 75 < estimate["high"]
    assert estimate["value"] == pytest.approx(
        50 + 50 * result["false_rejects"] / (result["false_rejects"] + result["true_rejects"])
    )
    assert result["overstatement"]["exact_match"] == pytest.approx(50 - estimate["value"])
    assert result["reasons"]["exact_match"]["accuracy"] == 100
    assert "only if the labelled rows are a random sample" in " ".join(calibrate().render().split())


def test_with_every_row_labelled_the_estimate_is_the_truth():
    save(labelled(400))
    assert calibrate().results[0].estimate == (75, 75, 75)


@pytest.mark.parametrize(
    "options", [{"delimiter": ";"}, {"delimiter": "\t"}, {"encoding": "utf-8-sig"}]
)
def test_a_spreadsheets_dialect_and_order_change_nothing(options):
    save(rows := labelled(words=("FALSE", "TRUE")))
    expected = calibrate().to_dict()
    save(rows[::-1], **options)
    assert calibrate().to_dict() == expected


def test_ids_that_a_spreadsheet_converted_are_recovered():
    write_run(IDS)
    saved = {"007": "7", "1-2": "2-Jan", "1.10": "1.1", IDS[5]: "1.23457E+17", "12e3": "1.20E+04"}
    save([row | {"id": saved.get(row["id"], row["id"])} for row in labelled(10)])
    calibrate(per_example="rows.jsonl")
    records = map(json.loads, Path("rows.jsonl").read_text().splitlines())
    assert [record["label"] for record in records] == [KINDS[n % 4][1] for n in range(10)]


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"id": "elsewhere"}, "no single row of run has the id 'elsewhere'"),
        ({"prediction": "Trondheim"}, "Labels hold for the run that they were sampled from"),
        ({"label": "Correct Answer"}, "label=='Correct Answer'"),
    ],
)
def test_a_faulty_row_is_named(change, message):
    first, *rest = labelled()
    save([*rest, first | change])
    with pytest.raises(normeval.InputError, match=f"labels.csv, .* 61: .*{message}"):
        calibrate()


def test_two_labels_for_one_row_are_refused():
    rows = labelled()
    save([*rows, rows[0]])
    with pytest.raises(normeval.InputError, match="a second label"):
        calibrate()


def test_a_blank_is_no_label_even_in_a_comparison():
    rows = labelled(words=("Wrong", "Correct Answer"))
    save([*rows[:50], *(row | {"label": ""} for row in rows[50:])])
    calibration = calibrate(labels="label=='Correct Answer'")
    assert calibration.results[0].total == 50
    assert any("10 rows without a label" in warning for warning in calibration.warnings)


def test_a_sample_that_follows_the_verdict_is_called_out():
    save([row for row in labelled(200) if row["prediction"] != "Oslo"])
    assert any("hardly a random sample" in warning for warning in calibrate().warnings)


def test_groups_and_workers():
    save(labelled(400))
    groups = calibrate(by="half").results[0].by
    assert {half: (own.accuracy, own.estimate.value) for half, own in groups.items()} == {
        "0": (50, 100),
        "1": (100, 50),
    }
    assert calibrate(by="half", jobs=2).to_dict() == calibrate(by="half").to_dict()


def test_tuning_writes_a_child_that_has_the_reported_gain(cli):
    save(labelled(400))
    arguments = ["run.jsonl", "--labels", "labels.csv", "--tune", "tuned.yaml", "--format", "json"]
    tuning = json.loads(cli("calibrate", *arguments).stdout)["tuning"]
    assert (tuning["beats_parent"], tuning["held_out"]["tuned"]) == (True, 100)
    assert tuning["held_out"]["rows"] == tuning["tuning"]["rows"] == 200
    assert "extends: squad-official" in Path("tuned.yaml").read_text()
    assert calibrate(policies="tuned.yaml").results[0].accuracy == 100


def test_tuning_says_when_nothing_beats_the_parent():
    save(labelled(100))
    calibration = calibrate(policies="llm", tune="tuned.yaml")
    assert "Nothing beats llm beyond noise" in calibration.render()
    assert normeval.load_policy("tuned.yaml").digest == normeval.load_policy("llm").digest


def test_tuning_never_overwrites_its_parent():
    save(labelled())
    Path("mine.yaml").write_text("extends: raw")
    with pytest.raises(normeval.InputError, match="not as --tune wrote it"):
        calibrate(policies="mine.yaml", tune="mine.yaml")


def test_tuning_overwrites_only_what_it_wrote():
    save(labelled())
    calibrate(tune="tuned.yaml")
    calibrate(tune="tuned.yaml")
    with pytest.raises(normeval.InputError, match="one of the inputs"):
        calibrate(policies="tuned.yaml", tune="tuned.yaml")
    edited = Path("tuned.yaml").read_text() + "after: [casefold]\n"
    Path("tuned.yaml").write_text(edited)
    with pytest.raises(normeval.InputError, match="not as --tune wrote it"):
        calibrate(tune="tuned.yaml")
    assert Path("tuned.yaml").read_text() == edited
