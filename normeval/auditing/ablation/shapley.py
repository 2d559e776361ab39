"""Shapley values of a game that pays in several metrics at once."""

from collections.abc import Callable, Iterator, Sequence
from functools import lru_cache
from math import comb, fsum
from random import Random

Payoff = tuple[float, ...]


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
        values.append(_sum(gains, len(payoffs[0])))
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
    return [_sum(own, len(own[0])) for own in gains.values()]


def _gain(before: Payoff, after: Payoff, weight: float) -> Payoff:
    return tuple([(new - old) * weight for old, new in zip(before, after, strict=True)])


def _sum(gains: list[Payoff], width: int) -> Payoff:
    return tuple(map(fsum, zip(*gains, strict=True))) or (0.0,) * width
