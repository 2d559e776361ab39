"""A warning when the answers are of a kind that no policy of the run reads.

It goes by what the answers are, never by what would raise a score: the first line of a list scores
well, and is still not the answer.
"""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterator

from normeval.auditing.answer_kinds import AnswerKind, SampledRow, kinds_of_misses
from normeval.base.errors import Notice, counted
from normeval.policy.model import Policy
from normeval.scoring.run import Collector, Scored, Task, batch_of
from normeval.scoring.scored import ScoredBatch
from normeval.scoring.scorer import Scorer

_ENOUGH_ROWS = 300
_ENOUGH_CHARACTERS = 200_000
# Any set of short answers has a few lists and long spans.
_NOTABLE_SHARE = 0.15
_FEWEST_ROWS = 3

# The same rows under each policy, by its name.
Sample = dict[str, list[SampledRow]]


class FitCollector(Collector[Sample, None]):
    """Samples each task's first batches, and warns if every policy misreads many of the rows."""

    def __init__(self) -> None:
        self._samples: dict[Task, Sample] = defaultdict(dict)

    def examiner(self, task: Task) -> Callable[[Scored], Sample]:
        return _Sampler()

    def merge(self, task: Task, part: Sample) -> None:
        sample = self._samples[task]
        if not _is_enough(sample):
            _extend(sample, part)

    def warnings(self, task: Task) -> list[Notice]:
        """At most one, about the policy that misreads the fewest rows."""
        sample = self._samples.pop(task, {})
        # A benchmark's own policy is the right one, whatever the answers are.
        if task.official or not sample:
            return []
        rows = len(sample[task.policies[0].name])
        notable = max(_FEWEST_ROWS, _NOTABLE_SHARE * rows)
        misread: dict[str, Counter[AnswerKind]] = {}
        for policy in task.policies:
            misread[policy.name] = Counter(_misread(policy, sample[policy.name], notable))
            if misread[policy.name].total() < notable:
                return []
        name = min(misread, key=lambda name: misread[name].total())
        [(kind, count)] = misread[name].most_common(1)
        what, advice = kind.value
        seen = f"{count} of {counted(rows, 'row')} sampled"
        return [Notice("fit", f"{task.source.name}: {name} may not fit: {what} ({seen}). {advice}")]

    def finish(self) -> None:
        """The warnings are all that it gives."""


class _Sampler:
    """Takes rows from all over a batch. A process that has taken enough takes no more."""

    def __init__(self) -> None:
        self._taken: Sample = {}

    def __call__(self, scored: Scored) -> Sample:
        are_stored = not all(own.raw_predictions for own in scored.values())
        if are_stored or _is_enough(self._taken):
            return {}
        batch = batch_of(scored)
        characters = 1 + sum(map(len, batch.filled_predictions))
        size = min(len(batch), _ENOUGH_ROWS, 1 + len(batch) * _ENOUGH_CHARACTERS // characters)
        positions = {row * len(batch) // size for row in range(size)}
        sample = {name: list(_rows_at(positions, own)) for name, own in scored.items()}
        _extend(self._taken, sample)
        return sample


def _rows_at(wanted: set[int], scored: ScoredBatch) -> Iterator[SampledRow]:
    matches = scored.column("exact_match")
    for branch, positions, _ in scored.branches():
        for row in filter(wanted.__contains__, positions):
            answer = scored.raw_predictions[row].strip()
            yield SampledRow(branch, answer, scored.raw_golds[row], bool(matches[row]))


def _extend(sample: Sample, more: Sample) -> None:
    for name, rows in more.items():
        sample.setdefault(name, []).extend(rows)


def _is_enough(sample: Sample) -> bool:
    return any(
        len(rows) >= _ENOUGH_ROWS or sum(len(row.answer) for row in rows) >= _ENOUGH_CHARACTERS
        for rows in sample.values()
    )


def _misread(policy: Policy, rows: list[SampledRow], notable: float) -> Iterator[AnswerKind]:
    """The kind of each answer that missed, if its branch of the policy does not read that kind."""
    for number, branch in enumerate(policy.branches):
        own = [row for row in rows if row.branch == number and row.golds]
        if own and _rests_on_token_f1(branch):
            for kind, count in Counter(kinds_of_misses(branch, own, notable)).items():
                if not _reads(branch, kind):
                    yield from [kind] * count


def _rests_on_token_f1(policy: Policy) -> bool:
    """Not so with an EM or F1 of its own, or for a benchmark that reports neither EM nor F1."""
    if any({"exact_match", "f1"} & set(metric.column_names) for metric in policy.metrics):
        return False
    return not policy.reference or bool({"exact_match", "f1"} & set(policy.reference.metrics))


def _reads(policy: Policy, kind: AnswerKind) -> bool:
    if kind is AnswerKind.CHOICE:
        return any(step.name == "extract_choice" for step in policy.extract)
    if kind is AnswerKind.FORMULA:
        equal_values = r"\boxed{\sqrt{8}}", [r"2\sqrt{2}"]
        return policy.has_verdict and bool(Scorer(policy).score(*equal_values).accepted)
    if kind is AnswerKind.UNSPACED:
        is_for_a_language = bool(policy.reference and policy.reference.language)
        splits_words = " " in policy.normalize("我们在大学读书")
        return is_for_a_language or splits_words or policy.scoring.tokens != "words"
    if kind is AnswerKind.LIST:
        return False
    # A verdict, or a metric such as `contains`, looks for the gold inside a longer text.
    return policy.has_verdict or bool(policy.metrics)
