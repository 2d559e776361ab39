"""The labelled rows of a run, in two halves."""

from collections.abc import Callable
from functools import partial
from hashlib import blake2b
from typing import NamedTuple

from normeval.base.errors import InputError
from normeval.labels.labels import Labels, copies_a_match
from normeval.scoring.batch import Example
from normeval.scoring.run import Collector, Scored, Task
from normeval.verdict.rule import Verdict

FEWEST_QUESTIONS = 20


class LabelledRow(NamedTuple):
    example: Example
    correct: bool
    # Under the policy that is to be tuned.
    verdict: Verdict


class HalvesCollector(Collector[list[LabelledRow], list[list[LabelledRow]]]):
    """All answers to one question fall in the same half, or the test would repeat the search."""

    def __init__(self, labels: Labels) -> None:
        self._labels = labels
        self._questions: dict[bytes, list[LabelledRow]] = {}

    def examiner(self, task: Task) -> Callable[[Scored], list[LabelledRow]]:
        return partial(_labelled_rows, self._labels)

    def merge(self, task: Task, part: list[LabelledRow]) -> None:
        for row in part:
            question = ascii(row.example.question or row.example.id).encode()
            self._questions.setdefault(blake2b(question, digest_size=8).digest(), []).append(row)

    def finish(self) -> list[list[LabelledRow]]:
        if len(self._questions) < FEWEST_QUESTIONS:
            raise InputError(
                f"--tune needs labels on at least {FEWEST_QUESTIONS} questions, and has "
                f"{len(self._questions)}. Label more; a few hundred can show a gain."
            )
        shuffled = [self._questions[key] for key in sorted(self._questions)]
        return [[row for rows in shuffled[half::2] for row in rows] for half in (0, 1)]


def _labelled_rows(labels: Labels, scored: Scored) -> list[LabelledRow]:
    [own] = scored.values()
    if copies_a_match(labels, own.batch):
        raise InputError(
            "--tune cannot learn from labels that were copied from a rule. "
            "Run `normeval label` with --all or -n."
        )
    return [
        LabelledRow(own.batch.example(row), label, own.verdict(row))
        for row, label in enumerate(labels.of(own.batch))
        if label is not None
    ]
