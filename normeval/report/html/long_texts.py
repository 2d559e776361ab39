"""What a reader needs of a long answer: where it matches the gold, and what a step changed."""

import re
from collections.abc import Callable, Collection, Iterator, Sequence
from difflib import SequenceMatcher
from functools import lru_cache
from itertools import groupby, pairwise
from typing import NamedTuple

from normeval.language.scripts import UNSPACED
from normeval.language.words import STOP_WORDS
from normeval.policy.model import Policy
from normeval.report.blocks import shortened
from normeval.scoring.scorer import Scorer
from normeval.steps.engine.pipeline import StepError, apply_steps_to_batch

_WORD = re.compile(rf"[{UNSPACED}]|[^\s{UNSPACED}]+")
_NO_LETTER = re.compile(r"\W+")
# A step may make one token of this many words, as of "two hundred and ten".
_LONGEST_PHRASE = 5
_MOST_MARKS = 10
# Aligning takes quadratic time. Longer texts count as one edit.
_MOST_ALIGNED_WORDS = 1000
_EDIT_WIDTH = 60


class _Mention(NamedTuple):
    """Neighbouring words of the prediction, and the gold's tokens that they become."""

    start: int
    end: int
    tokens: frozenset[str]


def split_at_matches(scorer: Scorer, prediction: str, gold: str) -> list[str]:
    """The prediction in pieces. Every second one becomes words of the gold under the steps."""
    row = scorer.prepare(prediction, [gold])
    if row is None:
        return [prediction]

    def tokens(text: str) -> set[str]:
        return set(scorer.rules.tokenized(text).tokens)

    def tokens_after_steps(texts: list[str]) -> Iterator[set[str]]:
        return map(tokens, apply_steps_to_batch(scorer.policy.steps, texts))

    shared = tokens(row.prediction) & tokens(row.golds[0])
    words = list(_WORD.finditer(prediction, *_extracted_region(scorer.policy, prediction)))
    try:
        sources = _sources(words, shared, tokens_after_steps)
    except StepError:  # A user's step need not work on part of an answer.
        return [prediction]
    needed = tokens(row.golds[0]) - STOP_WORDS or shared
    marked = _fullest([own for own in _mentions(words, sources) if own.tokens & needed])
    edges = [0, *(edge for own in sorted(marked) for edge in (own.start, own.end)), len(prediction)]
    return [prediction[start:end] for start, end in pairwise(edges)]


def _extracted_region(policy: Policy, prediction: str) -> tuple[int, int]:
    """Where the text lies that was compared. A step that rewrites it leaves the region as it is."""
    start, end, text = 0, len(prediction), prediction
    for extract in policy.stages("extract"):
        text = extract(text)
        if (found := prediction.rfind(text, start, end)) >= 0:
            start, end = found, found + len(text)
    return start, end


def _sources(
    words: Sequence[re.Match[str]],
    wanted: set[str],
    tokens_after_steps: Callable[[list[str]], Iterator[set[str]]],
) -> list[set[str]]:
    """For each word, the wanted tokens that it gives, alone or in the shortest phrase that does."""
    sources: list[set[str]] = [set() for _ in words]
    for size in range(1, min(_LONGEST_PHRASE, len(words)) + 1):
        missing = wanted.difference(*sources)
        if not missing:
            break
        ends = zip(words, words[size - 1 :], strict=False)
        phrases = [first.string[first.start() : last.end()] for first, last in ends]
        for position, tokens in enumerate(tokens_after_steps(phrases)):
            for source in sources[position : position + size]:
                source |= tokens & missing
    return sources


def _mentions(words: Sequence[re.Match[str]], sources: Sequence[set[str]]) -> Iterator[_Mention]:
    for matches, run in groupby(range(len(words)), lambda n: bool(sources[n])):
        if matches:
            own = list(run)
            tokens = frozenset(token for n in own for token in sources[n])
            yield _Mention(words[own[0]].start(), words[own[-1]].end(), tokens)


def _fullest(mentions: Sequence[_Mention]) -> list[_Mention]:
    """Those that are no mere part of another, as a surname is of the whole name."""
    kinds = {mention.tokens for mention in mentions}
    full = {tokens for tokens in kinds if not any(tokens < other for other in kinds)}
    own = [mention for mention in mentions if mention.tokens in full]
    firsts = {mention.tokens: mention for mention in reversed(own)}
    return list(dict.fromkeys([*firsts.values(), *own]))[:_MOST_MARKS]


def edits(before: str, after: str, gold_words: Collection[str]) -> list[tuple[str, str]]:
    """The words that a step replaced, and by what. Those that concern the gold come first."""
    wanted = set(map(_skeleton, gold_words)) - STOP_WORDS - {""}

    def is_unrelated(edit: tuple[str, str]) -> bool:
        return wanted.isdisjoint(map(_skeleton, " ".join(edit).split()))

    found = sorted(dict.fromkeys(_replaced(before.split(), after.split())), key=is_unrelated)
    return [(shortened(old, _EDIT_WIDTH), shortened(new, _EDIT_WIDTH)) for old, new in found]


def _replaced(old: list[str], new: list[str]) -> Iterator[tuple[str, str]]:
    old_keys, new_keys = list(map(_skeleton, old)), list(map(_skeleton, new))
    blocks: Sequence[tuple[str, int, int, int, int]]
    if old_keys == new_keys:
        blocks = [("equal", 0, len(old), 0, len(new))]
    elif min(len(old), len(new)) > _MOST_ALIGNED_WORDS:
        blocks = [("replace", 0, len(old), 0, len(new))]
    else:
        blocks = SequenceMatcher(None, old_keys, new_keys).get_opcodes()
    for tag, old_start, old_end, new_start, new_end in blocks:
        gone, come = old[old_start:old_end], new[new_start:new_end]
        if tag == "equal":
            yield from ((a, b) for a, b in zip(gone, come, strict=True) if a != b)
        elif gone != come:
            yield " ".join(gone), " ".join(come)


@lru_cache(maxsize=2**14)
def _skeleton(word: str) -> str:
    """Words are aligned without case and punctuation, which most steps change all over a text."""
    return _NO_LETTER.sub("", word).casefold()
