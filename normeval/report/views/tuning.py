"""What tuning found, as data, as blocks and as a policy file."""

from collections.abc import Iterator
from textwrap import wrap
from typing import Any

from normeval.labels.tuning import Tuning
from normeval.policy.file_format import as_yaml, policy_as_data
from normeval.policy.model import Policy
from normeval.report.blocks import Block, Column, Heading, Paragraph, Table, label, printable
from normeval.report.views.score_tables import signed


def tuning_data(tuning: Tuning) -> dict[str, Any]:
    return {
        "parent": tuning.parent,
        "accept": tuning.accept,
        "tuning": tuning.tuning._asdict(),
        "held_out": tuning.held_out._asdict(),
        "gain": tuning.gain,
        "interval": [tuning.low, tuning.high],
        "p_value": tuning.p_value,
        "beats_parent": tuning.beats_parent,
    }


def tuning_blocks(tuning: Tuning) -> Iterator[Block]:
    yield from (Heading("Tuning"), _table(tuning), Paragraph(_verdict(tuning)))


def _table(tuning: Tuning) -> Table:
    halves = {"Searched on": tuning.tuning, "Held out": tuning.held_out}
    rows = [
        [name, f"{half.rows:,}", f"{half.parent:.2f}", f"{half.tuned:.2f}"]
        for name, half in halves.items()
    ]
    accuracies = (Column(name, "Accuracy") for name in (tuning.parent, "Tuned"))
    return Table([label("Questions"), Column("Labels"), *accuracies], rows)


def _verdict(tuning: Tuning) -> str:
    noise = f"Nothing beats {tuning.parent} beyond noise"
    if not tuning.accept:
        return f"{noise}: no change helped even on the questions searched. Keep it."
    gain = (
        f"{signed(tuning.gain)} points on the held-out questions (95% interval "
        f"{signed(tuning.low)} to {signed(tuning.high)}, p = {tuning.p_value:.2g})"
    )
    if tuning.beats_parent:
        return f"The tuned rule beats {tuning.parent}: {gain}."
    return f"{noise}: the best rule gives {gain}. Keep {tuning.parent}, or label more."


def tuned_policy(tuning: Tuning, parent: Policy, reference: str | None) -> str:
    """A child of `reference` or, for a parent that is in no file, the whole policy."""
    data: dict[str, Any] = {"extends": reference} if reference else policy_as_data(parent)
    for own in ("name", "reference", "tests"):
        data.pop(own, None)
    data["description"] = f"The verdict of {parent.name}, tuned on labels."
    if accept := data.get("accept", {}) | tuning.accept:
        data["accept"] = accept
    comment = (f"# {line}\n" for line in wrap(printable(_verdict(tuning)), 78))
    return "".join(comment) + "".join(f"{_yaml_entry(*entry)}\n" for entry in data.items())


def _yaml_entry(key: str, value: Any) -> str:
    if isinstance(value, str):
        return f"{key}: {as_yaml(value, one_line=True)}"
    return as_yaml({key: value}).rstrip("\n")
