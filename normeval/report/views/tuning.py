"""What tuning found: as data, as blocks and as a policy file."""

from collections.abc import Iterator
from textwrap import wrap
from typing import Any

from normeval.labels.tuning.search import Tuning
from normeval.policy.file_format import as_file, policy_as_data
from normeval.policy.loader import child_of, load_shipped
from normeval.policy.model import Policy
from normeval.report.blocks import (
    Block,
    Bounds,
    Cell,
    Count,
    DataTable,
    Figure,
    Heading,
    Paragraph,
    TableColumn,
    label,
    printable,
)
from normeval.report.render.cells import cell_text, gain_text


def tuning_data(tuning: Tuning) -> dict[str, Any]:
    return {
        "parent": tuning.parent,
        "shipped": tuning.shipped,
        "changes": tuning.changes,
        "accept": tuning.accept,
        "tuning": tuning.tuning._asdict(),
        "held_out": tuning.held_out._asdict(),
        "gain": tuning.gain,
        "interval": [tuning.low, tuning.high],
        "p_value": tuning.p_value,
        "beats_parent": tuning.beats_parent,
    }


def tuning_blocks(tuning: Tuning) -> Iterator[Block]:
    yield from (Heading("Tuning"), _tuning_table(tuning), Paragraph(_tuning_verdict(tuning)))


def _tuning_table(tuning: Tuning) -> DataTable:
    halves = {"Searched on": tuning.tuning, "Held out": tuning.held_out}
    rows: list[list[Cell]] = [
        [name, Count(half.rows), Figure(half.parent), Figure(half.tuned)]
        for name, half in halves.items()
    ]
    accuracies = (TableColumn(name, "Accuracy") for name in (tuning.parent, "Tuned"))
    return DataTable([label("Questions"), TableColumn("Labels"), *accuracies], rows)


def _tuning_verdict(tuning: Tuning) -> str:
    noise = f"Nothing beats {tuning.parent} beyond noise"
    if not (tuning.changes or tuning.shipped):
        return f"{noise}: no change helped even on the questions searched. Keep it."
    interval = Bounds(tuning.low, tuning.high, is_gain=True)
    outcome = (
        f"{gain_text(tuning.gain)} points on the held-out questions (95% interval "
        f"{cell_text(interval)}, {_p_text(tuning.p_value)})"
    )
    if tuning.beats_parent:
        return f"{_winner(tuning, 'The tuned rule')} beats {tuning.parent}: {outcome}."
    best = _winner(tuning, "The best rule").replace("The", "the", 1)
    return f"{noise}: {best} gives {outcome}. Keep {tuning.parent}, or label more."


def _p_text(p_value: float) -> str:
    return "p < 0.001" if p_value < 0.001 else f"p = {p_value:.2g}"


def _winner(tuning: Tuning, otherwise: str) -> str:
    if not tuning.shipped:
        return otherwise
    return f"The shipped policy {tuning.shipped}" + (", tuned," if tuning.changes else "")


def tuned_policy(tuning: Tuning, parent: Policy, reference: str | None) -> str:
    """A child of `reference` or of a shipped policy. A parent in no file is written out."""
    if tuning.shipped:
        parent, reference = load_shipped(tuning.shipped), tuning.shipped
    tuned = child_of(parent, tuning.changes)
    data = {"extends": reference, **tuning.changes} if reference else policy_as_data(tuned)
    for own in ("name", "reference", "tests"):
        data.pop(own, None)
    data["description"] = f"The verdict of {parent.name}, tuned on labels."
    comment = (f"# {line}\n" for line in wrap(printable(_tuning_verdict(tuning)), 78))
    return "".join(comment) + as_file(data) + as_tuned(tuned)


def as_tuned(policy: Policy) -> str:
    """The last line of a tuned file, by which it is known to have had no edits since."""
    return f"# As tuned, its digest is {policy.digest}.\n"
