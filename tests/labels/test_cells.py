"""A label belongs to the text that was labelled, whatever a spreadsheet made of that text."""

import csv
from pathlib import Path

import pytest

import normeval

LONG = "word " * 100


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def calibrate(text, cell, encoding="utf-8"):
    with Path("labels.csv").open("w", encoding=encoding, newline="") as file:
        rows = [["id", "prediction", "label"], ["a", cell, "yes"], ["b", "Oslo", "no"]]
        csv.writer(file).writerows(rows)
    options = {"ids": ["a", "b"], "labels_file": "labels.csv", "labels_encoding": encoding}
    return normeval.calibrate([text, "Oslo"], ["x", "y"], **options)


@pytest.mark.parametrize(
    ("text", "cell"),
    [
        ("007", "7"),
        ("1.50", "1.5"),
        ("1.50", "1,5"),
        ("1,000", "1000"),
        ("50%", "0.5"),
        ("$5", "$5.00"),
        ("(12)", "-12"),
        ("123456789012345678", "1.23457E+17"),
        ("3.14159265358979", "3.141592654"),
        ("1-2", "02-Jan"),
        ("1/2", "1/2/2026"),
        ("1.5", "01. Mai"),
        ("SEPT2", "02-Sep"),
        ("March 15, 2024", "15-Mar-24"),
        ("2024-03-15", "3/15/2024"),
        ("May 1945", "5/1/1945"),
        ("May 1945", "May-45"),
        ("3/15/24", "2024-03-15 00:00:00"),
        ("3:15 PM", "15:15:00"),
        ("true", "TRUE"),
        ("=1+x", "'=1+x"),
        ("- Oslo", "#NAME?"),
        ("two\nlines ", "two\r\nlines"),
        (None, ""),
    ],
)
def test_what_a_spreadsheet_explains_is_excused(text, cell):
    assert calibrate(text, cell).results[0].total == 2


@pytest.mark.parametrize(
    ("text", "cell"),
    [
        ("42", "43"),
        ("1.5", "15"),
        ("-8", "8"),
        ("3.14", "3.1"),
        ("50%", "50"),
        ("1984", "1948"),
        ("5 kg", "6 kg"),
        ("1-2", "2-1"),
        ("1-2", "03-Jan"),
        ("2024-03-04", "2024-04-03"),
        ("March 15, 2024", "15-Apr-24"),
        ("March 15, 2024", "15-Mar-23"),
        ("5 March 2020", "5 March 1920"),
        ("1920-03-05", "2020-03-05"),
        ("May 1945", "8 May 1945"),
        ("$5", "€5"),
        ("北京", "東京"),
        ("北京", "??"),
        ("Москва", "Казань"),
        ("Mg", "mg"),
        ("# Oslo", "# Bergen"),
        ("Oslo", ""),
        (LONG + "Oslo", LONG + "Bergen"),
    ],
)
def test_any_other_change_is_refused(text, cell):
    with pytest.raises(normeval.InputError, match="Labels hold for the run"):
        calibrate(text, cell)


def test_a_sheet_has_an_encoding_of_its_own():
    assert "lossy-labels" not in [
        own.code for own in calibrate("Zürich", "Zürich", "cp1252").warnings
    ]
    assert "lossy-labels" in [own.code for own in calibrate("Łódź 北", "Lódz ?", "cp1252").warnings]
    with pytest.raises(normeval.InputError, match="Labels hold for the run"):
        calibrate("Zürich", "Zörich", "cp1252")


def test_long_answers_and_lists_are_found_in_a_sheet_that_was_sampled():
    answers = ["x" * 40_000 + "y", ["one", "two"], "'quoted"]
    normeval.sample(answers, ["a", "b", "c"], output="sheet.csv")
    Path("labels.csv").write_bytes(Path("sheet.csv").read_bytes().replace(b",\r\n", b",yes\r\n"))
    [result] = normeval.calibrate(answers, ["a", "b", "c"], labels_file="labels.csv")
    assert result.total == 3
