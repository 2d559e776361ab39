"""Values by number, so that a whole column of them is looked up or counted in one operation."""

from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Iterable
from itertools import count, islice
from typing import Generic, TypeVar

import numpy as np
from numpy.typing import NDArray

Value = TypeVar("Value", bound=Hashable)
Result = TypeVar("Result", bound=Hashable)
Numbers = NDArray[np.intp]

_UNKNOWN = -1


class Numbering(Generic[Value]):
    """Gives equal values one number, counting from 0."""

    def __init__(self) -> None:
        self._numbers: dict[Value, int] = defaultdict(count().__next__)
        self._values: list[Value] = []

    def __len__(self) -> int:
        return len(self._numbers)

    def numbers(self, values: Iterable[Value]) -> Numbers:
        numbers = np.fromiter(map(self._numbers.__getitem__, values), np.intp)
        added = islice(reversed(self._numbers), len(self._numbers) - len(self._values))
        self._values += reversed(list(added))
        return numbers

    def values(self, numbers: Numbers) -> list[Value]:
        return list(map(self._values.__getitem__, numbers.tolist()))

    def counts(self, numbers: Numbers) -> Counter[Value]:
        """How often each value's number is among the `numbers`."""
        counts = np.bincount(numbers)
        present = np.flatnonzero(counts)
        return Counter(dict(zip(self.values(present), counts[present].tolist(), strict=True)))


class Memo(Generic[Value, Result]):
    """`function`, from the numbers of its arguments to those of its results. Each is run once."""

    def __init__(
        self,
        function: Callable[[Value], Result],
        arguments: Numbering[Value],
        results: Numbering[Result],
    ) -> None:
        self._function, self._arguments, self._results = function, arguments, results
        # At each argument's number, that of its result.
        self._table: Numbers = np.empty(0, np.intp)

    def __call__(self, numbers: Numbers) -> Numbers:
        if lacking := len(self._arguments) - len(self._table):
            self._table = np.append(self._table, np.full(lacking, _UNKNOWN))
        unseen = numbers[self._table[numbers] == _UNKNOWN]
        if len(unseen):
            unseen = np.unique(unseen)
            results = map(self._function, self._arguments.values(unseen))
            self._table[unseen] = self._results.numbers(results)
        return self._table[numbers]
