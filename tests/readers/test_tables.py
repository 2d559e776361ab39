"""CSV, TSV and workbooks."""

import csv
import datetime
import io
import json

import numpy
import openpyxl
import pytest
from hypothesis import given
from hypothesis import strategies as st

from normeval.base.errors import InputError
from normeval.readers.fields.spelled_lists import listed_in

CSV = 'id,prediction,answer\nq1,NA,None\nq2,007,1.50\nq3,"a, ""b""",3.10\n'
PAIRS = [("NA", ["None"]), ("007", ["1.50"]), ('a, "b"', ["3.10"])]
CELLS = list(csv.reader(io.StringIO(CSV)))


def saved(rows, **dialect):
    text = io.StringIO()
    csv.writer(text, **dialect).writerows(rows)
    return text.getvalue()


def workbook(**sheets):
    book = openpyxl.Workbook()
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    content = io.BytesIO()
    book.save(content)
    return content.getvalue()


@pytest.mark.parametrize(
    "text",
    [
        CSV,
        "\ufeff" + saved(CELLS, quoting=csv.QUOTE_ALL),
        CSV.replace("\n", "\r"),
        saved(CELLS, delimiter=";"),
        saved(CELLS, delimiter="\t"),
        "sep=;\n" + saved(CELLS, delimiter=";"),
        "Results, of the model\nReference,ABC\n\n" + CSV,
        CSV.replace("id,prediction,answer", " ID ,Model Answer ,Ground-Truth"),
        CSV.replace("id,prediction,answer", 'id,"Model\nanswer",answer'),
        CSV.replace("\n", "\n \n,,\n"),
        CSV.replace("\n", ",\n"),
        'id, prediction, answer\nq1, NA, None\nq2, 007, 1.50\nq3, "a, ""b""", 3.10',
        saved([index, *row] for index, row in zip(["", 5, 5, 0], CELLS, strict=True)),
    ],
)
@pytest.mark.parametrize("name", ["a.csv", "a.tsv", "a"])
def test_the_ways_to_save_a_table(name, text, read, write):
    reading = read(write(name, text))
    assert (reading.pairs, reading.ids, reading.warnings) == (PAIRS, ["q1", "q2", "q3"], "")


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (CSV + 'q4,"open,b\nq5,a,b\n', "line 5: a stray or unclosed quote"),
        (CSV + 'q4,"a" b,c\n', "line 5: a stray or unclosed quote"),
        (CSV + "q4,a", "line 5: 2 cells under a header of 3"),
        (CSV + "q4,a,1,000\n", "line 5: 4 cells under a header of 3"),
        (CSV + CSV, "line 5: the header is repeated"),
        (CSV + "q1,a,b\n", "line 5: duplicate id 'q1', first seen at line 2"),
        (CSV + ",a,b\n", "line 5: The id must be"),
        (CSV + "q4,a,['a' ... 'z']\n", "NumPy left out"),
        ("prediction,answer\n", "is empty"),
        ("a,b\n1,2\n", "rows of a.csv have"),
        ("prediction,answer,prediction\na,b,c\n", "could each be the prediction"),
        ("prediction,answer\né,b\n".encode("cp1252"), "--encoding"),
    ],
)
def test_a_bad_table_is_explained(text, message, read, write):
    with pytest.raises(InputError, match=message):
        read(write("a.csv", text))


def test_a_row_has_a_limit(read, write, monkeypatch):
    monkeypatch.setattr("normeval.base.delimited.MAX_ROW_BYTES", 1000)
    with pytest.raises(InputError, match="line 5: the row is longer"):
        read(write("a.csv", CSV + 'q4,"' + "line\n" * 300 + '",b\n'))


def test_long_cells_and_many_rows(read, write):
    rows = [[n, "a" * (200_000 if n == 9 else 1), "b\nc"] for n in range(4500)]
    assert read(write("a.csv", saved([CELLS[0], *rows]))).pairs == [(p, [g]) for _, p, g in rows]


def test_two_stray_quotes_that_swallow_a_row_get_a_warning(read, write):
    assert "line 5: one quoted cell" in read(write("a.csv", CSV + 'q4,"a,b\nq5,5",c\n')).warnings


def test_a_tsv_joined_by_hand_keeps_its_quotes(read, write):
    reading = read(write("a.tsv", 'prediction\tanswer\n"Heroes"\t"Lefty" Grove\n'))
    assert reading.pairs == [('"Heroes"', ['"Lefty" Grove'])]
    assert "without quoting" in reading.note


def test_empty_cells(read, write):
    reading = read(write("a.csv", "id,prediction,answer\n1,,\n2, a ,[]\n3,[],  \n"))
    assert reading.pairs == [("", []), (" a ", []), ("[]", [])]
    assert "the gold is empty in 2 rows" in reading.warnings


def test_a_single_column_keeps_its_empty_answers(read, write):
    predictions = write("a.csv", saved([["prediction"], [""], ["a; b"]]))
    assert read(predictions, write("g.txt", "x\ny\n")).pairs == [("", ["x"]), ("a; b", ["y"])]


@pytest.mark.parametrize(("separator", "cell"), [("|", "a | b||"), (r"\n", '"a\nb"')])
def test_the_gold_separator(separator, cell, read, write):
    path = write("a.csv", f"prediction,answer\nx|y,{cell}\n")
    assert read(path, gold_separator=separator).pairs == [("x|y", ["a", "b"])]


@pytest.mark.parametrize(
    ("cell", "golds"),
    [
        ("['a' 'b']", ["a", "b"]),
        (" ['a'\n 'b, c',] ", ["a", "b, c"]),
        ("[np.str_('a'), np.str_('b')]", ["a", "b"]),
        ("[array(['a', 'b'], dtype='<U1') list(['c'])]", [["a", "b"], ["c"]]),
        ("{'text': array([], dtype=object), 'answer_start': array([], dtype=int32)}", []),
        ('{"answer_start": [1], "text": ["a"]}', ["a"]),
        ("[{'text': 'a', 'answer_start': 4}]", ["a"]),
        *(
            (text, None)
            for text in ("[42]", "[a, b]", "['a', 1]", "['a'] or ['b']", "['a''b']", "[...]", "{}")
        ),
        ("[" * 9999 + "]" * 9999, None),
    ],
    ids=lambda value: str(value)[:30],
)
def test_what_a_cell_lists(cell, golds):
    assert listed_in(cell) == golds


@given(st.lists(st.text() | st.text("'\"\\,[] \n."), max_size=5))
def test_every_spelling_of_a_list_reads_back(golds):
    array = numpy.array(golds, dtype=object)
    for cell in (json.dumps(golds), repr(golds), str(array), repr({"text": array})):
        assert listed_in(cell) == golds


def test_a_workbook_with_a_title_and_notes(read, write):
    rows = [["Results"], [], *([None, *row] for row in CELLS)]
    reading = read(write("a.xlsx", workbook(notes=[["Read me"]], data=rows)))
    assert (reading.pairs, reading.warnings) == (PAIRS, "")


def test_cells_that_are_not_text_get_a_warning(read, write):
    rows = [CELLS[0], [7, "x", 1984], [8, "x", 0.1 + 0.2], [9, "x", datetime.date(2020, 1, 2)]]
    reading = read(write("a.xlsx", workbook(data=rows)))
    assert [golds for _, golds in reading.pairs] == [["1984"], ["0.3"], ["2020-01-02"]]
    assert reading.ids == ["7", "8", "9"]
    assert "'answer' holds a fraction, a date or nothing in 2 cells" in reading.warnings


def test_rows_chooses_among_sheets(read, write):
    path = write("a.xlsx", workbook(old=CELLS[:2], new=CELLS))
    assert read(path, rows="new").pairs == PAIRS
    with pytest.raises(InputError, match="'old', 'new' could hold the rows"):
        read(path)


def test_a_far_cell_is_refused(read, write):
    book = openpyxl.Workbook()
    book.active["A1"] = book.active["ZZ20000"] = "stray"
    book.save(write("a.xlsx", b""))
    with pytest.raises(InputError, match="limit of 10,000,000 cells"):
        read("a.xlsx")
