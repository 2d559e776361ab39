"""The shortest list of steps that does what a function does on some cases."""

import json
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, combinations, product

from pydantic import ValidationError

from normeval.auditing.ablation.trial import StageCache
from normeval.auditing.probing.proposals import Entry
from normeval.auditing.probing.subjects import Case, Comparing, Subject, distance
from normeval.base.errors import NormevalError
from normeval.steps.base import Step
from normeval.steps.registry import find_step
from normeval.steps.text.patterns import PatternStep

Steps = tuple[Step, ...]

_MOST_STEPS = 10
# What a step, a pattern and a character of options cost, where a wrong case costs 1 to 2.
_STEP_COST, _PATTERN_COST, _CHARACTER_COST = 0.05, 0.2, 0.001
# A new step is first tried on a few wrong cases, and only the best there on all the cases.
_SAMPLE, _SHORTLIST = 16, 12
_SECOND_TRIES = 12
# Where the order makes no difference, steps stand as people would write them.
_USUAL_PLACES = {"unicode_normalize": -2, "lowercase": -1, "casefold": -1, "collapse_whitespace": 1}


class _Cases:
    """Cases with the function's answers, laid out to be normalized in one go."""

    def __init__(self, subject: Subject, cases: Iterable[Case]) -> None:
        self.cases = subject.answered(cases)
        self.texts = list(chain.from_iterable(self.cases))
        self.expected = [subject.value(*case) for case in self.cases]
        self.sides = len(self.cases[0])


class StepSearch:
    """A local search: it takes the best single change for as long as there is one that helps."""

    def __init__(self, subject: Subject, comparing: Comparing, cases: Iterable[Case]) -> None:
        self._subject, self._comparing = subject, comparing
        self._all = _Cases(subject, cases)
        self._stages = StageCache()
        self._steps: dict[str, Step] = {}
        self._costs: dict[int, float] = {}
        self._kinds: dict[int, tuple[str, ...]] = {}
        self._losses: dict[tuple[int, ...], float] = {}

    def add_cases(self, cases: Iterable[Case]) -> None:
        self._all = _Cases(self._subject, [*cases, *self._all.cases])
        self._losses.clear()

    def built(self, entries: Iterable[Entry]) -> list[Step]:
        """Equal entries give the same object, whose results are then remembered."""
        steps: dict[int, Step] = {}
        for name, options in entries:
            try:
                step = find_step(name).model_validate(options)
            except ValidationError:  # As when a replacement names a group that the pattern lacks.
                continue
            written = json.dumps(step.options())
            step = self._steps.setdefault(name + written, step)
            cost = _PATTERN_COST if isinstance(step, PatternStep) else _STEP_COST
            self._costs[id(step)] = cost + min(len(written), 300) * _CHARACTER_COST
            self._kinds[id(step)] = (name, *step.options())
            steps[id(step)] = step
        return list(steps.values())

    def improve(self, steps: Steps, offered: Sequence[Step]) -> Steps:
        while True:
            # Each kind of change is slower than the one before, and is tried if that one fails.
            for changes in (self._additions, self._replacements, self._double_changes):
                best = min([steps, *_rearranged(steps), *changes(steps, offered)], key=self._total)
                if best is not steps:
                    break
            else:
                return steps
            steps = best

    def _additions(
        self, steps: Steps, offered: Sequence[Step], places: Iterable[int] | None = None
    ) -> list[Steps]:
        """The most promising ways to put in one more step."""
        distances = zip(self._all.cases, self._distances(steps, self._all), strict=True)
        wrong = [case for case, off in distances if off]
        if not wrong or len(steps) >= _MOST_STEPS:
            return []
        sample = _Cases(self._subject, wrong[:: -(-len(wrong) // _SAMPLE)])
        before = sum(self._distances(steps, sample))
        gains: list[tuple[float, Step, Steps]] = []
        for place in range(len(steps) + 1) if places is None else places:
            head, tail = steps[:place], steps[place:]
            arriving = self._apply(head, sample.texts)
            for step in offered:
                if arriving is None or self._apply([step], arriving) in (None, arriving):
                    continue
                longer = (*head, step, *tail)
                if (gain := before - sum(self._distances(longer, sample))) > 0:
                    gains.append((gain - self._costs[id(step)], step, longer))
        gains.sort(key=lambda own: -own[0])
        # A step that removes much mends many cases, so the best of each kind is tried as well.
        kinds = {self._kinds[id(step)]: own for _, step, own in gains[::-1]}
        return [*(own for *_, own in gains[:_SHORTLIST]), *kinds.values()]

    def _replacements(self, steps: Steps, offered: Sequence[Step]) -> Iterator[Steps]:
        """With a step, or two neighbours, replaced by one."""
        for place, count in product(range(len(steps)), (1, 2)):
            rest = steps[:place] + steps[place + count :]
            yield from self._additions(rest, offered, [place])
            yield from _rearranged(rest)

    def _double_changes(self, steps: Steps, offered: Sequence[Step]) -> Iterator[Steps]:
        """Some steps help only together, as NFD does with the removal of marks."""
        if not self.loss(steps):
            return
        for place, step in enumerate(steps):
            alike = [own for own in offered if own.name == step.name]
            for other in self._additions(steps[:place] + steps[place + 1 :], alike):
                yield from (other, *self._additions(other, _of_whitespace(offered)))
        forms = [(step, *steps) for step in offered if step.name == "unicode_normalize"]
        nearly = sorted([*_rearranged(steps), *self._additions(steps, offered)], key=self._total)
        unlike = {self.loss(own): own for own in nearly[::-1] if self.loss(own) != self.loss(steps)}
        for first in [*forms, *sorted(unlike.values(), key=self._total)[:_SECOND_TRIES]]:
            yield from _rearranged(first)
            yield from self._additions(first, offered)

    def _total(self, steps: Steps) -> tuple[float, int]:
        places = (_USUAL_PLACES.get(step.name, 0) for step in steps)
        unusual = sum(first > second for first, second in combinations(places, 2))
        return round(self.loss(steps) + sum(self._costs[id(step)] for step in steps), 9), unusual

    def loss(self, steps: Steps) -> float:
        key = tuple(map(id, steps))
        if key not in self._losses:
            self._losses[key] = sum(self._distances(steps, self._all))
        return self._losses[key]

    def _distances(self, steps: Steps, cases: _Cases) -> Iterable[float]:
        results = self._apply(steps, cases.texts)
        if results is None:
            return [float("inf")] * len(cases.cases)
        sides = (results[side :: cases.sides] for side in range(cases.sides))
        return map(distance, map(self._comparing, *sides), cases.expected)

    def _apply(self, steps: Iterable[Step], texts: Sequence[str]) -> Sequence[str] | None:
        try:
            return self._stages.apply(steps, texts)
        except NormevalError:
            return None


def _rearranged(steps: Steps) -> Iterator[Steps]:
    """With a step left out, or moved."""
    for place, step in enumerate(steps):
        rest = steps[:place] + steps[place + 1 :]
        yield rest
        yield from ((*rest[:other], step, *rest[other:]) for other in range(len(steps)))


def _of_whitespace(steps: Iterable[Step]) -> list[Step]:
    return [step for step in steps if step.name.endswith("_whitespace")]
