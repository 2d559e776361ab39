"""Users' text stays text in every kind of output."""

import csv
import io
import json
from html.parser import HTMLParser

import pytest

import normeval
from normeval.report.blocks import DataTable, TableColumn, label
from normeval.report.render.terminal import to_terminal

HOSTILE = "=1+1 <b>|*x*[y](z) 50%_&$#{\\}\x1b[31m\n\u202e\ud83d"


@pytest.fixture
def report():
    return normeval.evaluate(["x"], ["x"], by=[HOSTILE], baseline=None)


@pytest.mark.parametrize("format", ["table", "markdown", "latex", "json"])
def test_no_control_character_reaches_the_screen(report, format):
    assert all(line.isprintable() for line in report.render(format).split("\n"))


def test_markdown(report):
    assert r"=1+1 &lt;b&gt;\|\*x\*\[y\](z) 50%\_&amp;\$\#{\\}\\x1b\[31m\\n" in report.render(
        "markdown"
    )


def test_latex(report):
    expected = (
        r"\textless{}b\textgreater{}\textbar{}{*}x{*}{[}y{]}(z) 50\%\_\&\$\#\{\textbackslash{}\}"
    )
    assert expected in report.render("latex")


def test_html(report):
    tags = []
    parser = HTMLParser()
    parser.handle_starttag = lambda tag, _: tags.append(tag)
    parser.feed(report._repr_html_())
    assert "td" in tags
    assert "b" not in tags


def test_csv(report):
    rows = list(csv.DictReader(io.StringIO(report.render("csv"))))
    assert (rows[0]["exact_match"], rows[1]["by_value"]) == ("100.0", "'" + HOSTILE)


@pytest.mark.parametrize("text", ["=1+1", "+1", "-8", "@x", "\t=1", "\r=1", "'x"])
def test_per_example_csv_holds_no_formula(tmp_path, text):
    normeval.evaluate([text], [text], "raw", ids=["=id"], per_example=tmp_path / "rows.csv")
    with (tmp_path / "rows.csv").open(encoding="utf-8-sig", newline="") as file:
        [row] = csv.DictReader(file)
    assert (row["id"], row["prediction"], json.loads(row["answers"])) == (
        "'=id",
        "'" + text,
        [text],
    )


@pytest.mark.parametrize("name", ["rows.csv", "rows.jsonl"])
def test_per_example_files_read_back_as_they_were(tmp_path, name):
    predictions = ["=1+1", "'x", '["a"]', "[]", " ['a']", "[1]", "", None, ["a", "b"], "a\r\nb"]
    answers = [[text or ""] for text in predictions[:-1]] + [[]]
    normeval.evaluate(predictions, answers, ["raw", "drop"], per_example=tmp_path / name)
    examples = list(normeval.read(tmp_path / name))
    assert [getattr(e.prediction, "parts", e.prediction) for e in examples] == [
        tuple(text) if isinstance(text, list) else text for text in predictions
    ]
    assert [len(example.answers) for example in examples] == list(map(len, answers))


def test_per_example_json_lines_is_exact(tmp_path):
    text = HOSTILE + "\u2028\0 "
    normeval.evaluate([text], [text], per_example=tmp_path / "rows.jsonl")
    [row] = map(json.loads, (tmp_path / "rows.jsonl").read_text().splitlines())
    assert (row["prediction"], row["answers"]) == (text, [text])


def test_wide_characters_stay_in_line():
    table = DataTable([label("Name"), TableColumn("N")], [["北京大", "1"], ["e\u0301", "2"]])
    assert to_terminal([table]).split("\n") == [
        "Name    N",
        "---------",
        "北京大  1",
        "e\u0301       2",
    ]


def test_wide_tables_fit_80_columns_and_lose_no_cell():
    cells = [f"cell{n:02}" for n in range(30)]
    text = to_terminal(
        [
            DataTable(
                [label("Name"), *map(TableColumn, map(str, range(30)))], [["long " * 30, *cells]]
            )
        ]
    )
    assert max(map(len, text.split("\n"))) <= 80
    assert all(text.count(cell) == 1 for cell in cells)
