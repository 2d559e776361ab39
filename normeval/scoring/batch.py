"""What scoring takes in: examples, batches of them, and the source that supplies the batches."""

from abc import ABC, abstractmethod
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, fields
from functools import cached_property
from itertools import accumulate, chain, count
from typing import Protocol, TypeVar, cast

from normeval.base.errors import InputError

T = TypeVar("T")
Item = TypeVar("Item")


@dataclass(frozen=True)
class Example:
    """One question. `prediction` is None if missing; `answers` is empty if unanswerable."""

    id: str
    prediction: str | None
    answers: tuple[str, ...]
    question: str | None = None
    fields: Mapping[str, str | None] = field(default_factory=dict)


class DistinctTexts:
    """The predictions and golds of some rows, each text once, and where each one belongs."""

    def __init__(self, predictions: list[str], golds: list[list[str]]) -> None:
        places: dict[str, int] = defaultdict(count().__next__)
        self._places = list(map(places.__getitem__, chain(predictions, *golds)))
        self.texts = list(places)
        edges = list(accumulate(map(len, golds), initial=len(predictions)))
        self._predictions, *self._golds = map(slice, [0, *edges], edges)

    def as_rows(self, results: list[str]) -> tuple[list[str], list[list[str]]]:
        """The predictions and golds, with each of `texts` replaced by its result."""
        spread = [results[place] for place in self._places]
        return spread[self._predictions], [spread[row] for row in self._golds]


@dataclass
class Batch:
    """Consecutive examples as columns of equal length, already checked against the limits.

    Until a file of predictions is joined to its golds, the column that either lacks is empty.
    """

    # A range stands for input without ids, whose rows are numbered from 1.
    ids: list[str] | range
    predictions: list[str | None]
    answers: list[list[str]]
    questions: list[str | None] | None = None
    # Extra columns that were asked for, such as those of --by and --label.
    fields: dict[str, list[str | None]] = field(default_factory=dict)
    # How many rows hold `Spans` of other than one part, on either side.
    span_rows: int = 0
    # With samples, a row is a sample. This holds how many adjacent rows each question has.
    samples: list[int] | None = None
    # Whether `ids` is a list of row numbers, made up for input that has no ids.
    is_numbered: bool = False
    # By our metric's name: the score that the tool which wrote the file gave each row, from 0 to
    # 1, as decimal text with the digits that were stored.
    tool_scores: dict[str, list[str | None]] = field(default_factory=dict)
    # Whether the token limit cut each reply off, if the file tells.
    cut_off: list[bool] | None = None

    @classmethod
    def of(cls, examples: Sequence[Example]) -> "Batch":
        """The examples, of which there are some, all with the same fields."""
        return cls(
            [example.id for example in examples],
            [example.prediction for example in examples],
            [list(example.answers) for example in examples],
            [example.question for example in examples],
            {name: [example.fields[name] for example in examples] for name in examples[0].fields},
        )

    def __len__(self) -> int:
        return len(self.ids)

    def __getstate__(self) -> dict[str, object]:
        # What is cached is quicker to rebuild than to send between processes.
        return {part.name: getattr(self, part.name) for part in fields(self)}

    @property
    def has_ids(self) -> bool:
        return isinstance(self.ids, list) and not self.is_numbered

    @cached_property
    def missing(self) -> list[int]:
        """The positions of the missing predictions."""
        return [position for position, text in enumerate(self.predictions) if text is None]

    @cached_property
    def filled_predictions(self) -> list[str]:
        """The predictions, with the empty string for a missing one."""
        if not self.missing:
            return cast(list[str], self.predictions)
        return ["" if text is None else text for text in self.predictions]

    @cached_property
    def distinct_texts(self) -> DistinctTexts:
        """Shared by all the policies that normalize the texts as they were given."""
        return DistinctTexts(self.filled_predictions, self.answers)

    def question(self, row: int) -> str | None:
        return self.questions[row] if self.questions else None

    def take(self, positions: Sequence[int]) -> "Batch":
        """The rows at these positions. Samples among them become questions of their own."""

        def taken(column: Sequence[T]) -> list[T]:
            return list(map(column.__getitem__, positions)) if column else []

        return Batch(
            [str(self.ids[position]) for position in positions],
            taken(self.predictions),
            taken(self.answers),
            self.questions and taken(self.questions),
            {name: taken(column) for name, column in self.fields.items()},
            is_numbered=not self.has_ids,
            tool_scores={name: taken(column) for name, column in self.tool_scores.items()},
            cut_off=self.cut_off and taken(self.cut_off),
        )

    def example(self, row: int) -> Example:
        return Example(
            str(self.ids[row]),
            self.predictions[row],
            tuple(self.answers[row]),
            self.question(row),
            {name: column[row] for name, column in self.fields.items()},
        )


class Mapper(Protocol):
    """The built-in `map`, or an ordered, lazy equivalent that runs in worker processes."""

    def __call__(self, work: Callable[[Item], T], items: Iterable[Item], /) -> Iterator[T]: ...


@dataclass(frozen=True)
class Origin:
    """Where a source's rows come from. The defaults are for values in memory."""

    # How the input was understood: layout, fields and join.
    notes: Sequence[str] = ()
    # The shipped policy that reproduces the benchmark's own scorer, or why there is none.
    own_policy: str | None = None
    why_no_policy: str = "Values in memory tell no benchmark."
    # Whether `own_policy` is only a candidate, which the tool's row scores must bear out.
    needs_proof: bool = False
    # The system, if the rows are one of its several runs.
    run_of: str | None = None


class Source(ABC):
    """One system's examples, in input order. It can be read any number of times."""

    def __init__(self, name: str, origin: Origin | None = None) -> None:
        origin = origin or Origin()
        self.name, self.notes = name, list(origin.notes)
        self.own_policy, self.why_no_policy = origin.own_policy, origin.why_no_policy
        self.needs_proof, self.run_of = origin.needs_proof, origin.run_of
        # Complete only once the batches are exhausted; a second reading does not repeat them.
        self.warnings: list[str] = []
        # Roughly how much input there is to parse and score, and the share handed out so far.
        self.size_in_bytes = 0
        self.progress = 0.0

    @abstractmethod
    def batches(self) -> Iterator[Batch]:
        """Non-empty batches of a few thousand rows at most."""

    def official_policy(self) -> str:
        """The name of the benchmark's own policy, going by the file's layout and name."""
        if not self.own_policy:
            raise InputError(f"{self.why_no_policy} There is no official policy; name one with -p.")
        return self.own_policy

    def map(self, work: Callable[[Batch], T], mapper: Mapper) -> Iterator[T]:
        """`work` applied to each batch. A source may override this to parse in the workers too."""
        return mapper(work, self.batches())
