"""A policy's gain over its own no-step form, split among its steps.

Each row is a game whose players are the steps. The last `collapse_whitespace` does not play: it is
credited with what it gains alone, and stays on, so that it cannot claim the spaces others leave.
"""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import partial
from operator import add
from typing import NamedTuple

from normeval.auditing.forms import Forms
from normeval.auditing.shapley import Payoff, exact_values, sampled_values
from normeval.metrics.row import Row, Spans
from normeval.policy.model import Policy
from normeval.scoring.scorer import Scorer
from normeval.scoring.statistics import SEED
from normeval.steps.whitespace import last_collapse
from normeval.verdict.rule import Accept

# A row that more steps than this can touch is sampled.
MOST_EXACT_STEPS = 10
# Shares are summed as integers, so that no order of adding can change a digit.
_UNIT = 2**80
_CHUNK_CHARACTERS = 2**15
_MOST_SCORERS = 2**12

Question = tuple[str, Sequence[str]]
# A row's prediction, then its other texts, at some point in the chain of steps.
_State = tuple[str, ...]


class Share(NamedTuple):
    """What one step adds to the totals, in points."""

    step: str
    exact_match: float
    f1: float


@dataclass
class Ledger:
    """The sums of the rows' shares, a place for each step."""

    exact_match: list[int]
    f1: list[int]
    sampled_rows: int = 0

    def credit(self, position: int, value: Payoff) -> None:
        self.exact_match[position] += int(value[0] * _UNIT)
        self.f1[position] += int(value[1] * _UNIT)

    def __add__(self, other: "Ledger") -> "Ledger":
        return Ledger(
            list(map(add, self.exact_match, other.exact_match)),
            list(map(add, self.f1, other.f1)),
            self.sampled_rows + other.sampled_rows,
        )

    def shares(self, policy: Policy, total: int) -> tuple[Share, ...]:
        places = zip(policy.extract + policy.steps, self.exact_match, self.f1, strict=True)
        scale = total * _UNIT
        return tuple(Share(step.id, 100 * em / scale, 100 * f1 / scale) for step, em, f1 in places)


class Attributor:
    """Subsets of steps are bit masks, in which bit n stands for step n, `extract` first."""

    def __init__(self, policy: Policy, no_answer: Sequence[str]) -> None:
        self.policy = policy._replace(accept=Accept.model_construct())
        self.steps = policy.extract + policy.steps
        self.no_answer = tuple(no_answer)
        self.phrases = (*policy.scoring.no_answer, *no_answer)
        last = last_collapse(policy.steps)
        self.pinned = None if last is None else len(policy.extract) + last
        self.always_on = 0 if self.pinned is None else 1 << self.pinned
        plain = policy.scoring.model_copy(update={"no_answer": ()})
        self.without_phrases = Scorer(self.policy._replace(scoring=plain))
        self._default_rules = not plain.options()
        self._scorers: dict[int, Scorer] = {}

    def scorer(self, subset: int) -> Scorer:
        if subset not in self._scorers:
            if len(self._scorers) > _MOST_SCORERS:
                self._scorers.clear()
            chosen = [(n, step) for n, step in enumerate(self.steps) if subset >> n & 1]
            first = len(self.policy.extract)
            policy = self.policy._replace(
                extract=tuple(step for n, step in chosen if n < first),
                steps=tuple(step for n, step in chosen if n >= first),
            )
            self._scorers[subset] = Scorer(policy, self.no_answer)
        return self._scorers[subset]

    def attribute(self, questions: Iterable[Question]) -> Ledger:
        ledger = Ledger([0] * len(self.steps), [0] * len(self.steps))
        if not self.steps:
            return ledger
        for chunk in _chunks(self._unsettled(list(questions))):
            games = [_Game(self, *question) for question in chunk]
            forms = Forms(self.steps, (text for game in games for text in game.start))
            for game in games:
                game.play(forms, ledger)
        return ledger

    def _unsettled(self, questions: list[Question]) -> Iterator[Question]:
        """Leave out the rows whose score, by the default rules, no subset can change.

        A verbatim match stays one, and an empty side stays unmatched, unless a text vanishes.
        """
        if not self._default_rules or any(step("") for step in self.steps):
            yield from questions
            return
        watched = []
        for prediction, golds in questions:
            if prediction and golds and prediction not in golds:
                yield prediction, golds
            elif prediction or golds:
                watched.append((prediction or golds[0], (prediction, golds)))
        forms = Forms(self.steps, [*self.phrases, *(text for text, _ in watched)])
        fragile = forms.able_to_vanish(self.phrases)
        fragile.update(*forms.changes[: len(self.policy.extract)])
        yield from (question for text, question in watched if text in fragile or not forms.complete)


@dataclass
class _Game:
    """One row."""

    attributor: Attributor
    prediction: str
    golds: Sequence[str]
    _payoffs: dict[_State, Payoff] = field(default_factory=dict)

    def __post_init__(self) -> None:
        attributor = self.attributor
        answers = (self.prediction, *self.golds)
        parts = [part for text in answers if isinstance(text, Spans) for part in text.parts]
        self.start: _State = (*answers, *attributor.phrases, *parts)
        self._extracting = len(attributor.policy.extract)
        # If a step can fill a text that extraction emptied, the final texts do not show the score.
        self._opaque = bool(self._extracting) and any(step("") for step in attributor.steps)

    def play(self, forms: Forms, ledger: Ledger) -> None:
        pinned = self.attributor.pinned
        if pinned is not None and (tidy := forms.after(pinned, self.start)) != self.start:
            before, after = self._pay(0, self.start), self._pay(1 << pinned, tidy)
            ledger.credit(pinned, (after[0] - before[0], after[1] - before[1]))
        players, values = self._enumerate(forms) or self._sample(forms, ledger)
        for position, value in zip(players, values, strict=True):
            ledger.credit(position, value)

    def _move(self, forms: Forms, position: int, state: _State) -> _State:
        if position < self._extracting:
            return forms.after(position, state[:1]) + state[1:]
        return forms.after(position, state)

    def _enumerate(self, forms: Forms) -> tuple[list[int], list[Payoff]] | None:
        """Only a step that alters some state which the earlier steps can reach is a player."""
        players: list[int] = []
        states, subsets = [self.start], [self.attributor.always_on]
        distinct, texts = {self.start}, set(self.start)
        for position in range(len(self.attributor.steps)):
            if forms.complete and forms.changes[position].keys().isdisjoint(texts):
                continue
            moves = {state: self._move(forms, position, state) for state in distinct}
            if position == self.attributor.pinned:
                states = list(map(moves.__getitem__, states))
            elif any(old != new for old, new in moves.items()):
                if len(players) == MOST_EXACT_STEPS:
                    return None
                players.append(position)
                states += list(map(moves.__getitem__, states))
                subsets += [subset | 1 << position for subset in subsets]
            distinct = set(states)
            texts.update(*moves.values())
        if not players:
            return [], []
        return players, exact_values(tuple(map(self._pay, subsets, states)))

    def _sample(self, forms: Forms, ledger: Ledger) -> tuple[list[int], list[Payoff]]:
        players = [n for n in range(len(self.attributor.steps)) if n != self.attributor.pinned]
        # The work of one order grows with the square of the steps.
        orders = 32 if len(players) <= 50 else 8
        # Seeding by the row makes the rows' errors independent, and the batches irrelevant.
        seed = ascii((SEED, self.start))
        values = sampled_values(players, partial(self._payoffs_along, forms), orders, seed)
        ledger.sampled_rows += any(map(any, values))
        return players, values

    def _payoffs_along(self, forms: Forms, order: list[int]) -> Iterator[Payoff]:
        count = len(self.attributor.steps)
        subset = self.attributor.always_on
        chain = [self.start]  # The state ahead of each step, and then the final one.
        for position in range(count):
            on = subset >> position & 1
            chain.append(self._move(forms, position, chain[-1]) if on else chain[-1])
        yield self._pay(subset, chain[-1])
        for joining in order:
            subset |= 1 << joining
            for position in range(joining, count):
                state = chain[position]
                if subset >> position & 1:
                    state = self._move(forms, position, state)
                if state == chain[position + 1]:
                    break
                chain[position + 1] = state
            yield self._pay(subset, chain[-1])

    def _pay(self, subset: int, state: _State) -> Payoff:
        """The row's scores under a subset of the steps, which leaves its texts as `state`."""
        if known := self._payoffs.get(state):
            return known
        attributor, count = self.attributor, len(self.golds) + 1
        has_quirks = attributor.policy.scoring.quirks is not None
        # How a text came to be blank matters after extraction, and to some quirks.
        path_matters = self._opaque or (
            (self._extracting or has_quirks) and not all(map(str.strip, state[:count]))
        )
        if path_matters or has_quirks or not set(state[count:]).isdisjoint(state[:count]):
            score = attributor.scorer(subset).score(self.prediction, self.golds)
        else:
            row = Row(state[0], state[1:count], self.prediction, self.golds)
            score = attributor.without_phrases.score_row(row)
        if not path_matters:
            self._payoffs[state] = score[:2]
        return score[:2]


def _chunks(questions: Iterable[Question]) -> Iterator[list[Question]]:
    """Runs of rows whose forms fit in memory together."""
    chunk: list[Question] = []
    size = 0
    for question in questions:
        chunk.append(question)
        size += len(question[0]) + sum(map(len, question[1]))
        if size > _CHUNK_CHARACTERS:
            yield chunk
            chunk, size = [], 0
    yield chunk
