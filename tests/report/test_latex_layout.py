"""LaTeX tables, compiled: they stay on the page, and their prose can be read."""

import subprocess

import pytest

from normeval.report.blocks import DataTable, Figure, TableColumn, label
from normeval.report.render.markup import to_latex
from tests.auditing.browser import program

PROSE = "A number or date of the gold is missing, or has another sign, unit or bound."
NAME = "an-organization/Llama-3.1-405B-Instruct_fewshot_n64"
TABLES = {
    "wide": DataTable(
        [label("System"), *(TableColumn("EM", f"data set {n}") for n in range(12))],
        [[NAME, *[Figure(100)] * 12]],
    ),
    "long": DataTable([label("System"), TableColumn("EM")], [["a", Figure(n)] for n in range(99)]),
    "prose": DataTable(
        [label("Reason"), TableColumn("Points"), label("Meaning")],
        [["other_number", Figure(n), PROSE] for n in range(30)],
    ),
}


def compiled(folder, table, options="", packages="booktabs,graphicx"):
    """The log and the text."""
    preamble = rf"\documentclass[{options}]{{article}}\usepackage{{{packages}}}\begin{{document}}"
    (folder / "paper.tex").write_text(f"{preamble}\n{to_latex([table])}\n\\end{{document}}")
    latex = [program("pdflatex"), "-halt-on-error", "-interaction=nonstopmode", "paper.tex"]
    log = subprocess.check_output(latex, cwd=folder, text=True)
    text = [program("pdftotext"), "-layout", "paper.pdf", "-"]
    return log, subprocess.check_output(text, cwd=folder, text=True)


@pytest.mark.parametrize("options", ["", "twocolumn"])
@pytest.mark.parametrize("name", TABLES)
def test_a_table_stays_on_the_page_with_all_its_figures(tmp_path, name, options):
    log, text = compiled(tmp_path, TABLES[name], options)
    figures = [cell for row in TABLES[name].rows for cell in row if isinstance(cell, Figure)]
    assert "Overfull" not in log
    assert text.count(".00") == len(figures)


def test_prose_gets_the_room_that_is_left(tmp_path):
    _, text = compiled(tmp_path, TABLES["prose"])
    assert "A number or date of the gold is missing" in text


def test_booktabs_is_all_that_a_table_needs(tmp_path):
    _, text = compiled(tmp_path, TABLES["prose"], packages="booktabs")
    assert text.count("bound.") == 30


def test_a_wide_table_has_its_intervals_under_the_scores(tmp_path):
    columns = [label("System"), *(TableColumn(f"Set {n}") for n in range(6))]
    scores = [Figure(50.25, interval=(40.5, 60.5), significant=True)] * 6
    log, text = compiled(tmp_path, DataTable(columns, [["base", *scores]] * 30))
    assert "Overfull" not in log
    counts = {(line.count("50.25"), line.count("[40.50, 60.50]")) for line in text.splitlines()}
    assert counts == {(0, 0), (6, 0), (0, 6)}
