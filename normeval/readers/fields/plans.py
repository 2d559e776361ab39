"""The fields to read from one table."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Any

from normeval.readers.fields.paths import Path


@dataclass
class Plan:
    """All that a worker needs to turn a chunk into a batch."""

    label: str
    columns: list[str]
    has_cells: bool = False
    gold_separator: str | None = None
    samples: bool = False
    id: Path | None = None
    question: Path | None = None
    prediction: Path | None = None
    gold: Path | None = None
    fields: dict[str, Path] = field(default_factory=dict)
    # As the tool has them.
    system: Path | None = None
    copy: Path | None = None
    scores: dict[str, Path] = field(default_factory=dict)
    doubts: Mapping[str, Callable[[Any], object]] = field(default_factory=dict)
    # Whether --id-field found something in this table.
    has_given_id: bool = False
    # Whether each row is a bare answer.
    takes_whole_values: bool = False
    # Of any row that the plan was made from.
    most_keys: int = 0
    is_large: bool = False

    @property
    def paths(self) -> list[Path]:
        single = (self.id, self.question, self.prediction, self.gold, self.system, self.copy)
        return [*filter(None, single), *self.fields.values(), *self.scores.values()]
