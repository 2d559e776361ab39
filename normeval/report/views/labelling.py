"""What a judge's labels come to, and what a dry run would send."""

from collections.abc import Iterator

from normeval.base.errors import counted
from normeval.labels.triage import LabelCounts
from normeval.report.blocks import (
    Block,
    Cell,
    Count,
    DataTable,
    Paragraph,
    TableColumn,
    Verbatim,
    label,
)


def labelling_blocks(
    counts: LabelCounts, right: float | None, model: str, signature: str
) -> Iterator[Block]:
    labelled = counted(counts.total - counts.unlabelled, "row")
    share = "No row was labelled" if right is None else f"Right: {right:.2f}% of {labelled}"
    yield Paragraph(
        f"{share} (model-labelled). The policy settled {counts.by_rule:,}, and {model} labelled "
        f"{counts.by_model:,}."
    )
    if counts.unlabelled:
        # Only hard rows are sent, so those with a label are no fair sample of all.
        least, most = (100 * (counts.right + n) / counts.total for n in (0, counts.unlabelled))
        yield Paragraph(
            f"With the {counted(counts.unlabelled, 'row')} that it left unlabelled, between "
            f"{least:.2f}% and {most:.2f}% of all {counts.total:,} are right."
        )
    if counts.rejections:
        rejections = counted(counts.rejections, "rejection")
        yield Paragraph(f"The judge overturned {counts.overturned:,} of {rejections}.")
    if counts.added_matches:
        yield Paragraph(
            f"Of the matches that normalization added, it saw {counts.added_matches:,} and called "
            f"{counts.wrong_matches:,} wrong."
        )
    if counts.wrong_by_step:
        rows: list[list[Cell]] = [[step, Count(n)] for step, n in counts.wrong_by_step.items()]
        yield DataTable([label("Deciding step"), TableColumn("Wrong matches")], rows)
    yield Verbatim([signature])


def request_blocks(requests: int, model: str, sample: str | None) -> Iterator[Block]:
    yield Paragraph(f"This would send {counted(requests, 'request')} to {model}.")
    if sample:
        yield Verbatim(sample.split("\n"))
