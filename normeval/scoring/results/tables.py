"""The collector that keeps all of a run's row scores."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace

from normeval.scoring.batch import Batch
from normeval.scoring.results.samples import with_majority
from normeval.scoring.run import Collector, Run, Scored, Task
from normeval.scoring.scored import ScoredBatch


@dataclass(frozen=True)
class KeptTable:
    """All of one system's row scores under one policy."""

    system: str
    signature: str | None
    scored: ScoredBatch
    dataset: str | None
    # Whether the scores were loaded, not computed.
    is_stored: bool
    # Whether ids that count from 1 may be row numbers, as in a per-example file of release 0.2.
    may_be_numbered: bool = False


class TableCollector(Collector[Scored, dict[Task, list[KeptTable]]]):
    """Keeps every row with its scores, and gives a table for each task and policy."""

    def __init__(self, run: Run) -> None:
        self._run = run
        self._batches: dict[Task, list[Scored]] = defaultdict(list)

    def examiner(self, task: Task) -> Callable[[Scored], Scored]:
        return _trimmed

    def merge(self, task: Task, part: Scored) -> None:
        self._batches[task].append(part)

    def finish(self) -> dict[Task, list[KeptTable]]:
        return {task: list(self._tables(task, parts)) for task, parts in self._batches.items()}

    def _tables(self, task: Task, parts: list[Scored]) -> Iterator[KeptTable]:
        rows = _joined([part[task.policies[0].name].batch for part in parts])
        for policy in task.policies:
            scores = [values for part in parts for values in part[policy.name].scores]
            golds = [own for part in parts for own in part[policy.name].golds]
            whole = replace(parts[0][policy.name], batch=rows, scores=scores, golds=golds)
            is_stored = policy.name in task.stored
            signature = None if is_stored else self._run.signature(policy)
            yield KeptTable(task.source.name, signature, whole, task.dataset, is_stored)


def _trimmed(scored: Scored) -> Scored:
    return {
        name: ScoredBatch(own.batch, own.policy, own.columns, own.scores, golds=own.golds)
        for name, own in zip(scored, map(with_majority, scored.values()), strict=True)
    }


def _joined(batches: Sequence[Batch]) -> Batch:
    first = batches[0]
    return Batch(
        [str(id) for batch in batches for id in batch.ids],
        [text for batch in batches for text in batch.predictions],
        [golds for batch in batches for golds in batch.answers],
        [batch.question(row) for batch in batches for row in range(len(batch))],
        samples=first.samples and [count for batch in batches for count in batch.samples or ()],
        is_numbered=not first.has_ids,
    )
