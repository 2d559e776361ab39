"""A function under test, of one text or of two, and how to hold steps against it."""

import re
import unicodedata
from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from functools import lru_cache
from math import isclose

from normeval.auditing.probing.inputs import LEFT, RIGHT
from normeval.base.errors import NormevalError
from normeval.base.user_functions import UserFunction
from normeval.metrics.row import Row
from normeval.policy.functions import FunctionMetric, FunctionStep
from normeval.steps.engine.pipeline import TextFunction

# The function's arguments: one text, or a prediction and a gold.
Case = tuple[str, ...]
Value = str | float
# What a policy gives for a case, from the case's texts after its steps.
Comparing = Callable[..., Value]

_OTHER_SPELLINGS: tuple[TextFunction, ...] = (
    str.upper,
    lambda text: " ".join(text.split()),
    lambda text: re.sub(r"\W", "", text),
    lambda text: re.sub(r"[\W_]+", " ", text).strip(),
    lambda text: re.sub(r"[^0-9A-Za-z\s]", "", unicodedata.normalize("NFKD", text)),
    lambda text: unicodedata.normalize("NFKC", text).casefold(),
    lambda text: text[1:],
    lambda text: text[:-1],
    lambda text: " ".join(text.split()[::-1]),
    lambda text: " ".join(text.split()[::2]),
)
_NEIGHBOURS = (f"{LEFT}{RIGHT}", f"{LEFT} {RIGHT}", LEFT, RIGHT, "")
_FULLY_TRIED = 600
_NUMBER = r"[-+]?[\d.,]+(e-?\d)?"


class Subject(ABC):
    """Remembers the function's answers. A case on which it fails has None, and proves nothing."""

    def __init__(self) -> None:
        self.failures: dict[Case, str] = {}
        self._values: dict[Case, Value | None] = {}

    def value(self, *case: str) -> Value | None:
        if case not in self._values:
            try:
                self._values[case] = self._call(*case)
            except NormevalError as error:
                self._values[case], self.failures[case] = None, str(error)
        return self._values[case]

    def answered(self, cases: Iterable[Case]) -> list[Case]:
        return [case for case in dict.fromkeys(cases) if self.value(*case) is not None]

    @abstractmethod
    def _call(self, *case: str) -> Value: ...

    @abstractmethod
    def cases(self, texts: Iterable[str]) -> Iterator[Case]:
        """What to ask the function in order to learn how it treats these texts."""

    def challenges(self, texts: Iterable[str], normalize: TextFunction) -> Iterator[Case]:
        """Further cases, on which these steps in particular may go wrong."""
        return iter(())

    @abstractmethod
    def merges(self, one: str, other: str) -> bool:
        """Whether the function takes the texts for the same answer."""

    def drops_word(self, word: str) -> bool:
        return self.merges(f"{LEFT} {word} {RIGHT}", f"{LEFT} {RIGHT}")

    @abstractmethod
    def image(self, piece: str, guesses: Iterable[str] = ()) -> str | None:
        """What becomes of a piece in the middle of a text, as far as can be told."""


class TextSubject(Subject):
    def __init__(self, function: UserFunction) -> None:
        super().__init__()
        self._step = FunctionStep(function=function)

    def _call(self, *case: str) -> Value:
        return self._step(*case)

    def cases(self, texts: Iterable[str]) -> Iterator[Case]:
        return ((text,) for text in texts)

    def merges(self, one: str, other: str) -> bool:
        return self.value(one) == self.value(other) is not None

    def drops_word(self, word: str) -> bool:
        return self.image(f" {word} ") in ("", " ", "  ", "   ")

    def image(self, piece: str, guesses: Iterable[str] = ()) -> str | None:
        found = re.fullmatch(f"(?is){LEFT}(.*){RIGHT}", str(self.value(LEFT + piece + RIGHT)))
        return found[1] if found else None


class PairSubject(Subject):
    """Its normalization is hidden, and shows only in the texts that it takes for the same."""

    def __init__(self, function: UserFunction) -> None:
        super().__init__()
        self._metric = FunctionMetric(function=function)

    def _call(self, *case: str) -> Value:
        prediction, gold = case
        return self._metric.score_row(Row(prediction, [gold], prediction, [gold]))

    def cases(self, texts: Iterable[str]) -> Iterator[Case]:
        for number, text in enumerate(texts):
            # All the spellings of every text would take too long, so later texts take turns.
            turns = 1 if number < _FULLY_TRIED else 4
            others = [spell(text) for spell in _OTHER_SPELLINGS[number % turns :: turns]]
            if text.startswith(LEFT) or text.endswith(RIGHT):
                others += _NEIGHBOURS[number % turns :: turns]
            if re.fullmatch(_NUMBER, text):
                others += (f"{text}0", f"{text}.0", f"0{text}", f"{text}.0000001", f"{text}00001")
            for other in dict.fromkeys(others):
                yield from ((text, other), (other, text))

    def challenges(self, texts: Iterable[str], normalize: TextFunction) -> Iterator[Case]:
        for text in texts:
            yield from ((text, normalize(text)), (normalize(text), text))

    def merges(self, one: str, other: str) -> bool:
        return self.value(one, other) == self.value(other, one) == 1

    def drops_word(self, word: str) -> bool:
        # Under a loose rule, texts may match with the word or without it.
        is_shared = self.value(f"{word} {LEFT}", f"{word} {RIGHT}")
        return super().drops_word(word) and not is_shared

    def image(self, piece: str, guesses: Iterable[str] = ()) -> str | None:
        pad = " " if piece.startswith(" ") else ""
        for guess in ("", " ", *(pad + own + pad for own in guesses)):
            is_other = guess.casefold() != piece.casefold()
            if is_other and self.merges(LEFT + piece + RIGHT, LEFT + guess + RIGHT):
                return guess
        return piece


def agree(one: Value | None, other: Value | None) -> bool:
    if isinstance(one, float) and isinstance(other, float):
        return isclose(one, other, abs_tol=1e-9)
    return one == other


@lru_cache(maxsize=2**16)
def distance(one: Value, other: Value | None) -> float:
    """0 if they agree, and else from 1 to 2, so that a step which gets part of the way counts."""
    if agree(one, other):
        return 0.0
    if not (isinstance(one, str) and isinstance(other, str)):
        return 1.0
    counts = Counter(one)
    counts.subtract(other)
    unshared = sum(map(abs, counts.values())) - abs(counts[" "]) / 2
    return 1 + unshared / (unshared + 2)
