"""Golds that stand in for answers which the file does not have."""

import re

from normeval.base.errors import InputError, excerpt
from normeval.base.headers import fold
from normeval.readers.fields.paths import Computed, FieldPath
from normeval.readers.fields.values import read_golds
from normeval.readers.formats.names import ANSWER, GOLDS, LABELS
from normeval.readers.formats.table import Table

# What test splits hide their golds behind.
_MASKS = ("?", "<unk>")
# What a null, or a hidden label, becomes as text. In a list, these are meant as answers.
_NULLS = ("None", "null", "nan", "-1")
# lmms-eval saves the name of the golds' field where a data set has no such field.
_FIELD_NAME = r"gt|(?!no_)[a-z_]+_answers?"


def refuse_placeholders(table: Table, gold: FieldPath) -> None:
    """Any of these texts could answer one question, but none answers all of a file's."""
    # A single row shows no pattern, unless a tool wrote it.
    if len(table.sample) == 1 and not isinstance(gold, Computed):
        return
    text = _placeholder_in(table.sample[0], gold)
    if text and all(_placeholder_in(row, gold) == text for row in table.records()):
        cure = "" if text in _MASKS else f' If it is the answer, write it as ["{text}"].'
        raise InputError(
            f"{table.label}: every gold ({gold.name}) is {excerpt(text)}, which is a placeholder: "
            f"the golds are hidden or were not saved. Name a file that has them with --gold.{cure}"
        )


def _placeholder_in(row: object, gold: FieldPath) -> str | None:
    try:
        value = gold.get(row)
        texts = {text.strip() for text in read_golds(value)}
    except (InputError, RecursionError):
        return None  # The fault is reported when the row is read.
    if len(texts) != 1:
        return None
    [text] = texts
    is_usual_name = text.islower() and fold(text) in (ANSWER, *GOLDS, *LABELS)
    is_field_name = is_usual_name or text == gold.name or re.fullmatch(_FIELD_NAME, text)
    is_bare = not isinstance(value, list | dict) and not text.startswith("[")
    return text if text in _MASKS or (is_bare and (text in _NULLS or is_field_name)) else None
