"""What each step did to a prediction and a gold: the evidence for findings."""

import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple, Self

from normeval.base.excerpts import cut_pair
from normeval.metrics.row import Spans
from normeval.policy.model import Policy
from normeval.steps.engine.pipeline import trace_steps

Pair = tuple[str, str]

_NOT_ALPHANUMERIC = re.compile(r"[\W_]+")
_LONGEST_QUOTE = 40


class Edit(NamedTuple):
    """A step that changed either side. Each pair is (prediction, gold)."""

    step: str
    before: Pair
    after: Pair


class Clue(NamedTuple):
    """A finding that has yet to be tied to a row."""

    code: str
    step: str | None
    message: str
    # The pieces of the two texts that it is about.
    about: tuple[str, ...] = ()

    @classmethod
    def quoting(
        cls, code: str, step: str | None, template: str, *pieces: str, about: tuple[str, ...] = ()
    ) -> Self:
        """A clue whose message has a piece in the place of each `{}`.

        It is about those pieces, unless `about` names parts of them.
        """
        if len(pieces) == 2:
            shown: Iterable[str] = cut_pair(pieces[0], pieces[1], 2 * _LONGEST_QUOTE, about)
        else:
            shown = (cut_pair(piece, "", _LONGEST_QUOTE)[0] for piece in pieces)
        return cls(code, step, template.format(*(f'"{text}"' for text in shown)), about or pieces)


class ExtractedAnswer(NamedTuple):
    """The answer in a prediction: as it was written, and as extraction handed it on.

    The two differ if extraction went on to drop marks, as in `**x*y**`.
    """

    written: str
    extracted: str
    # The steps that dropped them, each with what it left.
    trimmings: tuple[tuple[str, str], ...] = ()


def answer_in(policy: Policy, prediction: str, extracted: str) -> ExtractedAnswer:
    """Extraction is traced only if the answer does not stand in the prediction as it is."""
    if _stands_in(prediction, extracted):
        return ExtractedAnswer(extracted, extracted)
    written = text = prediction
    trimmings: list[tuple[str, str]] = []
    for step, stage in zip(policy.extract, policy.extraction.stages, strict=True):
        before, text = text, stage(text)
        if text == before:
            continue
        if skeleton(text) == skeleton(before):
            trimmings.append((step.id, text))
        else:
            written, trimmings = text, []
    return ExtractedAnswer(written, extracted, tuple(trimmings))


def _stands_in(prediction: str, answer: str) -> bool:
    left, found, right = prediction.rpartition(answer) if answer else (prediction, "", "")
    return found == answer and left[-1:] in " \n>{" and right[:1] in " \n<}."


def edits_of(policy: Policy, answer: ExtractedAnswer, gold: str) -> Iterator[Edit]:
    pair = (_in_order(answer.written), _in_order(gold))
    for id, text in answer.trimmings:
        yield Edit(id, pair, pair := (text, pair[1]))
    traces = zip(*(trace_steps(policy.steps, text) for text in pair), strict=True)
    for step, (prediction, expected) in zip(policy.steps, traces, strict=True):
        after = (prediction, expected)
        if after != pair:
            yield Edit(step.id, pair, after)
        pair = after


def _in_order(text: str) -> str:
    """Spans may match in any order."""
    return " ".join(sorted(text.parts, key=skeleton)) if isinstance(text, Spans) else text


def skeleton(text: str) -> str:
    """The letters and digits alone, without case."""
    return _NOT_ALPHANUMERIC.sub("", text.casefold())


def only_spaced_apart(pair: Pair) -> bool:
    """Whether the two differ in nothing but spaces and case."""
    return len({"".join(text.casefold().split()) for text in pair}) == 1
