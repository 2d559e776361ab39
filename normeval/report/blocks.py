"""What a report says, apart from the markup that it is said in. All strings are plain text."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import groupby
from typing import NamedTuple


class Column(NamedTuple):
    title: str
    # A heading shared by neighbouring columns.
    group: str = ""
    numeric: bool = True


def label(title: str) -> Column:
    return Column(title, numeric=False)


class Best(str):
    """A table's cell that markup shows in bold."""


@dataclass(frozen=True)
class Table:
    columns: Sequence[Column]
    rows: Sequence[Sequence[str]]
    # Whether a narrow display may show the first column as headings between the rows.
    sectioned: bool = False

    def groups(self) -> list[tuple[str, int]]:
        """Each group's title and how many columns it spans; empty if none has a title."""
        spans = [(title, len(list(run))) for title, run in groupby(c.group for c in self.columns)]
        return spans if any(title for title, _ in spans) else []


@dataclass(frozen=True)
class Heading:
    text: str


@dataclass(frozen=True)
class Paragraph:
    text: str


@dataclass(frozen=True)
class Bullets:
    items: Sequence[str]


@dataclass(frozen=True)
class Verbatim:
    """Lines that must not be wrapped, such as signatures."""

    lines: Sequence[str]


Block = Table | Heading | Paragraph | Bullets | Verbatim


def printable(text: str) -> str:
    """`text` with control and invisible characters spelt out, so that it cannot act on a screen."""
    if text.isprintable():
        return text
    return "".join(char if char.isprintable() else ascii(char)[1:-1] for char in text)


def quoted(text: str) -> str:
    """An answer between quotes, which show its outer spaces and make an empty one visible."""
    return f'"{text}"'


def shortened(text: str, width: int) -> str:
    return text if len(text) <= width else text[: width - 3] + "..."
