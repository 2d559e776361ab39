"""Misses that further steps would credit, found by trying those steps ahead of the policy's own."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import NamedTuple

from normeval.auditing.ablation.trial import Trial
from normeval.auditing.findings.credited import credited_clues
from normeval.auditing.findings.edits import Clue, answer_in
from normeval.auditing.findings.finding import INFO, severity_rank
from normeval.language.answer import Answer
from normeval.language.numbers import PERCENT_WORD, Span, has_digit
from normeval.language.numerals import ENGLISH_SCALES
from normeval.policy.loader import load_shipped
from normeval.policy.model import Policy
from normeval.scoring.batch import Batch
from normeval.scoring.scorer import Scorer, standard
from normeval.steps.base import Step
from normeval.steps.registry import find_step

_NUMBER_WORD = re.compile(rf"\b(?:{'|'.join(ENGLISH_SCALES)}|{PERCENT_WORD})", re.IGNORECASE)
# What a model writes in the place of an answer. A refusal in a sentence is one of the shared cues.
_NO_ANSWER_LABEL = re.compile(
    r"\W*(?:unanswerable|not answerable|no[ _]?answer|unknown|none|null|n/?a|cannotanswer"
    r"|not (?:given|provided|found|in the)\b.{0,40}|(?:not enough|insufficient|no) context\b.*)\W*",
    re.IGNORECASE,
)
_LONGEST_ABSTENTION = 200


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
    # The options of each, by name. With none, the probe tries the extraction of `llm`.
    steps: dict[str, dict[str, object]]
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


def steps_to_try(code: str, policy: Policy) -> list[Step]:
    """Those that may credit a miss of this kind, and that the policy lacks."""
    if code == "missed-extraction":
        steps: Iterable[Step] = load_shipped("llm").extract
    else:
        wanted = next((probe.steps for probe in _PROBES if probe.code == code), {})
        steps = (find_step(name).model_validate(options) for name, options in wanted.items())
    own = set(map(_kind, policy.extract + policy.steps))
    return [step for step in steps if _kind(step) not in own]


def _kind(step: Step) -> tuple[str, bool]:
    """A policy's own unicode_normalize may have a weaker form than the probe's."""
    return step.name, step.options().get("form") in ("NFKC", "NFKD")


class MissedMatches:
    """`scorer` is `policy` without its extraction."""

    def __init__(self, policy: Policy, scorer: Scorer, no_answer: Sequence[str]) -> None:
        self._policy = policy
        self._scorer = scorer
        self._no_answer = no_answer

    def clues(self, misses: dict[int, Miss]) -> Iterator[tuple[int, str, Clue]]:
        """For each miss that a probe would credit: its key, the gold and the clue."""
        misses = dict(misses)
        for probe in _PROBES:
            keys = [key for key, miss in misses.items() if probe.may_help(miss)]
            for row, gold, clue in self._try(probe, [misses[key] for key in keys]):
                del misses[keys[row]]
                yield keys[row], gold, clue

    def _try(self, probe: _Probe, misses: list[Miss]) -> Iterator[tuple[int, str, Clue]]:
        if not misses or not (steps := steps_to_try(probe.code, self._policy)):
            return
        answers, golds = [miss.answer for miss in misses], [list(miss.golds) for miss in misses]
        trial = Trial(Batch(range(len(misses)), list(answers), golds))
        variant = self._variant(probe, steps)
        # Extraction sees only the answer, and other steps see the golds too.
        texts = [(miss.answer, *(miss.golds if probe.steps else ())) for miss in misses]
        stages = steps if probe.steps else variant.policy.extraction.stages
        results = trial.stages.apply_to_groups(stages, texts)
        changed = [row for row, result in enumerate(results) if result != texts[row]]
        sound = {}
        for row, extracted in _matching(trial, variant, changed).items():
            answer = answer_in(variant.policy, answers[row], extracted)
            gold, doubts = credited_clues(
                variant if probe.steps else self._scorer, answer, golds[row]
            )
            # A match that would be flagged is no reason to add a step.
            if not doubts or severity_rank(doubts[0].code) == INFO:
                sound[row] = gold
        for row, needed in self._needed_steps(probe, steps, trial, list(sound)).items():
            name = needed[-1].name
            together = ", with the steps before it," if len(needed) > 1 else ""
            yield row, sound[row], Clue(probe.code, name, f"{name}{together} would credit it.")

    def _variant(self, probe: _Probe, steps: Sequence[Step]) -> Scorer:
        policy = self._scorer.policy
        if probe.steps:
            return Scorer(policy.replace(steps=(*steps, *policy.steps)), self._no_answer)
        return Scorer(policy.replace(extract=tuple(steps)), self._no_answer)

    def _needed_steps(
        self, probe: _Probe, steps: list[Step], trial: Trial, rows: list[int]
    ) -> dict[int, list[Step]]:
        """For each row, the step that is enough alone, or else the shortest prefix that is."""
        needed = dict.fromkeys(rows, steps)
        prefixes = [steps[:size] for size in range(2, len(steps))]
        for part in [[step] for step in steps] + prefixes:
            if not rows:
                break
            matching = _matching(trial, self._variant(probe, part), rows)
            needed |= dict.fromkeys(matching, part)
            rows = [row for row in rows if row not in matching]
        return needed


def _matching(trial: Trial, variant: Scorer, rows: list[int]) -> dict[int, str]:
    """The rows that are exact matches under the variant, each with its extracted answer."""
    answers = dict(zip(rows, trial.answers(variant.policy, rows), strict=True))
    golds = trial.batch.answers
    rows = [row for row in rows if answers[row].strip() and _may_match(answers[row], golds[row])]
    scores = zip(rows, trial.scores(variant, rows), strict=True)
    return {row: answers[row] for row, values in scores if standard(values).exact_match}


def _may_match(answer: str, golds: Sequence[str]) -> bool:
    """No other spelling of a gold is so much longer than it, and long texts are slow to try."""
    return len(answer) <= 200 + 5 * max(map(len, golds))


def is_known_abstention(prediction: str) -> bool:
    if len(prediction) >= _LONGEST_ABSTENTION:
        return False
    if _NO_ANSWER_LABEL.fullmatch(prediction):
        return True
    # The refusal must last to the end of the first sentence, unlike "I am not sure, but Oslo".
    opening = Answer(prediction).after(Span(0, 0)).rstrip(".!?\n")
    return Answer(opening).is_echoed(Span(len(opening), len(opening)))


def abstention_clue(prediction: str) -> Clue:
    return Clue.quoting("missed-abstention", None, "{} seems to mean no answer.", prediction)
