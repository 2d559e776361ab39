"""Output files: whole or not at all, never over an input, and safe in a spreadsheet."""

import csv
import json
import os
import re
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any, TextIO

from normeval.base.errors import InputError
from normeval.base.input_files import PathLike

# Formulas, text that looks like a list, and the apostrophe itself, so that this can be undone.
_NEEDS_AN_APOSTROPHE = re.compile(r"""[=+\-@\t\r']|\s*\[\s*["'\]]""")
# Suffixes by which other programs choose how to read a file.
_FORMAT_SUFFIXES = frozenset(
    {
        *(".csv", ".tsv", ".json", ".jsonl", ".ndjson", ".yaml", ".yml", ".xml", ".toml"),
        *(".xlsx", ".xlsm", ".xls", ".ods", ".parquet", ".pq", ".arrow", ".feather", ".avro"),
        *(".db", ".sqlite", ".h5", ".npy", ".npz", ".pkl", ".pickle", ".eval"),
        *(".html", ".htm", ".md", ".tex", ".pdf", ".docx", ".png", ".svg"),
        *(".gz", ".zst", ".bz2", ".xz", ".zip", ".tar"),
    }
)


def to_json(data: Any) -> str:
    return json.dumps(data, indent=2, allow_nan=False)


def csv_row_writer(file: TextIO) -> Callable[[Iterable[object]], object]:
    """A function that writes one row, in which no text can become a formula."""
    writer = csv.writer(file)
    return lambda cells: writer.writerow(map(_as_cell, cells))


def _as_cell(value: object) -> object:
    if isinstance(value, list):
        return json.dumps(value, ensure_ascii=False)
    return f"'{value}" if isinstance(value, str) and _NEEDS_AN_APOSTROPHE.match(value) else value


def check_output_name(path: PathLike, content: str, *suffixes: str) -> None:
    """Refuse a name that promises another format than the `content`, which has these suffixes."""
    suffix = Path(path).suffix.lower()
    if suffix in _FORMAT_SUFFIXES and suffix not in suffixes:
        raise InputError(
            f"{path}: this writes {content}, not {suffix}. End the name with {suffixes[0]}."
        )


def refuse_existing(path: PathLike) -> None:
    """For a file that people go on to edit, and that must never be written over."""
    if os.path.lexists(path):
        raise InputError(f"{path} already exists. Choose another name, or remove it first.")


@contextmanager
def output_file(path: PathLike, inputs: Iterable[PathLike] = ()) -> Iterator[TextIO]:
    """A text file that takes the place of `path` only if the block ends without an error."""
    given = Path(path)
    try:
        _check_target(given, inputs)
        if given.exists() and not given.is_file():
            # A pipe or a device cannot be replaced, only written to.
            with _open(given, "w") as file:
                yield file
            return
        target = given.resolve()
        draft = target.with_name(f".normeval-{os.urandom(6).hex()}.tmp")
        try:
            with _open(draft, "x") as file:
                if target.exists():
                    draft.chmod(target.stat().st_mode)
                yield file
            draft.replace(target)
        finally:
            draft.unlink(missing_ok=True)
    except BrokenPipeError:
        raise
    except OSError as error:
        raise InputError(
            f"{given}: cannot be written: {error.strerror}. Choose another path."
        ) from None


def _check_target(target: Path, inputs: Iterable[PathLike]) -> None:
    if str(target) == "-":
        raise InputError("An output file needs a name; standard output carries the results.")
    if not target.is_file():
        return
    if any(_is_same(target, 0 if path == "-" else path) for path in inputs):
        raise InputError(f"{target} is one of the inputs. Choose another path for the output.")
    if _is_same(target, 1):
        raise InputError(f"{target} also receives standard output. Choose another path.")


def _is_same(target: Path, path_or_descriptor: PathLike | int) -> bool:
    try:
        return os.path.samestat(target.stat(), os.stat(path_or_descriptor))  # noqa: PTH116
    except OSError:
        return False


def _open(path: Path, mode: str) -> TextIO:
    return path.open(mode, encoding="utf-8", errors="backslashreplace", newline="")  # type: ignore[return-value]
