"""Misses that further steps would credit, found by trying those steps ahead of the policy's own."""

import re
from collections.abc import Callable, Iterator, Sequence
from typing import Any, NamedTuple

from normeval.auditing.findings.credited import credited_clues
from normeval.auditing.findings.edits import Clue, answer_in, shown
from normeval.auditing.findings.finding import severity_rank
from normeval.language.numbers import ENGLISH_SCALES, PERCENT_WORD, has_digit
from normeval.policy.loader import load_policy
from normeval.policy.model import Policy
from normeval.scoring.scorer import Scorer
from normeval.steps.base import Step
from normeval.steps.engine.chain import ExtractionChain
from normeval.steps.engine.pipeline import apply_steps_to_batch
from normeval.steps.registry import find_step

_NUMBER_WORD = re.compile(rf"\b(?:{'|'.join(ENGLISH_SCALES)}|{PERCENT_WORD})", re.IGNORECASE)
_ABSTENTION = re.compile(
    r"\W*(?:unanswerable|not answerable|no[ _]?answer|unknown|none|null|n/?a|cannot ?answer"
    r"|i (?:do not|don['’]?t) know|(?:i )?(?:cannot|can['’]t|unable to) (?:be )?(?:answer|determin)"
    r"\w*.{0,60}|not (?:mentioned|stated|specified|given|provided|found|in the)\b.{0,40}"
    r"|(?:not enough|insufficient|no) (?:information|context)\b.{0,60})\W*",
    re.IGNORECASE,
)


class Miss(NamedTuple):
    # The prediction after the policy's own extraction.
    answer: str
    golds: Sequence[str]
    # Whether a normalized gold stands somewhere in the normalized prediction.
    holds_a_gold: bool

    @property
    def text(self) -> str:
        """What another spelling could help: nothing, if the answer is far too long."""
        return " ".join((self.answer, *self.golds)) if _may_match(self.answer, self.golds) else ""


class _Probe(NamedTuple):
    code: str
    steps: dict[str, dict[str, Any]]
    # A quick test that spares most rows, and often the loading of the steps.
    may_help: Callable[[Miss], object]


_PROBES = (
    _Probe(
        "missed-unicode",
        {
            "unicode_normalize": {"form": "NFKC", "keep_values": True},
            "fold_quotes": {},
            "fold_dashes": {},
            "fold_accents": {},
        },
        lambda miss: not miss.text.isascii(),
    ),
    _Probe(
        "missed-number",
        {"numbers": {}},
        lambda miss: has_digit(miss.text) or _NUMBER_WORD.search(miss.text),
    ),
    _Probe(
        "missed-date",
        {"times": {}, "dates": {}},
        lambda miss: miss.text and has_digit(miss.answer) and any(map(has_digit, miss.golds)),
    ),
    _Probe("missed-extraction", {}, lambda miss: miss.holds_a_gold),
)


class _Trial(NamedTuple):
    """A policy with a probe's steps, and a scorer for what it has extracted."""

    policy: Policy
    scorer: Scorer

    def matches(self, extracted: str, golds: Sequence[str]) -> bool:
        if not extracted.strip() or not _may_match(extracted, golds):
            return False
        return bool(self.scorer.score(extracted, golds).exact_match)


class Prober:
    """`scorer` is `policy` without its extraction."""

    def __init__(self, policy: Policy, scorer: Scorer, no_answer: Sequence[str]) -> None:
        self._policy = policy
        self._scorer = scorer
        self._no_answer = no_answer

    def clues(self, misses: dict[int, Miss]) -> Iterator[tuple[int, str, Clue]]:
        """For each miss that a probe would credit: its key, the gold and the clue."""
        misses = dict(misses)
        for probe in _PROBES:
            hopeful = {key: miss for key, miss in misses.items() if probe.may_help(miss)}
            if not hopeful or not (steps := self._steps(probe)):
                continue
            texts = list({text for miss in hopeful.values() for text in _touched(probe, miss)})
            results = apply_steps_to_batch(ExtractionChain(steps).stages, texts)
            changed = {old: new for old, new in zip(texts, results, strict=True) if old != new}
            trial = self._trial(probe, steps)
            for key, miss in hopeful.items():
                if changed.keys().isdisjoint(_touched(probe, miss)):
                    continue
                if (gold := self._sound_match(trial, miss, changed)) is not None:
                    del misses[key]
                    yield key, gold, self._clue(probe, steps, miss)

    def _steps(self, probe: _Probe) -> list[Step]:
        own = {step.name for step in self._policy.extract + self._policy.steps}
        if not probe.steps:
            return [step for step in load_policy("llm").extract if step.name not in own]
        # A policy's own unicode_normalize may have a weaker form than the probe's.
        own.discard("unicode_normalize")
        return [
            find_step(name)(**options) for name, options in probe.steps.items() if name not in own
        ]

    def _trial(self, probe: _Probe, steps: Sequence[Step]) -> _Trial:
        policy = self._scorer.policy
        if not probe.steps:
            return _Trial(policy.replace(extract=tuple(steps)), self._scorer)
        richer = policy.replace(steps=(*steps, *policy.steps))
        return _Trial(richer, Scorer(richer, self._no_answer))

    def _sound_match(self, trial: _Trial, miss: Miss, changed: dict[str, str]) -> str | None:
        """The gold that would match. A match that would be flagged is no reason to add a step."""
        extracted = changed[miss.answer] if trial.policy.extract else miss.answer
        if not trial.matches(extracted, miss.golds):
            return None
        answer = answer_in(trial.policy, miss.answer, extracted)
        gold, doubts = credited_clues(trial.scorer, answer, miss.golds)
        return None if doubts and severity_rank(doubts[0].code) < 2 else gold

    def _clue(self, probe: _Probe, steps: list[Step], miss: Miss) -> Clue:
        """It names the step that is enough alone, or else the last one that is needed."""
        for needed in [[step] for step in steps] + [steps[:n] for n in range(2, len(steps) + 1)]:
            trial = self._trial(probe, needed)
            if trial.matches(trial.policy.extraction(miss.answer), miss.golds):
                break
        together = ", with those ahead of it," if len(needed) > 1 else ""
        return Clue(probe.code, needed[-1].name, f"{needed[-1].name}{together} would credit it.")


def _may_match(answer: str, golds: Sequence[str]) -> bool:
    """No other spelling of a gold is so much longer than it, and long texts are slow to try."""
    return len(answer) <= 200 + 5 * max(map(len, golds))


def is_known_abstention(prediction: str) -> bool:
    return len(prediction) < 200 and bool(_ABSTENTION.fullmatch(prediction))


def abstention_clue(prediction: str) -> Clue:
    return Clue("missed-abstention", None, f"{shown(prediction)} seems to mean no answer.")


def _touched(probe: _Probe, miss: Miss) -> Sequence[str]:
    return (miss.answer, *miss.golds) if probe.steps else (miss.answer,)
