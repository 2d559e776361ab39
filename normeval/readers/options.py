"""What a user can say about how to read a file."""

from dataclasses import dataclass

from normeval.errors import InputError, suggest

INPUT_FORMATS = ("json", "jsonl", "csv", "tsv", "text", "parquet", "xlsx", "eval")


@dataclass(frozen=True)
class ReadOptions:
    input_format: str | None = None
    encoding: str | None = None
    gold_separator: str | None = None
    rows: str | None = None
    id_field: str | None = None
    prediction_field: str | None = None
    gold_field: str | None = None
    # Further columns to deliver in `Batch.fields`.
    fields: tuple[str, ...] = ()

    def __post_init__(self) -> None:
        if self.input_format not in (None, *INPUT_FORMATS):
            cure = suggest(str(self.input_format), INPUT_FORMATS)
            raise InputError(f"There is no input format '{self.input_format}'. {cure}")
        if self.gold_separator == "":
            raise InputError("--gold-separator cannot be empty.")
        try:
            "".encode(self.encoding or "utf-8")
        except (LookupError, ValueError):
            raise InputError(
                f"There is no encoding '{self.encoding}'. Usual ones are cp1252 and utf-16."
            ) from None

    @property
    def computes(self) -> bool:
        """Whether an expression has a filter or a function, and so needs numbers as numbers."""
        given = (self.rows, self.id_field, self.prediction_field, self.gold_field, *self.fields)
        return any(sign in expression for expression in given if expression for sign in "?(<>=")
