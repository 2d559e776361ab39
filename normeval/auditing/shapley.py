"""Shapley values of a game that pays in exact match and F1."""

from collections.abc import Callable, Iterator, Sequence
from functools import lru_cache
from math import comb, fsum
from random import Random

# (exact match, F1)
Payoff = tuple[float, float]


@lru_cache(maxsize=2**11)
def exact_values(payoffs: tuple[Payoff, ...]) -> list[Payoff]:
    """Each player's value. Bit n of a position in `payoffs` says whether player n takes part."""
    players = len(payoffs).bit_length() - 1
    weights = [1 / (players * comb(players - 1, size)) for size in range(players)]
    values = []
    for bit in (1 << player for player in range(players)):
        gains = [
            _gain(payoff, payoffs[others | bit], weights[others.bit_count()])
            for others, payoff in enumerate(payoffs)
            if payoff != payoffs[others | bit]
        ]
        values.append(_sum(gains))
    return values


def sampled_values(
    players: Sequence[int],
    payoffs_along: Callable[[list[int]], Iterator[Payoff]],
    orders: int,
    seed: str,
) -> list[Payoff]:
    """An estimate from random orders of joining. Like the exact values, it sums to the gain.

    `payoffs_along` gives the payoff with no player, then after each one has joined.
    """
    random = Random(seed)
    gains: dict[int, list[Payoff]] = {player: [] for player in players}
    order = list(players)
    for turn in range(orders):
        # Following each order by its reverse makes the share of any pair of players exact.
        order = order[::-1] if turn % 2 else sorted(order, key=lambda _: random.random())
        payoffs = list(payoffs_along(order))
        for player, before, after in zip(order, payoffs, payoffs[1:], strict=False):
            gains[player].append(_gain(before, after, 1 / orders))
    return list(map(_sum, gains.values()))


def _gain(before: Payoff, after: Payoff, weight: float) -> Payoff:
    return (after[0] - before[0]) * weight, (after[1] - before[1]) * weight


def _sum(gains: list[Payoff]) -> Payoff:
    return fsum(gain[0] for gain in gains), fsum(gain[1] for gain in gains)
