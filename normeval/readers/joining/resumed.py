"""One row for each question, from a run that was resumed and wrote some again."""

from normeval.base.errors import InputError, excerpt
from normeval.readers.joining.buffered import BufferedRows, positions_by_key


def keep_one(rows: BufferedRows, keep: str, label: str) -> BufferedRows:
    """The `first` or `last` row of each id, or of each question where there are no ids."""
    if not (rows.has_ids or (rows.questions and all(rows.questions))):
        raise InputError(f"{label}: --keep needs an id or a question in every row. Use --id-field.")
    groups = positions_by_key(rows.ids if rows.has_ids else rows.questions)
    if len(groups) == len(rows):
        return rows
    for what, column in (("golds", list(rows.answers)), ("questions", list(rows.questions))):
        for key, (first, *others) in groups.items():
            # A request that failed may have been logged without them.
            values = [column[row] for row in (first, *others) if column and column[row]]
            if any(value != values[0] for value in values):
                raise InputError(
                    f"{label}: the rows of {excerpt(key)} have different {what}, so they are not "
                    "one question written again. Tell them apart with --id-field or "
                    "--dataset-field."
                )
    return rows.take([members[0 if keep == "first" else -1] for members in groups.values()])
