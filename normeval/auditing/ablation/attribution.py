"""The gap between two policies' scores, split among their differences by Shapley values."""

from collections.abc import Iterable, Iterator, Sequence
from functools import partial
from operator import sub

from normeval.auditing.ablation.shares import ShareTotals, exact_values, sampled_values
from normeval.auditing.ablation.switches import Forms, Switches, Texts
from normeval.metrics.measuring import Values
from normeval.metrics.row import Row, Spans
from normeval.scoring.batch import Batch
from normeval.scoring.scored import ScoredBatch
from normeval.stats.intervals import SEED
from normeval.steps.engine.protection import plain

_CHUNK_CHARACTERS = 2**15

# A row that more switches than this can touch is sampled.
MOST_EXACT = 10
# Where a policy has many switches, a prediction past this length is given less work.
LONG = 300
MANY = 6
_MOST_EXACT_IF_LONG = 4

# The row's texts at some point in the chain, and the prediction and golds as extraction left them.
_State = tuple[Texts, Texts]
_Shares = list[tuple[int, Values]]


def attribute(
    switches: Switches,
    batch: Batch,
    places: Sequence[int],
    ends: tuple[ScoredBatch, ScoredBatch],
    share_totals: ShareTotals,
) -> None:
    """Credit the rows' shares. `ends` are their scores with every switch off, and on."""
    if not switches.positions:
        return
    start, end = (scored.within(share_totals.columns).scores for scored in ends)
    splitters = {
        row: _RowSplitter(
            switches, share_totals.columns, prediction, batch.answers[row], batch.question(row)
        )
        for row in _unsettled(switches, batch, start, end)
        if (prediction := batch.predictions[row]) is not None
    }
    for chunk in _chunks(splitters):
        short = (splitters[row].texts for row in chunk if not splitters[row].is_long)
        listed = Forms(switches.slots, (text for texts in short for text in texts))
        for row in chunk:
            splitter = splitters.pop(row)
            forms = Forms(switches.slots) if splitter.is_long else listed
            shares = splitter.shares(forms, start[row], end[row])
            for name, value in _by_name(switches, shares).items():
                share_totals.credit(name, value, batch, row, places[row])
            share_totals.sampled_rows += splitter.was_sampled
            forms.forget()


def _by_name(switches: Switches, shares: _Shares) -> dict[str, Values]:
    """A step that only moves has two switches of one name, whose shares add up."""
    parts: dict[str, list[Values]] = {}
    for position, share in shares:
        parts.setdefault(switches.names[position], []).append(share)
    return {name: tuple(map(sum, zip(*own, strict=True))) for name, own in parts.items()}


def _unsettled(
    switches: Switches, batch: Batch, start: Sequence[Values], end: Sequence[Values]
) -> Iterable[int]:
    """Leave out the rows that have nothing to split.

    By the default rules a verbatim match stays one, and an empty side stays unmatched, unless a
    text vanishes. Where the rules differ too, any row could move, so only those that did count.
    """
    moved = [row for row in range(len(batch)) if start[row] != end[row]]
    if switches.rules:
        return moved
    steps = (step for slot in switches.slots for step in (*slot.off_stages, *slot.on_stages))
    has_default_rules = switches.scorer(switches.everything).measurer.is_default
    if not has_default_rules or switches.end.accept.void or any(step("") for step in steps):
        return range(len(batch))
    return sorted(set(range(len(batch))).difference(_settled(switches, batch)).union(moved))


def _settled(switches: Switches, batch: Batch) -> Iterator[int]:
    """The verbatim matches and the rows with an empty side, unless their text can vanish."""
    watched = {}
    for row, (prediction, golds) in enumerate(zip(batch.predictions, batch.answers, strict=True)):
        if not prediction and not golds:
            yield row
        elif not prediction:
            watched[row] = golds[0]
        elif not golds or prediction in golds:
            watched[row] = prediction
    forms = Forms(switches.slots, [*switches.phrases, *watched.values()])
    if forms.complete:
        fragile = forms.fragile(switches.phrases, switches.extracting)
        yield from (row for row, text in watched.items() if text not in fragile)


def _chunks(splitters: dict[int, "_RowSplitter"]) -> Iterator[list[int]]:
    """Runs of rows whose forms fit in memory together."""
    chunk: list[int] = []
    size = 0
    sizes = {row: sum(map(len, splitter.texts)) for row, splitter in splitters.items()}
    for row, characters in sizes.items():
        chunk.append(row)
        size += characters
        if size > _CHUNK_CHARACTERS:
            yield chunk
            chunk, size = [], 0
    yield chunk


class _RowSplitter:
    """Splits the change in one row's scores among the switches."""

    def __init__(
        self,
        switches: Switches,
        columns: Sequence[str],
        prediction: str,
        golds: Sequence[str],
        question: str | None,
    ) -> None:
        self._switches, self.columns = switches, columns
        self._given = prediction, golds, question
        answers = (prediction, *golds)
        parts = [part for text in answers if isinstance(text, Spans) for part in text.parts]
        # As `Spans`, a text would compare equal to its protected form, which steps treat otherwise.
        self.texts: Texts = (*map(str, answers), *switches.phrases, *parts)
        self._with_spans = answers if parts else None
        self._count = len(answers)
        self.is_long = len(prediction) > LONG and len(switches.positions) > MANY
        self.was_sampled = False
        # By outcome and by the rules that are on, so that each is measured once.
        self._measured: dict[tuple[_State, int], Values] = {}
        # The scores of the subsets at which a group of switches starts or ends.
        self._ends: dict[int, Values] = {}

    def shares(self, forms: Forms, start: Values, end: Values) -> _Shares:
        """Each switch's share of the way from the row's scores at `start` to those at `end`.

        A long row's extraction is credited first, so that the steps need see only its answer.
        """
        switches = self._switches
        self._forms, self._ends = forms, {0: start, switches.everything: end}
        first = [n for n in switches.positions if n < switches.extracting] if self.is_long else []
        tidying = [] if switches.tidying is None else [switches.tidying]
        rest = [n for n in switches.positions if n not in first and n not in tidying]
        shares, done = [], 0
        for group in filter(None, (first, tidying, rest)):
            shares += self._group_shares(done, group)
            done |= sum(1 << n for n in group)
        return shares

    def _group_shares(self, base: int, group: list[int]) -> _Shares:
        """The Shapley values of `group`, with the switches of `base` on and all others off."""
        whole = base | sum(1 << n for n in group)
        if whole not in self._ends:
            self._ends[whole] = self._measure(whole, self._walk(whole)[-1])
        before, after = self._ends[base], self._ends[whole]
        if len(group) == 1:
            return [(group[0], tuple(map(sub, after, before)))]
        if reachable := self._reachable(base, group):
            active, subsets, states = reachable
            if active:
                between = map(self._measure, subsets[1:-1], states[1:-1])
                return list(zip(active, exact_values((before, *between, after)), strict=True))
            if before == after:
                return []
        orders = self._orders(base, len(group))
        # Seeding by the row makes the rows' errors independent, and the batches irrelevant.
        seed = ascii((SEED, self.texts))
        values = sampled_values(group, partial(self._scores_along, base, after), orders, seed)
        self.was_sampled |= any(map(any, values))
        return list(zip(group, values, strict=True))

    def _orders(self, base: int, switches: int) -> int:
        """How many to sample. The work of one order grows with the square of the switches."""
        if self._is_long(self._walk(base)[-1]):
            return 2
        return 32 if switches <= 50 else 8

    def _is_long(self, state: _State) -> bool:
        return self.is_long and len(state[0][0]) > LONG

    def _reachable(
        self, base: int, group: list[int]
    ) -> tuple[list[int], list[int], list[_State]] | None:
        """The switches that can alter the row, and every subset of them with its final state."""
        switches, candidates = self._switches, set(group)
        active: list[int] = []
        subsets, states = [base], [self._start]
        texts = set(self.texts)
        for position in range(len(switches.names)):
            is_rule = position >= len(switches.slots)
            if not is_rule and self._forms.spares(position, texts):
                continue
            is_on = base >> position & 1
            kept = {state: self._move(position, is_on, state) for state in set(states)}
            moved = kept
            if position in candidates:
                moved = {state: self._move(position, 1, state) for state in kept}
            if moved != kept or (is_rule and position in candidates):
                is_costly = position >= switches.extracting and self._is_long(states[-1])
                if len(active) >= (_MOST_EXACT_IF_LONG if is_costly else MOST_EXACT):
                    return None
                active.append(position)
                subsets += [subset | 1 << position for subset in subsets]
                states = [*map(kept.__getitem__, states), *map(moved.__getitem__, states)]
            else:
                states = list(map(kept.__getitem__, states))
            texts.update(*(state[0] for state in (*kept.values(), *moved.values())))
        return active, subsets, states

    def _scores_along(self, subset: int, last: Values, order: list[int]) -> Iterator[Values]:
        """The score of `subset`, and after each switch is turned on."""
        chain = self._walk(subset)
        yield self._ends[subset]
        for joining in order[:-1]:
            subset |= 1 << joining
            for position in range(joining, len(chain) - 1):
                state = self._move(position, subset >> position & 1, chain[position])
                if state == chain[position + 1]:
                    break
                chain[position + 1] = state
            yield self._measure(subset, chain[-1])
        yield last

    @property
    def _start(self) -> _State:
        return self.texts, self.texts[: self._count]

    def _walk(self, subset: int) -> list[_State]:
        """The state ahead of each slot, and then the final one."""
        chain = [self._start]
        for position in range(len(self._switches.slots)):
            chain.append(self._move(position, subset >> position & 1, chain[-1]))
        return chain

    def _move(self, position: int, is_on: int, state: _State) -> _State:
        (texts, extracted), slots = state, self._switches.slots
        if position >= len(slots):
            return state
        if position >= self._switches.extracting:
            return self._forms.after(position, is_on, texts), extracted
        start, end = (0, 1) if slots[position].section == "extract" else (1, self._count)
        own = self._forms.after(position, is_on, texts[start:end])
        texts = (*texts[:start], *own, *texts[end:])
        return texts, texts[: self._count]

    def _measure(self, subset: int, state: _State) -> Values:
        """The row's scores under a subset of the switches, which leaves it in `state`."""
        key = state, subset & self._switches.rule_bits
        if known := self._measured.get(key):
            return known
        (texts, raw), (prediction, golds, question) = state, self._given
        scorer = self._switches.scorer(subset)
        normalized, raw = tuple(map(plain, texts[: self._count])), tuple(map(plain, raw))
        if self._with_spans:
            pairs = zip(self._with_spans, raw, strict=True)
            raw = tuple(given if given == text else text for given, text in pairs)
        # How a text came to be blank matters after extraction, and to some quirks.
        path_matters = not all(map(str.strip, (*normalized, raw[0])))
        if path_matters:
            values = scorer.measure(prediction, golds, question)
        else:
            row = Row(normalized[0], normalized[1:], raw[0], raw[1:], question, prediction)
            values = scorer.assess(row)[0]
        score = tuple([values[scorer.columns.index(name)] for name in self.columns])
        if not (path_matters and scorer.policy.scoring.quirks):
            self._measured[key] = score
        return score
