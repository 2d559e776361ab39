"""Golds that stand in for answers which the file does not have."""

import re

from normeval.base.errors import InputError, excerpt
from normeval.base.headers import fold
from normeval.readers.fields.paths import Computed, FieldPath
from normeval.readers.fields.values import read_golds
from normeval.readers.formats.names import ANSWER, GOLDS, LABELS
from normeval.readers.formats.table import Table
from normeval.readers.options import ReadOptions

# What test splits hide their golds behind, and what a null becomes as text.
_PLACEHOLDERS = ("?", "<unk>", "-1", "None", "null", "nan")
# lmms-eval saves the name of the golds' field where a data set has no such field.
_FIELD_NAME = r"gt|(?!no_)[a-z_]+_answers?"


def refuse_placeholders(table: Table, gold: FieldPath, options: ReadOptions) -> None:
    """Any of these texts could answer one question, but none answers all of a file's."""
    # A single row shows no pattern, unless a tool wrote it.
    if len(table.sample) == 1 and not isinstance(gold, Computed):
        return
    text = _placeholder_in(table.sample[0], gold)
    # An empty cell would pass for an unanswerable question.
    is_suspect = bool(text) or (text == "" and table.has_cells)
    if is_suspect and all(_placeholder_in(row, gold) == text for row in table.records()):
        options.doubt(
            "placeholders",
            f"{table.label}: every gold ({gold.name}) is {excerpt(text)}, which looks like a "
            "placeholder for golds that are hidden or were not saved. Name their file with --gold.",
        )


def _placeholder_in(row: object, gold: FieldPath) -> str | None:
    try:
        texts = {text.strip() for text in read_golds(gold.get(row))}
    except (InputError, RecursionError):
        return None  # The fault is reported when the row is read.
    if len(texts) != 1:
        return None
    [text] = texts
    is_usual_name = text.islower() and fold(text) in (ANSWER, *GOLDS, *LABELS)
    is_field_name = is_usual_name or text == gold.name or re.fullmatch(_FIELD_NAME, text)
    return text if text in ("", *_PLACEHOLDERS) or is_field_name else None
