"""What a metric or a verdict is shown of one question."""

from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple, Self


class Spans(str):
    """An answer in several parts. As text it is the parts joined by spaces."""

    parts: tuple[str, ...]

    def __new__(cls, parts: Iterable[str]) -> Self:
        parts = tuple(parts)
        answer = super().__new__(cls, " ".join(parts))
        answer.parts = parts
        return answer

    def __reduce__(self) -> tuple[type[Self], tuple[tuple[str, ...]]]:
        return type(self), (self.parts,)


def as_given(answer: str | None) -> str | list[str] | None:
    return list(answer.parts) if isinstance(answer, Spans) else answer


class _NoAnswer(str):
    pass


# The gold of a question that has none. It is empty, but no empty text that a data set gave.
NO_ANSWER = _NoAnswer()


class Row(NamedTuple):
    """One question's texts. The first two fields have been through the policy's `steps`."""

    prediction: str
    golds: Sequence[str]
    # The same texts after extraction, but before the steps.
    raw_prediction: str
    raw_golds: Sequence[str]
    question: str | None = None
    # The whole prediction, before extraction.
    output: str = ""
    # The policy's steps, for a metric that cuts the raw texts into parts.
    normalize: Callable[[str], str] = str
    # `golds` as the `scoring` options leave them: by default no empty one, or else '' alone.
    counted_golds: Sequence[str] = ()
