"""The steps on which each row's verdict depends."""

from collections.abc import Iterator, Sequence
from itertools import chain, islice

from normeval.metrics.row import Row
from normeval.policy.model import Policy
from normeval.scoring.examples import Batch
from normeval.scoring.scored import ScoredBatch
from normeval.scoring.scorer import Scorer
from normeval.steps.base import Step
from normeval.steps.pipeline import apply_steps_to_batch
from normeval.steps.whitespace import last_collapse

# By row: the prediction, then the golds.
_Texts = dict[int, list[str]]


class DecidingSteps:
    """A step decides a row if the verdict is the opposite without it.

    Other steps leave spaces behind for the last `collapse_whitespace`, which would then seem to
    decide their rows too. So it counts only where it turns the verdict on its own.
    """

    def __init__(self, policy: Policy, no_answer: Sequence[str]) -> None:
        self.ids = [step.id for step in policy.extract + policy.steps]
        self._policy = policy
        self._no_answer = no_answer
        self._tidying = last_collapse(policy.steps)

    def find(self, batch: Batch, scored: ScoredBatch) -> list[list[str]]:
        """For each row, the ids of the steps that decide it."""
        accepted = list(map(bool, scored.column("accepted")))
        deciding: list[list[str]] = [[] for _ in accepted]
        for step, verdicts in self._verdicts_without_each(batch, set(scored.emptied), accepted):
            for row, verdict in verdicts.items():
                if verdict != accepted[row]:
                    deciding[row].append(step.id)
        return deciding

    def _verdicts_without_each(
        self, batch: Batch, emptied: set[int], accepted: list[bool]
    ) -> Iterator[tuple[Step, dict[int, bool]]]:
        """Only the rows that a step changes are judged again, and only from that step on."""
        policy = self._policy
        texts = {row: [text] for row, text in enumerate(batch.predictions) if text is not None}
        for step in policy.extract:
            changes = _changes(step, texts)
            yield step, self._judge(self._without(step), batch, list(changes))
            texts |= changes
        texts = {row: [*texts[row], *batch.answers[row]] for row in texts.keys() - emptied}
        raw = texts.copy()
        for position, step in enumerate(policy.steps):
            changes = _changes(step, texts)
            if position == self._tidying:
                yield step, self._verdicts_without_tidying(step, batch, raw, accepted)
            else:
                rest = _apply(policy.steps[position + 1 :], {row: texts[row] for row in changes})
                score = Scorer(self._without(step), self._no_answer).score_row
                rows = {n: Row(own[0], own[1:], raw[n][0], raw[n][1:]) for n, own in rest.items()}
                yield step, {n: bool(score(row).accepted) for n, row in rows.items()}
            texts |= changes

    def _verdicts_without_tidying(
        self, step: Step, batch: Batch, raw: _Texts, accepted: list[bool]
    ) -> dict[int, bool]:
        bare = self._policy._replace(steps=())
        alone = self._judge(bare._replace(steps=(step,)), batch, list(_changes(step, raw)))
        return self._judge(bare, batch, [row for row in alone if alone[row] == accepted[row]])

    def _without(self, dropped: Step) -> Policy:
        return self._policy._replace(
            extract=tuple(step for step in self._policy.extract if step is not dropped),
            steps=tuple(step for step in self._policy.steps if step is not dropped),
        )

    def _judge(self, policy: Policy, batch: Batch, rows: list[int]) -> dict[int, bool]:
        score = Scorer(policy, self._no_answer).score
        return {n: bool(score(batch.predictions[n], batch.answers[n]).accepted) for n in rows}


def _apply(steps: Sequence[Step], texts: _Texts) -> _Texts:
    results = iter(apply_steps_to_batch(steps, list(chain.from_iterable(texts.values()))))
    return {row: list(islice(results, len(own))) for row, own in texts.items()}


def _changes(step: Step, texts: _Texts) -> _Texts:
    return {row: own for row, own in _apply([step], texts).items() if own != texts[row]}
