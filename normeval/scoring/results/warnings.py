"""Warnings that follow from the results' counts."""

from collections.abc import Iterator, Sequence
from itertools import groupby

from normeval.base.errors import Notice, counted, excerpt
from normeval.scoring.results.averages import by_dataset, table_rows
from normeval.scoring.results.result import Result

# The codes of the warnings that `result_warnings` gives. Adding two reports makes them anew.
FROM_RESULTS = frozenset(
    {
        "cut-off",
        "different-golds",
        "emptied-golds",
        "emptied-predictions",
        "fallback-answers",
        "joined-spans",
        "no-average",
        "no-golds",
        "policy",
        "repeated-questions",
        "too-large",
    }
)


def result_warnings(results: Sequence[Result]) -> Iterator[Notice]:
    for dataset, own in by_dataset(results).items():
        prefix = f"{dataset}: " if dataset else ""
        yield from (notice.prefixed(prefix) for notice in _dataset_warnings(own))
    for result in results:
        for text in result.resolved_policy.cautions:
            yield Notice("policy", f"{result.policy}: {text}")
    datasets = list(by_dataset(results))
    for (_, system), own_results in table_rows(results).items():
        if lacking := [str(dataset) for dataset in datasets if dataset not in own_results]:
            yield Notice(
                "no-average",
                f"{system} has no file for {', '.join(lacking)}, and so no average. "
                "Add it, or pick the data sets that all systems have with --dataset.",
            )


def _dataset_warnings(results: Sequence[Result]) -> Iterator[Notice]:
    for _, own in groupby(results, lambda result: result.system):
        yield from _system_warnings(list(own))
    if len({(result.total, result.gold_fingerprint) for result in results}) > 1:
        text = "The systems have different golds, so their scores may not compare."
        yield Notice("different-golds", text)


def _system_warnings(results: list[Result]) -> Iterator[Notice]:
    system, tally = results[0].system, results[0].tally
    if tally.span_rows and not all(result.resolved_policy.reads_parts for result in results):
        yield Notice(
            "joined-spans",
            f"{system}: lists of spans were joined with a space in "
            f"{counted(tally.span_rows, 'row')}. The drop policy aligns them, list-answers "
            "takes them for sets, and list-items takes a gold's list for synonyms. If they are "
            "samples of one question, use --samples.",
        )
    if tally.cut_off:
        text = f"{system}: the token limit cut off the reply in {counted(tally.cut_off, 'row')}."
        yield Notice("cut-off", text)
    if tally.rows:
        yield from results[0].questions.warnings()
    for result in results:
        yield from _policy_warnings(result)


def _policy_warnings(result: Result) -> Iterator[Notice]:
    system, tally, branches = result.system, result.tally, result.resolved_policy.branches
    if tally.emptied:
        scores_zero = all(branch.scoring.emptied == "zero" for branch in branches)
        yield Notice(
            "emptied-predictions",
            f"{system}: extraction under {result.policy} left nothing of the prediction in "
            f"{counted(tally.emptied, 'row')}{', scored 0' if scores_zero else ''}.",
        )
    if tally.defaulted:
        yield Notice(
            "fallback-answers",
            f"{system}: extraction under {result.policy} found no answer in "
            f"{counted(tally.defaulted, 'row')}, and took "
            f"{' or '.join(map(excerpt, sorted(result.resolved_policy.fallbacks)))} in its place.",
        )
    if tally.emptied_golds:
        yield Notice(
            "emptied-golds",
            f"{system}: `extract_gold` under {result.policy} left nothing of a gold in "
            f"{counted(tally.emptied_golds, 'row')}. Check that it fits these golds.",
        )
    if tally.too_large:
        yield Notice(
            "too-large",
            f"{system}: {result.policy} rejected {counted(tally.too_large, 'row')} in which the "
            "answer or the gold is too large to compare by value.",
        )
    if tally.no_rule_rows:
        yield Notice(
            "no-golds",
            f"{system}: {result.policy} has no official rule for questions without a gold "
            f"({counted(tally.no_rule_rows, 'row')}). They were scored against ''.",
        )
