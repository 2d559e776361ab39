"""The gap between two policies' scores, split among their differences by Shapley values."""

from collections.abc import Iterable, Iterator, Sequence

from normeval.auditing.ablation.forms import Forms
from normeval.auditing.ablation.game import Game
from normeval.auditing.ablation.shapley import Payoff
from normeval.auditing.ablation.shares import Ledger
from normeval.auditing.ablation.switches import Switchboard
from normeval.scoring.batch import Batch
from normeval.scoring.scored import ScoredBatch

_CHUNK_CHARACTERS = 2**15


def attribute(
    board: Switchboard,
    batch: Batch,
    places: Sequence[int],
    ends: tuple[ScoredBatch, ScoredBatch],
    ledger: Ledger,
) -> None:
    """Credit the rows' shares. `ends` are their scores with every switch off, and on."""
    if not board.switches:
        return
    start, end = (scored.within(ledger.columns).scores for scored in ends)
    games = {
        row: Game(board, ledger.columns, prediction, batch.answers[row], batch.question(row))
        for row in _unsettled(board, batch, start, end)
        if (prediction := batch.predictions[row]) is not None
    }
    for chunk in _chunks(games):
        short = (games[row].texts for row in chunk if not games[row].is_long)
        listed = Forms(board.slots, (text for texts in short for text in texts))
        for row in chunk:
            game = games.pop(row)
            forms = Forms(board.slots) if game.is_long else listed
            by_name: dict[str, list[Payoff]] = {}
            for position, value in game.play(forms, start[row], end[row]):
                by_name.setdefault(board.names[position], []).append(value)
            for name, values in by_name.items():
                value = tuple(map(sum, zip(*values, strict=True)))
                ledger.credit(name, value, batch, row, places[row])
            ledger.sampled_rows += game.was_sampled
            forms.forget()


def _unsettled(
    board: Switchboard, batch: Batch, start: Sequence[Payoff], end: Sequence[Payoff]
) -> Iterable[int]:
    """Leave out the rows that have nothing to split.

    By the default rules a verbatim match stays one, and an empty side stays unmatched, unless a
    text vanishes. Where the rules differ too, any row could move, so only those that did play.
    """
    moved = [row for row in range(len(batch)) if start[row] != end[row]]
    if board.rules:
        return moved
    steps = (step for slot in board.slots for step in (*slot.off_stages, *slot.on_stages))
    is_default = board.scorer(board.everything).measurer.is_default and not board.end.accept.void
    if not is_default or any(step("") for step in steps):
        return range(len(batch))
    watched = {
        row: prediction or (golds[0] if golds else "")
        for row, (prediction, golds) in enumerate(
            zip(batch.predictions, batch.answers, strict=True)
        )
        if not (prediction and golds and prediction not in golds)
    }
    forms = Forms(board.slots, [*board.phrases, *watched.values()])
    fragile = forms.fragile(board.phrases, board.extracting)
    settled = {
        row
        for row, text in watched.items()
        if not (batch.predictions[row] or batch.answers[row])
        or (forms.complete and text not in fragile)
    }
    return sorted(set(range(len(batch))).difference(settled).union(moved))


def _chunks(games: dict[int, Game]) -> Iterator[list[int]]:
    """Runs of rows whose forms fit in memory together."""
    chunk: list[int] = []
    size = 0
    for row, characters in [(row, sum(map(len, game.texts))) for row, game in games.items()]:
        chunk.append(row)
        size += characters
        if size > _CHUNK_CHARACTERS:
            yield chunk
            chunk, size = [], 0
    yield chunk
