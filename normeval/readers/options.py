"""What a user can say about how to read a file.

An option that is declared here is an argument of `normeval.read` and, if it has a `_flag`, a flag
of every command that reads predictions.
"""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import Self

from normeval.base.errors import InputError, counted, suggest

INPUT_FORMATS = ("json", "jsonl", "csv", "tsv", "text", "parquet", "xlsx", "eval")
KEEPS = ("first", "last")
# Signs of a wrong reading. Each stops the run, unless the user says that the file is meant so.
DOUBTS = ("first-line", "tabs", "other-questions", "id-order", "placeholders")


def _flag(metavar: str, help: str, repeatable: bool = False) -> dict[str, object]:
    return {"metavar": metavar, "help": help, "repeatable": repeatable}


@dataclass(kw_only=True, eq=False, repr=False)
class ReadOptions:
    input_format: str | None = field(
        default=None,
        metadata=_flag("NAME", "Such as jsonl or csv, where the file's name does not tell."),
    )
    layout: str | None = field(
        default=None,
        metadata=_flag("NAME", "The tool that wrote the predictions; see `normeval layouts`."),
    )
    encoding: str | None = field(
        default=None, metadata=_flag("NAME", "Such as cp1252 or utf-16. [default: UTF-8]")
    )
    gold_encoding: str | None = field(
        default=None, metadata=_flag("NAME", "That of the --gold file. [default: --encoding]")
    )
    gold_separator: str | None = field(
        default=None, metadata=_flag("TEXT", "Split each gold into several at this text.")
    )
    rows: str | Sequence[str] | None = field(
        default=None,
        metadata=_flag("JMESPATH", "Where the rows are; give it once, or for each file.", True),
    )
    id_field: str | None = field(default=None, metadata=_flag("JMESPATH", "Where a row's id is."))
    prediction_field: str | Sequence[str] | None = field(
        default=None,
        metadata=_flag("JMESPATH", "Where a row's prediction is; give one for each system.", True),
    )
    gold_field: str | None = field(
        default=None, metadata=_flag("JMESPATH", "Where a row's golds are.")
    )
    dataset_field: str | None = field(
        default=None, metadata=_flag("JMESPATH", "Where a row's data set is; this makes a study.")
    )
    keep: str | None = field(
        default=None, metadata=_flag("first|last", "Which row of a repeated id to score.")
    )
    allow: str | Sequence[str] | None = field(
        default=None, metadata=_flag("NAME", "Go on past the doubt that an error names.", True)
    )
    # Further columns to deliver in `Batch.fields`.
    fields: str | Sequence[str] = ()
    # More of those, which a file need not have.
    optional_fields: str | Sequence[str] = ()
    # Whether several predictions for one question are its samples.
    samples: bool = False

    def __post_init__(self) -> None:
        self.rows, self.fields = as_tuple(self.rows), as_tuple(self.fields)
        self.allow, self.optional_fields = as_tuple(self.allow), as_tuple(self.optional_fields)
        self.prediction_field = tuple(dict.fromkeys(as_tuple(self.prediction_field)))
        _check_among(self.input_format, INPUT_FORMATS, "input format")
        _check_among(self.keep, KEEPS, "--keep")
        for name in self.allow:
            _check_among(name, DOUBTS, "--allow")
        if self.keep and self.samples:
            raise InputError("--keep takes one row of an id, and --samples takes all. Choose one.")
        if self.gold_separator == "":
            raise InputError("--gold-separator cannot be empty.")
        check_encoding(self.encoding)
        check_encoding(self.gold_encoding)

    def doubt(self, name: str, message: str) -> None:
        """Stop at one of the `DOUBTS`, unless it is allowed."""
        if name not in as_tuple(self.allow):
            raise InputError(f"{message} If it is meant so, add --allow {name}.")

    def for_each(self, files: int) -> list[Self]:
        """The options of each prediction file."""
        rows = self.rows or ()
        if len(rows) < 2:
            return [self] * files
        if len(rows) != files:
            raise InputError(
                f"Got --rows {len(rows)} times for {counted(files, 'prediction file')}. Give it "
                "once, or once for each. To take several systems from one file, repeat the file."
            )
        return [replace(self, rows=own) for own in rows]

    def for_each_prediction(self) -> list[Self]:
        """The options of each system that has a field of its own in one file."""
        return [replace(self, prediction_field=own) for own in self.prediction_field or ()] or [
            self
        ]

    @property
    def prediction(self) -> str | None:
        """The --prediction-field of one system."""
        return next(iter(as_tuple(self.prediction_field)), None)

    @property
    def selection(self) -> str | None:
        """The --rows of one file. Several are each for a prediction file of its own."""
        return self.rows[0] if self.rows and len(self.rows) == 1 else None

    @property
    def all_fields(self) -> tuple[str, ...]:
        return (*self.fields, *self.optional_fields)

    @property
    def expressions(self) -> list[str]:
        given = (self.selection, self.id_field, self.prediction, self.gold_field)
        return list(filter(None, (*given, self.dataset_field, *self.all_fields)))

    @property
    def computes(self) -> bool:
        """Whether an expression has a filter or a function, and so needs numbers as numbers."""
        return any(sign in expression for expression in self.expressions for sign in "?(<>=")


def _check_among(name: str | None, valid: Sequence[str], what: str) -> None:
    if name is not None and name not in valid:
        raise InputError(f"There is no {what} '{name}'. {suggest(str(name), valid)}")


def check_encoding(name: str | None) -> None:
    try:
        "".encode(name or "utf-8")
    except (LookupError, ValueError):
        raise InputError(
            f"There is no encoding '{name}'. Usual ones are cp1252 and utf-16."
        ) from None


def as_tuple(given: str | Sequence[str] | None) -> tuple[str, ...]:
    return (given,) if isinstance(given, str) else tuple(given or ())
