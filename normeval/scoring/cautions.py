"""Warnings that follow from the results' counts."""

from collections.abc import Iterator, Sequence
from itertools import groupby

from normeval.errors import counted
from normeval.scoring.results import Result


def result_warnings(results: Sequence[Result]) -> Iterator[str]:
    for _, own in groupby(results, lambda result: result.system):
        yield from _system_warnings(list(own))
    if len({(result.total, result.gold_fingerprint) for result in results}) > 1:
        yield "The systems have different golds, so their scores may not compare."


def _system_warnings(results: list[Result]) -> Iterator[str]:
    system, tally = results[0].system, results[0]._tally
    if tally.span_rows and any(result._policy.scoring.quirks != "drop" for result in results):
        yield (
            f"{system}: lists of spans were joined with a space in "
            f"{counted(tally.span_rows, 'row')}. Only the drop policy aligns them."
        )
    for result in results:
        if result._tally.emptied:
            yield (
                f"{system}: extraction under {result.policy} left nothing of the prediction in "
                f"{counted(result._tally.emptied, 'row')}, scored 0."
            )
        if tally.no_answer.total and result._policy.scoring.no_golds == "warn":
            yield (
                f"{system}: {result.policy} has no official rule for questions without a gold "
                f"({counted(tally.no_answer.total, 'row')}). They were scored against ''."
            )
