"""The guide's tables of equal and distinct texts hold."""

import re
from pathlib import Path

import pytest

import normeval

GUIDE = Path(__file__).parents[2] / "docs/reference/domain-policies.md"


def table_rows():
    for section in GUIDE.read_text("utf-8").split("\n## ")[1:]:
        heading = section.partition("\n")[0]
        name = "squad-numeric" if heading.startswith(("Numbers", "Formulas")) else heading
        for kind, equal, distinct in re.findall(r"(?m)^\| (.+?) \|(.*)\|(.*)\|$", section):
            if kind != "Kind":
                cells = (re.findall("`(.+?)`", cell) for cell in (equal, distinct))
                yield pytest.param(name, *cells, id=f"{name}-{kind}")


@pytest.mark.parametrize(("name", "equal", "distinct"), list(table_rows()))
def test_row(name, equal, distinct):
    normalize = normeval.load_policy(name).normalize
    assert equal or distinct
    assert len(set(map(normalize, equal))) <= 1
    assert len(set(map(normalize, distinct))) == len(distinct)
