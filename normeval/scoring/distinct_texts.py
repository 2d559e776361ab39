"""A batch's texts without repeats, so that each is normalized once."""

from collections import defaultdict
from collections.abc import Sequence
from itertools import accumulate, chain, count
from operator import itemgetter

from normeval.steps.base import Step
from normeval.steps.pipeline import apply_steps_to_batch


class DistinctTexts:
    """Built once for a batch, and shared by all the policies that leave extraction out."""

    def __init__(self, predictions: list[str], answers: list[list[str]]) -> None:
        positions: dict[str, int] = defaultdict(count().__next__)
        texts = chain(predictions, chain.from_iterable(answers))
        # With a single item, itemgetter returns no tuple; the spare one prevents that.
        self._spread = itemgetter(*map(positions.__getitem__, texts), 0)
        self._distinct = list(positions)
        edges = list(accumulate(map(len, answers), initial=len(predictions)))
        self._split = itemgetter(*map(slice, edges, edges[1:]), slice(edges[0]))

    def normalized(self, steps: Sequence[Step]) -> tuple[list[str], list[list[str]]]:
        """The predictions and the lists of golds, after `steps`."""
        texts = list(self._spread(apply_steps_to_batch(steps, self._distinct)))
        *golds, predictions = self._split(texts)
        return predictions, golds
