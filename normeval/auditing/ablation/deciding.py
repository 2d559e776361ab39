"""The steps on which each row's verdict depends: it is the opposite without them."""

from collections.abc import Iterable, Iterator, Sequence

from normeval.auditing.ablation.switches import Switches, without_steps
from normeval.auditing.ablation.trial import Trial
from normeval.policy.model import Policy
from normeval.scoring.scored import ScoredBatch


class DecidingSteps:
    def __init__(self, policy: Policy, no_answer: Sequence[str]) -> None:
        self._switches = [Switches(without_steps(own), own, no_answer) for own in policy.branches]
        self.ids = list(dict.fromkeys(name for own in self._switches for name in own.names))

    def find(self, scored: ScoredBatch, wanted: Iterable[int]) -> dict[int, list[str]]:
        """For each of the `wanted` rows, the ids of the steps that decide it."""
        deciding: dict[int, list[str]] = {position: [] for position in wanted}
        for number, positions, part in scored.branches():
            rows = [row for row, position in enumerate(positions) if position in deciding]
            for step, row in _LeaveOneOut(self._switches[number], part.take(rows)).flips():
                deciding[positions[rows[row]]].append(step)
        return deciding


class _LeaveOneOut:
    """Leaves out one step at a time, and judges again the rows that it changes."""

    def __init__(self, switches: Switches, scored: ScoredBatch) -> None:
        self._switches, self._scored = switches, scored
        self._trial = Trial(scored.batch)
        self._accepted = list(map(bool, scored.column("accepted")))

    def flips(self) -> Iterator[tuple[str, int]]:
        """A step, and a row that gets the other verdict without it."""
        switches, scored, batch = self._switches, self._scored, self._scored.batch
        answers = self._trial.answers(switches.end, range(len(batch)))
        # As `Spans`, a text would compare equal to its protected form.
        pairs = zip(answers, scored.raw_golds, strict=True)
        extracted = [(str(text), *map(str, golds)) for text, golds in pairs]
        # By section: the texts of each row as they reach the next step.
        texts: dict[str, list[tuple[str, ...]]] = {
            "extract": [(text,) for text in batch.filled_predictions],
            "extract_gold": list(map(tuple, batch.answers)),
            "steps": extracted,
        }
        apply = self._trial.stages.apply_to_groups
        for position, slot in enumerate(switches.slots):
            before = texts[slot.section]
            texts[slot.section] = after = apply(slot.on_stages, before, last=False)
            if position == switches.tidying:
                changed = _differing(extracted, apply(slot.on_stages, extracted))
                rows = self._flipped_by_tidying(position, changed)
            else:
                others = switches.everything ^ (1 << position)
                rows = self._flipped(others, _differing(before, after))
            yield from ((slot.name, row) for row in rows)

    def _flipped(self, subset: int, rows: list[int]) -> list[int]:
        """Those of the rows that get the other verdict under a subset of the steps."""
        if not rows:
            return []
        variant = self._switches.scorer(subset)
        prepared = self._trial.rows(variant.policy, rows)
        verdicts = zip(rows, map(variant.verdict, prepared), strict=True)
        return [n for n, verdict in verdicts if verdict.accepted != self._accepted[n]]

    def _flipped_by_tidying(self, position: int, rows: list[int]) -> list[int]:
        """The last `collapse_whitespace` cleans up after others, so it counts only if alone."""
        extraction = (1 << self._switches.extracting) - 1
        without_it = self._flipped(extraction, rows)
        even_with_it = self._flipped(extraction | (1 << position), without_it)
        return sorted(set(without_it).difference(even_with_it))


def _differing(before: Sequence[object], after: Sequence[object]) -> list[int]:
    return [row for row, (old, new) in enumerate(zip(before, after, strict=True)) if old != new]
