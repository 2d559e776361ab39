import json
from pathlib import Path
from typing import NamedTuple

import pytest

from normeval.readers import ReadOptions, open_sources


class Reading(NamedTuple):
    examples: list
    note: str
    warnings: str

    @property
    def pairs(self):
        return [(example.prediction, list(example.answers)) for example in self.examples]

    @property
    def ids(self):
        return [example.id for example in self.examples]


@pytest.fixture
def formats():
    """An invented sample of each tool's files."""
    return Path(__file__).parent / "formats"


@pytest.fixture
def write(tmp_path, monkeypatch):
    """Write bytes, text or, by the file's name, values as JSON or JSON Lines."""
    monkeypatch.chdir(tmp_path)

    def write(name, content):
        if not isinstance(content, str | bytes):
            values = content if name.endswith(".jsonl") else [content]
            content = "".join(json.dumps(value) + "\n" for value in values)
        Path(name).parent.mkdir(parents=True, exist_ok=True)
        Path(name).write_bytes(content if isinstance(content, bytes) else content.encode())
        return name

    return write


@pytest.fixture
def examples_of():
    def examples_of(source):
        rows = [batch.example(row) for batch in source.batches() for row in range(len(batch))]
        return Reading(rows, "\n".join(source.notes), "\n".join(source.warnings))

    return examples_of


@pytest.fixture
def read(examples_of):
    """Read the one system in a file."""

    def read(path, gold=None, **options):
        [source] = open_sources([path], gold, ReadOptions(**options))
        return examples_of(source)

    return read
