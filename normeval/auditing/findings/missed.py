"""Misses that further steps would credit, found by trying those steps ahead of the policy's own."""

import re
from collections.abc import Callable, Iterator, Sequence
from functools import cached_property
from typing import Any, NamedTuple

from normeval.auditing.findings.credited import credited_clues
from normeval.auditing.findings.edits import Clue, shown
from normeval.auditing.findings.finding import gravity
from normeval.policy.loader import load_policy
from normeval.scoring.scorer import Scorer
from normeval.steps.base import Step
from normeval.steps.pipeline import apply_steps_to_batch
from normeval.steps.registry import find_step

_DIGIT = re.compile(r"\d")
_NUMBER_WORD = re.compile(r"\b(?:hundred|thousand|[mb]illion|per ?cent)", re.IGNORECASE)
_ABSTENTION = re.compile(
    r"\W*(?:unanswerable|not answerable|no[ _]?answer|unknown|none|null|n/?a|cannot ?answer"
    r"|i (?:do not|don['’]?t) know|(?:i )?(?:cannot|can['’]t|unable to) (?:be )?(?:answer|determin)"
    r"\w*.{0,60}|not (?:mentioned|stated|specified|given|provided|found|in the)\b.{0,40}"
    r"|(?:not enough|insufficient|no) (?:information|context)\b.{0,60})\W*",
    re.IGNORECASE,
)


class Miss(NamedTuple):
    prediction: str
    golds: Sequence[str]
    # Whether a normalized gold stands somewhere in the normalized prediction.
    holds_a_gold: bool

    @property
    def text(self) -> str:
        return " ".join((self.prediction, *self.golds))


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
        lambda miss: _DIGIT.search(miss.text) or _NUMBER_WORD.search(miss.text),
    ),
    _Probe(
        "missed-date",
        {"times": {}, "dates": {}},
        lambda miss: _DIGIT.search(miss.prediction) and any(map(_DIGIT.search, miss.golds)),
    ),
    _Probe("missed-extraction", {}, lambda miss: miss.holds_a_gold),
)


class Prober:
    def __init__(self, scorer: Scorer, no_answer: Sequence[str]) -> None:
        self.scorer = scorer
        self.no_answer = no_answer

    def clues(self, misses: dict[int, Miss]) -> Iterator[tuple[int, str, Clue]]:
        """For each miss that a probe would credit: its key, the gold and the clue."""
        misses = dict(misses)
        for probe in _PROBES:
            hopeful = {key: miss for key, miss in misses.items() if probe.may_help(miss)}
            if not hopeful or not (steps := self._steps(probe)):
                continue
            texts = list({text for miss in hopeful.values() for text in _touched(probe, miss)})
            results = apply_steps_to_batch(steps, texts)
            changed = {old for old, new in zip(texts, results, strict=True) if old != new}
            richer = self._with(probe, steps)
            for key, miss in hopeful.items():
                if changed.isdisjoint(_touched(probe, miss)) or not _matches(richer, miss):
                    continue
                gold, doubts = credited_clues(richer, miss.prediction, miss.golds)
                # A match that would itself be flagged is no reason to add a step.
                if not doubts or gravity(doubts[0].code) > 1:
                    del misses[key]
                    yield key, gold, self._clue(probe, steps, miss)

    @cached_property
    def _extraction(self) -> tuple[Step, ...]:
        return load_policy("llm").extract

    def _steps(self, probe: _Probe) -> list[Step]:
        policy = self.scorer.policy
        own = {step.name for step in policy.extract + policy.steps}
        if not probe.steps:
            return [step for step in self._extraction if step.name not in own]
        # A policy's own unicode_normalize may have a weaker form than the probe's.
        own.discard("unicode_normalize")
        return [
            find_step(name)(**options) for name, options in probe.steps.items() if name not in own
        ]

    def _with(self, probe: _Probe, steps: Sequence[Step]) -> Scorer:
        policy = self.scorer.policy
        section = "steps" if probe.steps else "extract"
        return Scorer(
            policy._replace(**{section: (*steps, *getattr(policy, section))}), self.no_answer
        )

    def _clue(self, probe: _Probe, steps: list[Step], miss: Miss) -> Clue:
        """It names the step that is enough alone, or else the last one that is needed."""
        trials = [[step] for step in steps] + [steps[:n] for n in range(2, len(steps) + 1)]
        needed = next(trial for trial in trials if _matches(self._with(probe, trial), miss))
        together = ", with those ahead of it," if len(needed) > 1 else ""
        return Clue(probe.code, needed[-1].name, f"{needed[-1].name}{together} would credit it.")


def is_known_abstention(prediction: str) -> bool:
    return len(prediction) < 200 and bool(_ABSTENTION.fullmatch(prediction))


def abstention_clue(prediction: str) -> Clue:
    return Clue("missed-abstention", None, f"{shown(prediction)} seems to mean no answer.")


def _touched(probe: _Probe, miss: Miss) -> Sequence[str]:
    return (miss.prediction, *miss.golds) if probe.steps else (miss.prediction,)


def _matches(scorer: Scorer, miss: Miss) -> bool:
    return bool(scorer.score(miss.prediction, miss.golds).exact_match)
