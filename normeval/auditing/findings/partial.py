"""Credit for a part of a prediction: words that count as shared, but were written otherwise.

Each such word is put in the place of its counterpart, and the two texts, which then differ in that
word alone, are judged as an exact match is. It has to be doubtful in both surroundings.
"""

import re
from collections.abc import Collection, Iterator, Sequence
from functools import lru_cache, partial
from itertools import chain, islice
from typing import NamedTuple

from normeval.auditing.findings.credited import pair_clues
from normeval.auditing.findings.edits import Clue, ExtractedAnswer, Pair, edits_of, skeleton
from normeval.auditing.findings.finding import ERROR, INFO, severity_rank
from normeval.auditing.findings.merges.lost_marks import lost_marks
from normeval.auditing.findings.respelling import is_in_shared_formula
from normeval.language.answer import Answer
from normeval.language.numbers import has_digit
from normeval.language.scripts import UNSPACED
from normeval.metrics.row import Spans
from normeval.scoring.scorer import Scorer

# With their punctuation.
_UNSPACED = f"{UNSPACED}\u3000-\u303f"
# A word, with what belongs to it across a space: "< 5", "40 %", "vitamin A".
_WORD = re.compile(
    rf"(?:[^\w\s,;:.]{{1,2}} (?=\S?\d))?[^\s{_UNSPACED}]+(?: (?:[%°]|A(?![\w'’-]|\. ?\w)\S*))?"
)
# Between texts that differ anyway, these say nothing about the words that they share.
_BESIDE_THE_POINT = frozenset(["article-changed", "initial-dropped", "both-emptied"])
# A word that steps leave alone, and that no prediction holds.
_STRANGER = "qzqzq"
_SURROUNDING_WORDS = 3
# Limits that keep the work on one row small, however long its texts are.
_MOST_WORDS = 60
_MOST_COUNTERPARTS = 5
_LONGEST_WORD = 100


class Doubt(NamedTuple):
    """A gold's word that shares a token with the prediction only through a harmful merge."""

    gold: str
    word: str
    # The prediction's word.
    own: str
    clue: Clue
    # A few of the gold's words, with the prediction's word in its place and then as they are.
    pair: Pair


class _Words:
    def __init__(self, text: str) -> None:
        self._all = _WORD.findall(text)
        self.distinct = dict.fromkeys(word for word in self._all if len(word) <= _LONGEST_WORD)

    def has(self, word: str) -> bool:
        """Whether it stands in the text as it is, but for the end of a clause."""
        stem = word.rstrip(".,;")
        return any(stem + end in self.distinct for end in ("", ".", ",", ";", word[len(stem) :]))

    def around(self, word: str, *fillings: str) -> list[str]:
        """The words around `word`, with each filling in its place."""
        n = self._all.index(word)
        left = self._all[max(0, n - _SURROUNDING_WORDS) : n]
        right = self._all[n + 1 : n + 1 + _SURROUNDING_WORDS]
        before, after = " ".join(left)[-_LONGEST_WORD:], " ".join(right)[:_LONGEST_WORD]
        return [f"{before} {filling} {after}".strip() for filling in fillings]


class PartialCredit:
    """`scorer` extracts nothing."""

    def __init__(self, scorer: Scorer) -> None:
        self._scorer = scorer
        self._tokens = lru_cache(maxsize=2**14)(lambda word: scorer.policy.normalize(word).split())

    def doubts(
        self, answer: ExtractedAnswer, normalized: str, golds: Sequence[str], metric: str
    ) -> tuple[list[Doubt], float | None]:
        """The doubts about the gold that gave the credit, and its value without any errors.

        There are no doubts if another gold, or another word, would give as much.
        """
        ours, tokens = _Words(answer.written), set(normalized.split())
        found = [d for gold in dict.fromkeys(golds) for d in self._doubts(ours, tokens, gold)]
        found = [d for d in found if not is_in_shared_formula(d.word, d.gold, answer.written)]
        if not found:
            return [], None
        value = partial(self._value, metric, answer.extracted)
        if value(golds, found) >= value(golds, []):
            return [], None
        best = max(dict.fromkeys(d.gold for d in found), key=lambda gold: value([gold], []))
        by_code = {doubt.clue.code: doubt for doubt in reversed(found) if doubt.gold == best}
        errors = [doubt for doubt in found if severity_rank(doubt.clue.code) == ERROR]
        is_false = any(severity_rank(code) == ERROR for code in by_code)
        return list(by_code.values()), value(golds, errors) if is_false else None

    def _doubts(self, ours: _Words, tokens: set[str], gold: str) -> Iterator[Doubt]:
        theirs = _Words(gold)
        unlike = (word for word in theirs.distinct if not ours.has(word))
        shared = [w for w in islice(unlike, _MOST_WORDS) if not tokens.isdisjoint(self._tokens(w))]
        candidates = _likely_sources(ours.distinct, shared) if shared else []
        for word in shared:
            sources = [own for own in candidates if self._tokens(own) == self._tokens(word)]
            doubts = [
                self._judge(ours, own, theirs, word, gold) for own in sources[:_MOST_COUNTERPARTS]
            ]
            if not sources and has_digit(word):
                tokens_of_word = set(self._tokens(word))
                sources = [own for own in candidates if tokens_of_word & set(self._tokens(own))]
                doubts = [self._judge_part(own, word, gold) for own in sources[:_MOST_COUNTERPARTS]]
            if doubts and None not in doubts:
                yield max(filter(None, doubts), key=lambda doubt: severity_rank(doubt.clue.code))

    def _judge(self, ours: _Words, own: str, theirs: _Words, word: str, gold: str) -> Doubt | None:
        doubts = []
        for text, other in (theirs.around(word, own, word), ours.around(own, own, word)):
            clues = pair_clues(self._scorer, ExtractedAnswer(text, text), other)
            clue = next((clue for clue in clues if clue.code not in _BESIDE_THE_POINT), None)
            if clue is None or severity_rank(clue.code) == INFO:
                return None
            doubts.append(Doubt(gold, word, own, clue, (text, other)))
        return max(doubts, key=lambda doubt: severity_rank(doubt.clue.code))

    def _judge_part(self, own: str, word: str, gold: str) -> Doubt | None:
        """Two numbers that share a token only because a step split one: `5` and `1.5`."""
        ours, theirs = (
            {abs(quantity.number.value) for quantity in Answer(text).quantities}
            for text in (own, word)
        )
        shared = set(self._tokens(own)) & set(self._tokens(word))
        if ours & theirs or not all(map(has_digit, shared)):
            return None
        for step, before, after in edits_of(self._scorer.policy, ExtractedAnswer(own, own), word):
            for mark in chain.from_iterable(map(lost_marks, before, after)):
                if mark.code == "decimal-lost" and len(self._tokens(mark.text)) > 1:
                    message = "{} is split at its decimal separator."
                    clue = Clue.quoting(mark.code, step, message, mark.text)
                    return Doubt(gold, word, own, clue, (own, word))
        return None

    def _value(
        self, metric: str, answer: str, golds: Sequence[str], doubts: Sequence[Doubt]
    ) -> float:
        """The metric once each doubtful word of the golds can match nothing."""
        changes: dict[str, dict[str, str]] = {gold: {} for gold in golds}
        for doubt in doubts:
            changes[doubt.gold][doubt.word] = f" {self._kept_apart(doubt.own, doubt.word)} "
        score = self._scorer.score(answer, [_replaced(gold, changes[gold]) for gold in golds])
        return float(getattr(score, metric))

    def _kept_apart(self, own: str, word: str) -> str:
        """In "vitamin A" or "< 5", the part that was lost is a token again, and the rest counts."""
        parts = [set(text.casefold().split()) for text in (own, word)]
        if parts[0] != parts[1] and parts[0] & parts[1]:
            return f"{word} {_STRANGER}"
        return " ".join([_STRANGER] * len(self._tokens(word)))


def _likely_sources(words: Collection[str], shared: Sequence[str]) -> Collection[str]:
    """Of a long text, only the words that have a shared word's letters and digits."""
    if len(words) <= _MOST_WORDS:
        return words
    wanted = set(map(skeleton, shared))
    return list(islice((word for word in words if skeleton(word) in wanted), _MOST_WORDS))


def _replaced(text: str, changes: dict[str, str]) -> str:
    if isinstance(text, Spans):
        return Spans(_replaced(part, changes) for part in text.parts)
    return _WORD.sub(lambda word: changes.get(word[0], word[0]), text)
