"""What `policy import` found, as data, as blocks and as a policy file."""

from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any

from normeval.auditing.probing.hazards import Hazard
from normeval.auditing.probing.importing import Difference, Imported
from normeval.policy.catalogue import DEFAULT_POLICY
from normeval.policy.file_format import as_file
from normeval.report.blocks import (
    Block,
    Bullets,
    Cell,
    DataTable,
    Heading,
    Paragraph,
    Verbatim,
    label,
    quoted,
    shortened,
)

_WIDTH = 30


def import_data(found: Imported) -> dict[str, Any]:
    example = found.counterexample
    return {
        "function": found.function.reference or found.function.name,
        "agrees": not found.misses,
        "inputs": found.inputs,
        "policy": None if found.misses else found.policy,
        "same_as": found.same_as,
        "rule": found.rule.name if found.rule else None,
        "metric": found.rule.column if found.rule else None,
        "differences": [_difference_data(own, "squad") for own in found.differences],
        "hazards": [own._asdict() | {"example": list(own.example)} for own in found.hazards],
        "nearest": found.policy if found.misses else None,
        "counterexample": _difference_data(example, "policy") if example else None,
    }


def _difference_data(difference: Difference, other: str) -> dict[str, Any]:
    case = difference.case
    given = case[0] if len(case) == 1 else list(case)
    return {"input": given, "function": difference.function, other: difference.policy}


def imported_file(found: Imported) -> str:
    description = f"Agrees with the function {found.function.name} on {found.inputs:,} inputs."
    return as_file({"description": description, **found.policy})


def import_blocks(found: Imported, written: Path | None) -> Iterator[Block]:
    name, inputs = found.function.name, f"{found.inputs:,} inputs"
    if found.function.compares:
        yield Paragraph(_rule(found))
    if found.same_as:
        yield Paragraph(f"{name} agrees with {found.same_as} on {inputs}.")
    elif found.misses:
        yield Paragraph(
            f"No policy was found that agrees with {name} on all {inputs}. "
            f"The nearest differs on {found.misses:,}:"
        )
    else:
        yield Paragraph(f"{name} agrees with this policy on {inputs}:")
    if not found.same_as:
        keys = {key: value for key, value in found.policy.items() if key != "tests"}
        yield Verbatim(as_file(keys).splitlines())
    if found.counterexample:
        yield _table([found.counterexample], name, "Nearest")
    if found.differences:
        yield Heading(f"Where it differs from {DEFAULT_POLICY}")
        yield _table(found.differences, name, DEFAULT_POLICY)
    for title, in_squad in (("Its own hazards", False), ("Hazards that SQuAD has too", True)):
        if hazards := [_hazard(own) for own in found.hazards if own.in_squad == in_squad]:
            yield from (Heading(title), Bullets(hazards))
    if written:
        yield Paragraph(f"Wrote {written}.")
    elif found.misses:
        yield Paragraph("No file was written. The function itself still works as a --policy.")


def _rule(found: Imported) -> str:
    name = found.function.name
    order = " It takes the gold first." if found.function.takes_gold_first else ""
    if not found.rule:
        return f"{name} compares two texts by no rule that normeval knows.{order}"
    column = f"A policy has that in the column {found.rule.column}."
    return f"{name} compares two texts by {found.rule.name}. {column}{order}"


def _table(differences: Sequence[Difference], function: str, policy: str) -> DataTable:
    def cell(value: object) -> Cell:
        return quoted(shortened(value, _WIDTH)) if isinstance(value, str) else f"{value:.4g}"

    inputs: Mapping[int, list[str]] = {1: ["Input"], 2: ["Prediction", "Gold"]}
    titles = [*inputs[len(differences[0].case)], function, policy]
    rows = [list(map(cell, (*own.case, own.function, own.policy))) for own in differences]
    return DataTable(list(map(label, titles)), rows)


def _hazard(hazard: Hazard) -> str:
    if len(hazard.example) == 1 or hazard.code == "fails":
        return f"{hazard.description}. Inputs on which it fails are not counted."
    return f"{' = '.join(map(quoted, hazard.example))}: {hazard.description}."
