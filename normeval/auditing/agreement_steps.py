"""The steps on which each row's verdict depends."""

from collections.abc import Iterator, Sequence
from itertools import chain

from normeval.policy.model import Policy
from normeval.scoring.examples import Batch
from normeval.scoring.scorer import Scorer
from normeval.steps.base import Step
from normeval.steps.pipeline import apply_steps_to_batch


class DecidingSteps:
    """A step decides a row if the verdict is the opposite without it.

    Other steps leave spaces behind for the last `collapse_whitespace`, which would then seem to
    decide their rows too. So it counts only where it turns the verdict on its own.
    """

    def __init__(self, policy: Policy, no_answer: Sequence[str]) -> None:
        self.ids = [step.id for step in policy.extract + policy.steps]
        self._policy = policy
        self._no_answer = no_answer
        tidying = [step for step in policy.steps if step.name == "collapse_whitespace"]
        self._tidying = tidying[-1] if tidying else None

    def find(self, batch: Batch, accepted: list[bool]) -> list[list[str]]:
        """For each row, the ids of the steps that decide it."""
        deciding: list[list[str]] = [[] for _ in accepted]
        everything = self._policy.extract + self._policy.steps
        for step, rows in self._touched_rows(batch):
            if step is self._tidying:
                alone = self._verdicts([step], batch, rows)
                rows = [row for row in rows if alone[row] == accepted[row]]
                without = self._verdicts([], batch, rows)
            else:
                without = self._verdicts([s for s in everything if s is not step], batch, rows)
            for row in rows:
                if without[row] != accepted[row]:
                    deciding[row].append(step.id)
        return deciding

    def _touched_rows(self, batch: Batch) -> Iterator[tuple[Step, list[int]]]:
        """Each step with the rows in which it changes a text. No other row can depend on it."""
        texts = [prediction or "" for prediction in batch.predictions]
        owners = list(range(len(batch)))
        for position, step in enumerate(self._policy.extract + self._policy.steps):
            if position == len(self._policy.extract):
                texts += chain.from_iterable(batch.answers)
                owners += (row for row, golds in enumerate(batch.answers) for _ in golds)
            before, texts = texts, apply_steps_to_batch([step], texts)
            changes = zip(owners, before, texts, strict=True)
            yield step, sorted({row for row, old, new in changes if old != new})

    def _verdicts(self, steps: list[Step], batch: Batch, rows: list[int]) -> dict[int, bool]:
        """The verdicts on some rows, with only these of the policy's steps."""
        if not rows:
            return {}
        kept = {step.id for step in steps}
        policy = self._policy.replace(
            extract=tuple(step for step in self._policy.extract if step.id in kept),
            steps=tuple(step for step in self._policy.steps if step.id in kept),
        )
        part = Batch(
            [str(batch.ids[row]) for row in rows],
            [batch.predictions[row] for row in rows],
            [batch.answers[row] for row in rows],
        )
        scores = Scorer(policy, self._no_answer).score_batch(part).scores
        return {row: bool(score.accepted) for row, score in zip(rows, scores, strict=True)}
