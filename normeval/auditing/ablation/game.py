"""One row as a game whose players are switches, and which pays its scores."""

from collections.abc import Iterator, Sequence
from functools import partial
from operator import sub

from normeval.auditing.ablation.forms import Forms, Texts
from normeval.auditing.ablation.shapley import Payoff, exact_values, sampled_values
from normeval.auditing.ablation.switches import Switchboard
from normeval.metrics.row import Row, Spans
from normeval.stats.intervals import SEED

# A row that more switches than this can touch is sampled.
MOST_EXACT = 10
# Where a policy has many switches, a prediction past this length is given less work.
LONG = 300
MANY = 6
_MOST_EXACT_IF_LONG = 4

# The row's texts at some point in the chain, and the prediction and golds as extraction left them.
_State = tuple[Texts, Texts]
Shares = list[tuple[int, Payoff]]


class Game:
    def __init__(
        self,
        board: Switchboard,
        columns: Sequence[str],
        prediction: str,
        golds: Sequence[str],
        question: str | None,
    ) -> None:
        self._board, self.columns = board, columns
        self._given = prediction, golds, question
        answers = (prediction, *golds)
        parts = [part for text in answers if isinstance(text, Spans) for part in text.parts]
        self.texts: Texts = (*answers, *board.phrases, *parts)
        self._count = len(answers)
        self.is_long = len(prediction) > LONG and len(board.switches) > MANY
        self.was_sampled = False
        self._payoffs: dict[tuple[_State, int], Payoff] = {}
        self._ends: dict[int, Payoff] = {}

    def play(self, forms: Forms, start: Payoff, end: Payoff) -> Shares:
        """Each switch's share of the way from the row's scores at `start` to those at `end`.

        A long row's extraction is credited first, so that the steps need see only its answer.
        """
        board = self._board
        self._forms, self._ends = forms, {0: start, board.everything: end}
        first = [n for n in board.switches if n < board.extracting] if self.is_long else []
        tidying = [] if board.tidying is None else [board.tidying]
        rest = [n for n in board.switches if n not in first and n not in tidying]
        shares, done = [], 0
        for players in filter(None, (first, tidying, rest)):
            shares += self._stage(done, players)
            done |= sum(1 << n for n in players)
        return shares

    def _stage(self, base: int, players: list[int]) -> Shares:
        """The Shapley values of `players`, with the switches of `base` on and all others off."""
        whole = base | sum(1 << n for n in players)
        before = self._ends[base]
        after = self._ends[whole] = self._ends.get(whole) or self._pay(whole, self._walk(whole)[-1])
        if len(players) == 1:
            return [(players[0], tuple(map(sub, after, before)))]
        if reachable := self._reachable(base, players):
            active, subsets, states = reachable
            if active:
                between = map(self._pay, subsets[1:-1], states[1:-1])
                return list(zip(active, exact_values((before, *between, after)), strict=True))
            if before == after:
                return []
        # The work of one order grows with the square of the switches.
        orders = 2 if self._is_long(self._walk(base)[-1]) else 32 if len(players) <= 50 else 8
        # Seeding by the row makes the rows' errors independent, and the batches irrelevant.
        seed = ascii((SEED, self.texts))
        values = sampled_values(players, partial(self._along, base, after), orders, seed)
        self.was_sampled |= any(map(any, values))
        return list(zip(players, values, strict=True))

    def _is_long(self, state: _State) -> bool:
        return self.is_long and len(state[0][0]) > LONG

    def _reachable(
        self, base: int, players: list[int]
    ) -> tuple[list[int], list[int], list[_State]] | None:
        """The players that can alter the row, and every subset of them with its final state."""
        board, candidates = self._board, set(players)
        active: list[int] = []
        subsets, states = [base], [self._start]
        texts = set(self.texts)
        for position in range(len(board.names)):
            is_rule = position >= len(board.slots)
            if not is_rule and self._forms.spares(position, texts):
                continue
            is_on = base >> position & 1
            kept = {state: self._move(position, is_on, state) for state in set(states)}
            moved = (
                {s: self._move(position, 1, s) for s in kept} if position in candidates else kept
            )
            if moved != kept or (is_rule and position in candidates):
                is_costly = position >= board.extracting and self._is_long(states[-1])
                if len(active) >= (_MOST_EXACT_IF_LONG if is_costly else MOST_EXACT):
                    return None
                active.append(position)
                subsets += [subset | 1 << position for subset in subsets]
                states = [*map(kept.__getitem__, states), *map(moved.__getitem__, states)]
            else:
                states = list(map(kept.__getitem__, states))
            texts.update(*(state[0] for state in (*kept.values(), *moved.values())))
        return active, subsets, states

    def _along(self, subset: int, last: Payoff, order: list[int]) -> Iterator[Payoff]:
        """The payoff of `subset`, and after each switch has joined it."""
        chain = self._walk(subset)
        yield self._ends[subset]
        for joining in order[:-1]:
            subset |= 1 << joining
            for position in range(joining, len(chain) - 1):
                state = self._move(position, subset >> position & 1, chain[position])
                if state == chain[position + 1]:
                    break
                chain[position + 1] = state
            yield self._pay(subset, chain[-1])
        yield last

    @property
    def _start(self) -> _State:
        return self.texts, self.texts[: self._count]

    def _walk(self, subset: int) -> list[_State]:
        """The state ahead of each slot, and then the final one."""
        chain = [self._start]
        for position in range(len(self._board.slots)):
            chain.append(self._move(position, subset >> position & 1, chain[-1]))
        return chain

    def _move(self, position: int, is_on: int, state: _State) -> _State:
        (texts, extracted), slots = state, self._board.slots
        if position >= len(slots):
            return state
        if position >= self._board.extracting:
            return self._forms.after(position, is_on, texts), extracted
        start, end = (0, 1) if slots[position].section == "extract" else (1, self._count)
        own = self._forms.after(position, is_on, texts[start:end])
        texts = (*texts[:start], *own, *texts[end:])
        return texts, texts[: self._count]

    def _pay(self, subset: int, state: _State) -> Payoff:
        """The row's scores under a subset of the switches, which leaves it in `state`."""
        key = state, subset & self._board.rule_bits
        if known := self._payoffs.get(key):
            return known
        (texts, raw), (prediction, golds, question) = state, self._given
        scorer = self._board.scorer(subset)
        normalized = texts[: self._count]
        # How a text came to be blank matters after extraction, and to some quirks.
        path_matters = not all(map(str.strip, (*normalized, raw[0])))
        if path_matters:
            values = scorer.measure(prediction, golds, question)
        else:
            row = Row(texts[0], normalized[1:], raw[0], raw[1:], question, prediction)
            values = scorer.assess(row)[0]
        payoff = tuple([values[scorer.columns.index(name)] for name in self.columns])
        if not (path_matters and scorer.policy.scoring.quirks):
            self._payoffs[key] = payoff
        return payoff
