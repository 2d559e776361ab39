"""Each kind of cell, as text and as a value in a spreadsheet."""

import pytest

from normeval.report.blocks import (
    Bounds,
    Count,
    DataTable,
    Figure,
    PValue,
    TableColumn,
    Unrounded,
    gain,
    label,
)
from normeval.report.render.cells import cell_text, row_texts
from normeval.report.render.markup import to_csv, to_html, to_latex, to_markdown


@pytest.mark.parametrize(
    ("cell", "text", "value"),
    [
        (Figure(12.3456), "12.35", "12.35"),
        (Figure(12.3456, decimals=1), "12.3", "12.3"),
        (Figure(50, unofficial=True, significant=True), "50.00*†", "50.00"),
        (gain(1.5), "+1.50", "1.50"),
        (gain(-1.5), "-1.50", "-1.50"),
        (gain(-0.001), "+0.00", "0.00"),
        (Bounds(1, 2, unofficial=True), "1.00 to 2.00*", "1.00 to 2.00*"),
        (Bounds(-1, 2, is_gain=True), "-1.00 to +2.00", "'-1.00 to +2.00"),
        (Count(1200), "1,200", "1200"),
        (Count(1, total=8), "1 (12.5%)", "1"),
        (PValue(0.0001), "0.0001", "0.0001"),
        (PValue(0.00009), "<0.0001", "<0.0001"),
        (Unrounded(-0.125), "-0.125", "-0.125"),
        (None, "-", ""),
        ("-1*", "-1*", "'-1*"),
    ],
)
def test_a_cell_is_written_by_its_kind(cell, text, value):
    table = DataTable([label("Name"), TableColumn("Value", "Group")], [["a", cell]])
    assert cell_text(cell) == text
    assert to_csv(table).splitlines() == ["Name,Group: Value", f"a,{value}"]


@pytest.mark.parametrize(("mark", "sign"), [("unofficial", "*"), ("significant", "†")])
def test_unmarked_figures_leave_room_for_the_mark(mark, sign):
    rows = [[Figure(1, **{mark: True})], [Figure(2)]]
    table = DataTable([TableColumn("F1")], rows)
    assert row_texts(table) == [[f"1.00{sign}"], ["2.00 "]]


@pytest.mark.parametrize(
    ("render", "bold"),
    [(to_markdown, "**{}**"), (to_latex, r"\textbf{{{}}}"), (to_html, "<strong>{}</strong>")],
)
def test_only_the_best_figure_is_bold(render, bold):
    text = render([DataTable([TableColumn("F1")], [[Figure(2, best=True)], [Figure(1)]])])
    assert bold.format("2.00") in text
    assert bold.format("1.00") not in text
