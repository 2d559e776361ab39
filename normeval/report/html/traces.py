"""What the steps did to one row, and which of its golds shows that."""

from collections.abc import Iterator, Mapping, Sequence
from functools import cache
from typing import NamedTuple

from normeval.auditing.ablation.switches import Switches, without_steps
from normeval.metrics.row import as_given
from normeval.policy.model import Policy
from normeval.report.html.lists import Change, TraceData
from normeval.report.html.long_texts import edits, split_at_matches
from normeval.scoring.batch import Example
from normeval.scoring.explanation import trace
from normeval.scoring.scorer import Scorer
from normeval.scoring.selection import branch_for
from normeval.verdict.rule import Verdict

# A longer text is shown once, and each step then shows only its edits.
SHORT = 80
_MOST_EDITS = 6


class Tracer:
    """Follows rows through one policy. A row is listed many times, so the work is remembered."""

    def __init__(self, scorer: Scorer) -> None:
        self.policy, self._scorer = scorer.policy, scorer
        self._scores: dict[str, dict[str, float]] = {}
        self._verdicts: dict[str, Verdict] = {}
        self._stages = cache(self._changing_stages)
        self._split = cache(self._split_if_long)

    def scores(self, example: Example, golds: Sequence[str]) -> dict[str, float]:
        if (key := _identity(example, golds)) not in self._scores:
            values = self._scorer.measure(example.prediction, golds, example.question)
            self._scores[key] = dict(zip(self._scorer.columns, values, strict=True))
        return self._scores[key]

    def verdict(self, example: Example) -> Verdict:
        if (key := _identity(example, example.answers)) not in self._verdicts:
            row = example.prediction, example.answers, example.question
            self._verdicts[key] = self._scorer.judge(*row)
        return self._verdicts[key]

    def best_gold(self, example: Example, metric: str) -> str | None:
        """The gold that gives the row its score in the metric; of equals, the closest one."""
        golds = list(dict.fromkeys(example.answers))
        if len(golds) < 2:
            return next(iter(golds), None)

        def closeness(gold: str) -> tuple[float, float]:
            scores = self.scores(example, [gold])
            return scores[metric], sum(scores.values())

        return max(golds, key=closeness)

    def pieces(self, prediction: str | None, gold: str | None) -> list[str] | None:
        """The prediction as `RowData` holds it."""
        return None if prediction is None else self._split(prediction, gold)

    def trace(
        self, prediction: str | None, gold: str | None, culprits: Sequence[str | None] = ()
    ) -> TraceData:
        """The steps that changed either side. Without a prediction, only the gold is followed."""
        title, stages = f"Under {self.policy.name}", self._stages(prediction, gold or "")
        return {"title": title, "gold": gold, "stages": stages, "culprits": culprits}

    def _split_if_long(self, prediction: str, gold: str | None) -> list[str]:
        if gold and len(prediction) > SHORT:
            return split_at_matches(self._scorer, prediction, gold)
        return [prediction]

    def _changing_stages(
        self, prediction: str | None, gold: str
    ) -> list[tuple[str, Change, Change]]:
        before = prediction or "", gold
        stages = trace(self.policy, before[0], [gold])
        gold_words = " ".join([gold, *(stage.golds[0] for stage in stages[-1:])]).split()
        changes = []
        for stage in stages:
            after = ("" if prediction is None else stage.prediction, stage.golds[0])
            if after != before:
                pairs = zip(before, after, strict=True)
                on_prediction, on_gold = (_change(old, new, gold_words) for old, new in pairs)
                changes.append((stage.step, on_prediction, on_gold))
            before = after
        return changes


def _identity(example: Example, golds: Sequence[str]) -> str:
    """An answer in several parts equals its joined text, but is scored otherwise."""
    return repr([example.question, *map(as_given, (example.prediction, *golds))])


def _change(before: str, after: str, gold_words: Sequence[str]) -> Change:
    if before == after:
        return None
    if len(after) <= SHORT:
        return after
    found = edits(before, after, gold_words)
    more = len(found) - _MOST_EDITS
    return {"edits": found[:_MOST_EDITS], "more": f"and {more:,} more" if more > 0 else ""}


class _Contrast(NamedTuple):
    """Two subsets of switches that differ in one step, and in a row's score."""

    higher: int
    lower: int


class ShareTracer:
    """Traces a row so that the step which got a share of it can be seen at work.

    A share is an average over subsets of the steps. It may come from a gold that the whole policy
    does not prefer, or from a subset in which no other step has done this one's work already.
    """

    def __init__(self, ends: Sequence[Tracer], no_answer: Sequence[str]) -> None:
        """`ends` are those of the policy, and of the baseline if shares start from one."""
        self.ends = ends
        policy = ends[0].policy
        start = ends[1].policy if len(ends) > 1 else without_steps(policy)
        self._switches = Switches(start, policy, no_answer)
        self._variants = {self._switches.everything: ends[0]}

    def traces(self, example: Example, step: str, shares: Mapping[str, float]) -> list[TraceData]:
        """One for each of `ends`. If none of those has the step, one more that has."""
        metric = max(shares, key=lambda name: abs(shares[name]))
        contrast = self._contrast(example, step, metric, shares[metric])
        gold = self._variant(contrast.higher).best_gold(example, metric)
        # Extraction steps that depend on each other share one switch.
        steps = step.split("+")
        found = [tracer.trace(example.prediction, gold, steps) for tracer in self.ends]
        for subset in () if any(map(_has_culprit, found)) else contrast:
            partial = self._variant(subset).trace(example.prediction, gold, steps)
            if _has_culprit(partial):
                partial["title"] = self._title(subset)
                return [*found, partial]
        return found

    def _variant(self, subset: int) -> Tracer:
        if subset not in self._variants:
            self._variants[subset] = Tracer(self._switches.scorer(subset))
        return self._variants[subset]

    def _contrast(self, example: Example, step: str, metric: str, share: float) -> _Contrast:
        """Where the step moves the score the way that its share does, or else where it is alone."""
        switches = self._switches
        own = sum(1 << n for n, name in enumerate(switches.names) if name == step)

        def contrast(others: int) -> _Contrast:
            on, off = others | own, others & ~own
            return _Contrast(on, off) if share > 0 else _Contrast(off, on)

        def moves(pair: _Contrast) -> bool:
            higher, lower = (self._variant(n).scores(example, example.answers) for n in pair)
            return higher[metric] > lower[metric]

        return next(filter(moves, map(contrast, self._subsets())), contrast(0))

    def _subsets(self) -> Iterator[int]:
        """There are too many to try all. These are the simplest to explain."""
        everything, positions = self._switches.everything, self._switches.positions
        yield from (everything, 0)
        yield from (everything & ~(1 << n) for n in positions)
        yield from (1 << n for n in positions)
        yield from (everything >> n << n for n in positions)
        yield from (everything & ((1 << n) - 1) for n in positions)

    def _title(self, subset: int) -> str:
        names, positions = self._switches.names, self._switches.positions
        on = [names[n] for n in positions if subset >> n & 1]
        off = [names[n] for n in positions if not subset >> n & 1]
        kind = "the difference in " if len(self.ends) > 1 else ""
        if on and len(on) <= len(off):
            return f"With only {kind}{', '.join(on)}"
        return f"Without {kind}{', '.join(off)}"


def _has_culprit(found: TraceData) -> bool:
    return any(step in found["culprits"] for step, _, _ in found["stages"])


class Tracers:
    """One page's tracers, each made when a row first needs it."""

    def __init__(self, no_answer: Sequence[str]) -> None:
        self._no_answer = no_answer
        # By the policies' identities. The results keep the policies alive.
        self._plain: dict[int, Tracer] = {}
        self._of_shares: dict[tuple[Tracer, ...], ShareTracer] = {}

    def of(self, policy: Policy, fields: Mapping[str, object] | None) -> Tracer:
        """That of the policy which scores a row with these fields."""
        branch = branch_for(policy, fields)
        if id(branch) not in self._plain:
            self._plain[id(branch)] = Tracer(Scorer(branch, self._no_answer))
        return self._plain[id(branch)]

    def of_shares(
        self, policy: Policy, against: Policy | None, fields: Mapping[str, object] | None
    ) -> ShareTracer:
        ends = tuple(self.of(own, fields) for own in (policy, against) if own)
        if ends not in self._of_shares:
            self._of_shares[ends] = ShareTracer(ends, self._no_answer)
        return self._of_shares[ends]
