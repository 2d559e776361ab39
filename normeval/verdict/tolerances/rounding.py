"""A measure or an amount of the gold is restated as the finer number that rounds to it."""

from decimal import Decimal
from functools import lru_cache
from itertools import filterfalse

from normeval.language.numbers import has_digit
from normeval.steps.engine.compiling import compiled
from normeval.verdict.match import Match
from normeval.verdict.normalized_numbers import unit_symbols
from normeval.verdict.values.figures import find_figures, rounds_to

_NUMBER = r"(?<![\w.:/,])\d{1,30}(?:\.\d{1,30})?(?![\w:/,]|\.\d)"
_MOST_FIGURES = 8


def restate(match: Match) -> str:
    gold = match.gold
    if not (has_digit(gold) and (steps := _precisions(gold, match.raw_gold))):
        return gold
    numbers = compiled(_NUMBER)
    stated = numbers.findall(" ".join(filterfalse(str.isalpha, match.prediction.words)))

    def finer(number: str) -> str:
        value = Decimal(number)
        if value not in steps or number in stated:
            return number
        return next((n for n in stated if rounds_to(Decimal(n), value, steps[value])), number)

    restated = {number: finer(number) for number in numbers.findall(gold)[:_MOST_FIGURES]}
    return numbers.sub(lambda found: restated.get(found[0], found[0]), gold)


@lru_cache(maxsize=2**12)
def _precisions(gold: str, raw_gold: str) -> dict[Decimal, Decimal]:
    """The last place of each of the gold's values that may have been rounded."""
    steps = {}
    for figure in find_figures(raw_gold)[:_MOST_FIGURES]:
        noun = gold.partition(f"{abs(figure.value)} ")[2].partition(" ")[0]
        is_measure = noun in unit_symbols() and not figure.is_year
        if not figure.is_label and (figure.unit or figure.step != 1 or is_measure):
            steps[abs(figure.value)] = figure.step
    return steps
