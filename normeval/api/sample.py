"""Rows to label."""

import os
from collections.abc import Iterable
from warnings import warn

from normeval.api.read import Given, sources_of
from normeval.base.errors import InputError, NormevalWarning
from normeval.base.input_files import PathLike
from normeval.base.output_files import output_file
from normeval.labels.sampling import draw, write_sample
from normeval.scoring.batch import Example
from normeval.stats.intervals import SEED


def sample(
    predictions: object,
    answers: object = None,
    *,
    n: int = 200,
    output: PathLike | None = None,
    seed: int = SEED,
    ids: Iterable[object] | None = None,
    questions: Iterable[str | None] | None = None,
) -> list[Example]:
    """A uniform random sample of one system's rows, in random order; all of them if there are few.

    `output` names a new file to label them in: CSV, or JSON Lines for .jsonl.
    """
    suffix = None if output is None else _checked_suffix(output)
    source, *others = sources_of(Given(predictions, answers, ids, questions))
    if others:
        raise InputError("Labels belong to one system's answers. Sample each system on its own.")
    examples = draw(source, n, seed)
    if output is not None:
        with output_file(output) as file:
            write_sample(file, examples, as_csv=suffix == ".csv")
    for text in source.warnings:
        warn(text, NormevalWarning, stacklevel=2)
    return examples


def _checked_suffix(output: PathLike) -> str:
    if os.path.lexists(output):
        raise InputError(
            f"{output} already exists, and may hold labels. Choose another name, or remove it."
        )
    suffix = os.path.splitext(output)[1].lower()  # noqa: PTH122
    if suffix not in (".csv", ".jsonl"):
        raise InputError(f"{output}: a sample is written as .csv or .jsonl. Change the extension.")
    return suffix
