"""The steps on which each row's verdict depends: it is the opposite without them."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, islice

from normeval.auditing.ablation.switches import Switchboard, without_steps
from normeval.metrics.row import Row
from normeval.policy.model import Policy
from normeval.scoring.batch import Batch
from normeval.scoring.scored import ScoredBatch
from normeval.steps.engine.pipeline import TextFunction, apply_steps_to_batch

# By row: the prediction, then the golds.
_Texts = dict[int, list[str]]


class DecidingSteps:
    def __init__(self, policy: Policy, no_answer: Sequence[str]) -> None:
        self._boards = [Switchboard(without_steps(own), own, no_answer) for own in policy.branches]
        self.ids = list(dict.fromkeys(name for board in self._boards for name in board.names))

    def find(self, scored: ScoredBatch, wanted: Iterable[int]) -> dict[int, list[str]]:
        """For each of the `wanted` rows, the ids of the steps that decide it."""
        deciding: dict[int, list[str]] = {position: [] for position in wanted}
        for number, positions, part in scored.branches():
            rows = [row for row, position in enumerate(positions) if position in deciding]
            board, taken = self._boards[number], part.take(rows)
            for step, row in _Walk(board, taken.batch, taken).turns():
                deciding[positions[rows[row]]].append(board.names[step])
        return deciding


class _Walk:
    """Only the rows that a step changes are judged again, and only from that step on."""

    def __init__(self, board: Switchboard, batch: Batch, scored: ScoredBatch) -> None:
        self._board, self._batch, self._scored = board, batch, scored
        self._accepted = list(map(bool, scored.column("accepted")))

    def turns(self) -> Iterator[tuple[int, int]]:
        """The position of a step, and a row whose verdict turns without it."""
        board, batch, scored = self._board, self._batch, self._scored
        given = [row for row, text in enumerate(batch.predictions) if text is not None]
        sides = {
            "extract": {row: [batch.filled_predictions[row]] for row in given},
            "extract_gold": {row: batch.answers[row] for row in given},
        }
        unscored = set(scored.emptied if board.end.scoring.emptied == "zero" else ())
        raw = {
            row: [scored.raw_predictions[row], *scored.raw_golds[row]]
            for row in given
            if row not in unscored
        }
        sides["steps"] = raw.copy()
        for position, slot in enumerate(board.slots):
            texts = sides[slot.section]
            changes = _changes(slot.on_stages, texts)
            if slot.section != "steps":
                rows = self._turned(board.everything ^ 1 << position, list(changes))
            elif position == board.tidying:
                rows = self._turned_by_tidying(position, raw)
            else:
                rows = self._turned_from(position, {row: texts[row] for row in changes})
            yield from ((position, row) for row in rows)
            texts |= changes

    def _turned(self, subset: int, rows: list[int]) -> list[int]:
        """Those of the rows that get the other verdict under a subset of the steps."""
        batch, score = self._batch, self._board.scorer(subset).score
        return [
            row
            for row in rows
            if bool(score(batch.predictions[row], batch.answers[row], batch.question(row)).accepted)
            != self._accepted[row]
        ]

    def _turned_by_tidying(self, position: int, raw: _Texts) -> list[int]:
        """It mostly tidies up after the others, so it counts only where it acts alone."""
        extraction = (1 << self._board.extracting) - 1
        tidy = _changes(self._board.slots[position].on_stages, raw)
        turned = self._judged(extraction, {row: raw[row] for row in tidy})
        anyway = self._judged(extraction | 1 << position, {row: tidy[row] for row in turned})
        return sorted(set(turned).difference(anyway))

    def _turned_from(self, position: int, texts: _Texts) -> list[int]:
        later = [step for slot in self._board.slots[position + 1 :] for step in slot.on_stages]
        return self._judged(self._board.everything ^ 1 << position, _apply(later, texts))

    def _judged(self, subset: int, normalized: _Texts) -> list[int]:
        """As `_turned`, for texts that the subset has already made."""
        batch, scored, accepts = self._batch, self._scored, self._board.scorer(subset).accepts
        turned = []
        for row, (prediction, *golds) in normalized.items():
            raw = scored.raw_predictions[row], scored.raw_golds[row]
            own = Row(prediction, golds, *raw, batch.question(row), batch.filled_predictions[row])
            if accepts(own) != self._accepted[row]:
                turned.append(row)
        return turned


def _apply(steps: Sequence[TextFunction], texts: _Texts) -> _Texts:
    flat = list(chain.from_iterable(texts.values()))
    results = iter(apply_steps_to_batch(steps, flat) if flat else ())
    return {row: list(islice(results, len(own))) for row, own in texts.items()}


def _changes(steps: Sequence[TextFunction], texts: _Texts) -> _Texts:
    return {row: own for row, own in _apply(steps, texts).items() if own != texts[row]}
