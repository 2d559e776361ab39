"""Alias tables as spreadsheets and pandas save them."""

import pytest

from normeval.steps.text.alias_files import read_alias_file

TABLE = {"atrial fibrillation": ["AF"], "heart attack": ["MI"]}


def table_in(folder, text):
    (folder / "a.csv").write_text(text)
    return read_alias_file(folder / "a.csv")


@pytest.mark.parametrize(
    "text",
    [
        ",canonical,alias\n0,atrial fibrillation,AF\n1,heart attack,MI\n",
        ",Unnamed: 0,term,alias\n0,5,atrial fibrillation,AF\n1,3,heart attack,MI\n",
        "id;alias;name\n1;AF;atrial fibrillation\n2;MI;heart attack\n",
        ",alias\natrial fibrillation,AF\nheart attack,MI\n",
        "Our aliases,\n\ncanonical,alias\natrial fibrillation,AF\ncanonical,alias\nheart attack,MI",
    ],
)
def test_an_index_a_title_and_a_repeated_header_are_no_aliases(text, tmp_path):
    assert table_in(tmp_path, text) == TABLE


@pytest.mark.parametrize(
    ("text", "table"),
    [
        ("1,one\n2,two\n", {"1": ["one"], "2": ["two"]}),
        ("number,alias\n1,one\n", {"1": ["one"]}),
        ("term,alias,alias\none,1,I\n", {"one": ["1", "I"]}),
        ("a,b\nmutation,variant\n", {"a": ["b"], "mutation": ["variant"]}),
    ],
)
def test_numbers_and_heading_words_may_be_meant(text, table, tmp_path):
    assert table_in(tmp_path, text) == table


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("disease,nick,count\nheart attack,MI,12\n", "column 3 holds only numbers"),
        ("disease,count\nheart attack,12\nstroke,3\n", "column 2 holds only numbers"),
        ("alias,count\nMI,12\n", "column 2 holds only numbers"),
        ("0,heart attack,MI\n1,stroke,CVA\n", "column 1 holds only numbers"),
        (",disease,nick\n0,heart attack,MI\n", "column 1 holds only numbers"),
        ("canonical,alias\nheart attack,MI,12\n", "column 3 holds only numbers"),
        ("canonical,alias,count\nheart attack,MI,12\n", "Remove any others"),
        (",canonical,alias\nx,heart attack,MI\n", "Remove any others"),
        ("stroke,CVA\ncanonical,alias\nheart attack,MI\n", "line 1: this row is above the header"),
        ("canonical,aliases\nheart attack,['MI']\n", "column of its own"),
    ],
)
def test_a_doubtful_column_is_refused(text, message, tmp_path):
    with pytest.raises(ValueError, match=message):
        table_in(tmp_path, text)
