"""Rules of the source that neither ruff nor import-linter checks."""

import ast
from collections import Counter
from pathlib import Path

import normeval

MODULES = [
    ast.parse(path.read_text("utf-8")) for path in Path(normeval.__file__).parent.rglob("*.py")
]


def test_no_two_classes_share_a_name():
    names = Counter(
        node.name
        for module in MODULES
        for node in ast.walk(module)
        if isinstance(node, ast.ClassDef)
    )
    assert "Policy" in names
    assert [name for name, count in names.items() if count > 1] == []
