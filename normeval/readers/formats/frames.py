"""A data frame, an Arrow table or a Hugging Face data set, read through Narwhals."""

from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from normeval.base.errors import InputError
from normeval.readers.formats.arrays import is_null, plain_values
from normeval.readers.formats.table import CHUNK_ROWS, RecordChunk, Table, empty_file

if TYPE_CHECKING:
    import narwhals

# What a row of short answers takes in a file. The size only tells whether workers would pay.
_USUAL_ROW_BYTES = 100
# The name that pandas gives its index when it reads one back from CSV.
_UNNAMED_INDEX = "Unnamed: 0"
_PLAIN_TYPES = {str, int, bool, type(None)}


def is_frame(given: object) -> bool:
    """Told by its type alone, so that no library is imported for a list or a path."""
    return hasattr(type(given), "columns") or hasattr(type(given), "column_names")


@dataclass(frozen=True)
class InputFrame:
    """Stands where an `InputFile` does. `given` is what its system is named after."""

    frame: "narwhals.DataFrame[Any]"
    given: str

    @classmethod
    def of(cls, native: Any, name: str) -> "InputFrame":
        import narwhals

        if is_frame(native) and isinstance(native, Mapping):
            splits = ", ".join(map(repr, native))
            raise InputError(f"The data set has the splits {splits}. Pass one of them.")
        if hasattr(type(native), "with_format") and hasattr(native, "__len__"):
            native = native.with_format("arrow")[:]  # The rows of a Hugging Face data set.
        try:
            frame = narwhals.from_native(native)
        except narwhals.exceptions.DuplicateError:
            raise InputError(f"Columns of the frame '{name}' share a name. Rename one.") from None
        except TypeError:
            frame = None
        if isinstance(frame, narwhals.LazyFrame):
            frame = frame.collect()
        if not isinstance(frame, narwhals.DataFrame):
            raise InputError(
                "Pass a path, a pandas or Polars frame, an Arrow table or a Hugging Face Dataset, "
                f"not {type(native).__name__}."
            )
        return cls(_with_index(frame), name)

    @property
    def label(self) -> str:
        return f"the frame '{self.given}'"

    @property
    def size(self) -> int:
        return _USUAL_ROW_BYTES * len(self.frame)

    def table(self) -> Table:
        if not (len(self.frame) and self.frame.columns):
            raise empty_file(self.label)
        reader = _FrameReader(self.frame)
        return Table(
            self.label,
            str(self.frame.implementation),
            reader.chunks,
            streams=True,
            narrow=reader.narrow,
            stated_columns=list(map(str, self.frame.columns)),
        )


def _with_index(frame: "narwhals.DataFrame[Any]") -> "narwhals.DataFrame[Any]":
    """pandas' index as a column, as in a file: it may hold the ids, or show a shuffle."""
    import narwhals

    index = narwhals.maybe_get_index(frame)
    if index is None:
        return frame
    native = frame.to_native()
    for level, name in enumerate(index.names):
        if (column := str(name or _UNNAMED_INDEX)) not in native.columns:
            native = native.assign(**{column: index.get_level_values(level).to_numpy()})
    with_index: narwhals.DataFrame[Any] = narwhals.from_native(native, eager_only=True)
    return with_index


class _FrameReader:
    def __init__(self, frame: "narwhals.DataFrame[Any]") -> None:
        self._frame, self._chosen = frame, frame.columns

    def narrow(self, paths: Collection[str], keep: bool) -> None:
        kept = self._chosen if keep else ()
        self._chosen = [
            name
            for name in self._frame.columns
            if name in kept or any(f"{path}.".startswith(f"{name}.") for path in paths)
        ]

    def chunks(self) -> Iterator[RecordChunk]:
        total, names = len(self._frame), list(map(str, self._chosen))
        for start in range(0, total, CHUNK_ROWS):
            rows = self._frame[start : start + CHUNK_ROWS]
            columns = [_plain(plain_values(rows.get_column(name))) for name in self._chosen]
            records: list[object] = [
                dict(zip(names, values, strict=True)) for values in zip(*columns, strict=True)
            ]
            yield RecordChunk(records, start, (start + len(rows)) / total)


def _plain(value: Any) -> Any:
    """As JSON would have it. pandas keeps arrays in cells, and has several signs for a gap."""
    if type(value) in _PLAIN_TYPES:
        return value
    if isinstance(value, dict):
        return {str(key): _plain(item) for key, item in value.items()}
    if isinstance(value, list | tuple):
        return list(map(_plain, value))
    if hasattr(value, "tolist"):
        return _plain(plain_values(value))
    return None if is_null(value) else value
