"""`Tool`: what a layout says about its files, and what several layouts need."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import partial
from pathlib import Path
from typing import Any, ClassVar, NoReturn

from normeval.base.errors import InputError
from normeval.base.input_files import InputFile
from normeval.readers.fields.paths import Computed, Where
from normeval.readers.formats.archives import Archive
from normeval.readers.formats.json_values import JsonObject
from normeval.readers.formats.table import Table
from normeval.readers.options import ReadOptions


class Tool:
    """The layout of one tool's or benchmark's files. Its docstring says what is read.

    A field's place is a JMESPath expression, a function of the row, or a tuple of these, of
    which the first that finds something is used. Where none does, the usual column names are.
    An instance is made for each file, and its methods may set any attribute for that file.
    """

    # For --layout, for notes, and the arguments that the docs show.
    name: ClassVar[str]
    title = ""
    usage = "FILE"

    # Rows are this tool's if they have all of these columns.
    marks: Sequence[str] = ()
    id: Where = ()
    question: Where = ()
    prediction: Where = ()
    gold: Where = ()
    # The data set's own ids, which are what a gold file has.
    gold_file_id: Where = ()
    # Each value of this is a system of its own. It is added to the file's name, or replaces it.
    system: Where = ()
    names_systems = False
    # The same rows are there once for each value of this, and are scored once.
    copy: Where = ()
    # Each value of this is a data set, which makes the file a study.
    dataset: Where = ()
    # True in rows whose ids are only row numbers, made up for a run that had none.
    numbered: Where = ()
    # In rows that are one of several runs of a system, that system.
    run_of: Where = ()

    # The shipped policy that reproduces the tool's scorer, or a sentence on why there is none.
    policy: str | None = None
    why_no_policy = ""
    # Whether the file leaves its scorer open, so that `policy` holds only if `scores` agree.
    needs_proof = False
    # The tool's own row scores, from 0 to 1, by the name that the metric has under `policy`.
    scores: Mapping[str, Where] = {}
    # True where the token limit cut the reply off; a list, where a row has several replies.
    cut_off: Where = ()
    # Warnings about the whole file.
    warnings: Sequence[str] = ()
    # Warnings with `{rows}` for a count, each with the test for the rows that it counts.
    row_warnings: Mapping[str, Callable[[JsonObject], object]] = {}
    # The dotted paths that its functions look at. Parquet loads only what is needed, so a
    # `Computed` that looks beyond `marks` must say so here.
    reads: Sequence[str] = ()

    # Whether the rows are in the order of the questions.
    is_ordered = True
    # Whether a file holds predictions or golds, but never both.
    is_one_sided = False
    # Whether this is a benchmark's file of golds, so that --layout means the --gold file.
    is_gold_file = False
    # Whether it holds several sets of golds, so that `pair_with` is needed for each system's file.
    has_gold_sets = False

    def unpack(self, archive: Archive) -> JsonObject | None:
        """A zip archive as one object for `holds` and `rows`, if it is this tool's."""
        return None

    def holds(self, document: JsonObject) -> bool:
        """Whether a JSON object is this tool's, going by its first hundred members."""
        return False

    def rows(self, document: JsonObject) -> Iterable[object]:
        """The rows of an object that it `holds`, or a mapping from id to answer."""
        raise NotImplementedError

    def recognises(self, table: Table) -> bool:
        """Whether these rows are its own, going by `table.columns` and `table.sample`."""
        return bool(self.marks) and set(table.columns).issuperset(self.marks)

    def regroup(self, records: Iterable[Any]) -> Iterable[object] | None:
        """The rows, if they are not the file's records as they stand."""
        return None

    def adapt(self, table: Table, options: ReadOptions) -> None:
        """Set what depends on the file, its name or the options."""

    def pair_with(self, predictions: str) -> None:
        """For a gold file, after `adapt`: set what depends on the path of the predictions."""


def refusal(name: str, reason: str) -> Computed:
    """A field that cannot be read. It stops only a run that does not take it from elsewhere."""
    return Computed(name, partial(_refuse, reason))


def _refuse(reason: str, row: object) -> NoReturn:
    raise InputError(reason)


def file_beside(table: Table, name: str) -> InputFile | None:
    """The file of this name in the folder of the table's file, if there is one."""
    own = Path(table.label)
    other = own.with_name(name)
    return InputFile(other) if own.is_file() and other.is_file() else None


def final_result(gold: object) -> object:
    """GSM8K's gold is a worked solution, with the result on its last line after `#### `."""
    if not isinstance(gold, str):
        return gold
    _, mark, result = gold.rstrip().rpartition("#### ")
    return result if mark and "\n" not in result else gold
