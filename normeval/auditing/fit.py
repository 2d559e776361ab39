"""A warning when a policy does not fit the data, from a trial of remedies on a few rows."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from normeval.auditing.ablation.trial import Trial
from normeval.base.errors import Notice, counted
from normeval.policy.loader import OFFICIAL, load_shipped
from normeval.policy.model import Policy
from normeval.scoring.batch import Batch
from normeval.scoring.run import Collector, Scored, Task, batch_of
from normeval.scoring.scorer import Scorer, standard
from normeval.scoring.selection import split_by_branch
from normeval.steps.engine.pipeline import StepError
from normeval.steps.registry import find_step

_ENOUGH_ROWS = 300
_ENOUGH_CHARACTERS = 200_000
_NOTABLE_POINTS = 10
# A later remedy is preferred to a plainer one only if it gains this much more.
_MARGIN_POINTS = 2

# Thai, Lao, Myanmar, Khmer, kana and Han, by block.
_UNSPACED = "[\u0e00-\u0eff\u1000-\u109f\u1780-\u17ff\u3040-\u30ff\u3400-\u9fff]"
_WRAPPING = r"(?i)[\n<{\\*`#:]|answer"


class Sample(NamedTuple):
    """Rows from all over a batch, and their F1 under each policy."""

    rows: Batch
    f1: dict[str, list[float]]


def _is_enough(samples: Sequence[Sample]) -> bool:
    texts = [text for sample in samples for text in sample.rows.filled_predictions]
    return len(texts) >= _ENOUGH_ROWS or sum(map(len, texts)) >= _ENOUGH_CHARACTERS


class _Remedy(NamedTuple):
    # A quick test for the predictions that it could change.
    applies: Callable[[str], object]
    # The policy with the remedy added, or None if it has no need of it.
    added_to: Callable[[Policy], Policy | None]
    advice: str


def _with_first_line(policy: Policy) -> Policy:
    return policy.replace(extract=(*policy.extract, find_step("extract_first_line")()))


def _with_extraction(policy: Policy) -> Policy | None:
    return None if policy.extract else policy.replace(extract=load_shipped("llm").extract)


def _with_characters(policy: Policy) -> Policy | None:
    if " " in policy.normalize("我们在大学读书"):
        return None
    return policy.replace(steps=(*policy.steps, find_step("split_characters")()))


_REMEDIES = (
    _Remedy(
        lambda text: len(text.strip().splitlines()) > 1,
        _with_first_line,
        "answers run on past their first line, and that line alone would raise {gain}. "
        "Try -p longbench-triviaqa, or extract_first_line in a policy of your own.",
    ),
    _Remedy(
        lambda text: re.search(_WRAPPING, text),
        _with_extraction,
        "answers are wrapped in reasoning or markup, and extraction would raise {gain}. "
        "Try -p llm.",
    ),
    _Remedy(
        lambda text: not text.isascii() and re.search(_UNSPACED, text),
        _with_characters,
        "answers are in a script without spaces, and character tokens would raise {gain}. "
        "Try -p multilingual, or a benchmark's own policy, such as longbench-zh or mlqa-zh.",
    ),
)


class FitCollector(Collector[Sample | None, None]):
    """Samples each task's first batches, and warns if a remedy gains much on those rows."""

    def __init__(self) -> None:
        self._samples: dict[Task, list[Sample]] = defaultdict(list)

    def examiner(self, task: Task) -> Callable[[Scored], Sample | None]:
        return _Sampler()

    def merge(self, task: Task, part: Sample | None) -> None:
        if part and not _is_enough(self._samples[task]):
            self._samples[task].append(part)

    def warnings(self, task: Task) -> list[Notice]:
        # A benchmark's own policy is the right one, however well another would do.
        if any(OFFICIAL in names for names in task.asked_as.values()):
            return []
        check = _FitCheck(task.policies, self._samples.pop(task, []))
        try:
            found = check.warnings(task.source.name)
        except StepError as error:
            raise StepError(
                f"{task.source.name}, with a step added to check the fit: {error}"
            ) from None
        return [Notice("fit", text) for text in found]

    def finish(self) -> None:
        """The warnings are all that it gives."""


class _Sampler:
    """A process that has taken enough rows takes no more."""

    def __init__(self) -> None:
        self._taken: list[Sample] | None = []

    def __call__(self, scored: Scored) -> Sample | None:
        if self._taken is None:
            return None
        batch = batch_of(scored)
        characters = 1 + sum(map(len, batch.filled_predictions))
        size = min(len(batch), _ENOUGH_ROWS, 1 + len(batch) * _ENOUGH_CHARACTERS // characters)
        positions = [row * len(batch) // size for row in range(size)]
        columns = {name: own.column("f1") for name, own in scored.items()}
        f1 = {name: [column[row] for row in positions] for name, column in columns.items()}
        sample = Sample(batch.take(positions), f1)
        self._taken = None if _is_enough([*self._taken, sample]) else [*self._taken, sample]
        return sample


class _FitCheck:
    def __init__(self, policies: Sequence[Policy], samples: Sequence[Sample]) -> None:
        self._policies, self._samples = policies, samples
        self._trials = [Trial(sample.rows) for sample in samples]

    @property
    def _rows(self) -> int:
        return sum(len(sample.rows) for sample in self._samples)

    def warnings(self, system: str) -> list[str]:
        """At most one, about the policy with the best F1, so none if any policy fits."""
        if not self._samples:
            return []
        policy = max(self._policies, key=self._f1)
        found, needed, now = [], float(_NOTABLE_POINTS), self._f1(policy)
        for remedy in _REMEDIES:
            if (points := self._gain(policy, remedy, needed)) >= needed:
                rows = counted(self._rows, "row")
                gain = f"F1 from {now:.0f} to {now + points:.0f} in a trial on {rows}"
                advice = remedy.advice.format(gain=gain)
                found = [f"{system}: {policy.name} may not fit: {advice}"]
                needed = points + _MARGIN_POINTS
        return found

    def _f1(self, policy: Policy) -> float:
        return 100 * sum(sum(sample.f1[policy.name]) for sample in self._samples) / self._rows

    def _gain(self, policy: Policy, remedy: _Remedy, needed: float) -> float:
        """In points. Nothing is loaded or scored unless the rows concerned could give enough."""
        concerned = list(self._concerned(policy, remedy))
        if 100 * sum(len(f1) - sum(f1) for *_, f1 in concerned) < needed * self._rows:
            return 0
        gain = 0.0
        for branch, trial, rows, f1 in concerned:
            # Only F1 is wanted, and a plugin's metric may be costly.
            plain = branch.replace(metrics=(), accept=type(branch.accept)())
            if remedied := remedy.added_to(plain):
                scores = trial.scores(Scorer(remedied), rows)
                gain += sum(standard(values).f1 for values in scores) - sum(f1)
        return 100 * gain / self._rows

    def _concerned(
        self, policy: Policy, remedy: _Remedy
    ) -> Iterator[tuple[Policy, Trial, list[int], list[float]]]:
        """By sample and branch: the rows that the remedy could change, and their F1 now."""
        for sample, trial in zip(self._samples, self._trials, strict=True):
            texts, f1 = sample.rows.filled_predictions, sample.f1[policy.name]
            for number, positions in split_by_branch(policy, sample.rows):
                branch = policy.branches[number]
                rows = [row for row in positions if remedy.applies(texts[row])]
                if rows and _rests_on_token_f1(branch):
                    yield branch, trial, rows, [f1[row] for row in rows]


def _rests_on_token_f1(policy: Policy) -> bool:
    """Not so with an EM or F1 of its own, or for a benchmark that reports neither EM nor F1."""
    if any({"exact_match", "f1"} & set(metric.column_names) for metric in policy.metrics):
        return False
    return not policy.reference or bool({"exact_match", "f1"} & set(policy.reference.metrics))
