"""Cures that fit the policy in use. Each is tried on the finding's texts, so none is a guess."""

from collections.abc import Collection, Iterator, Sequence
from functools import cache
from typing import NamedTuple

from normeval.auditing.findings.codes import CODES
from normeval.auditing.findings.edits import Clue, Pair
from normeval.auditing.findings.exposed import exposed_clues
from normeval.auditing.findings.finding import Cure
from normeval.auditing.findings.repairs import Repair, removal, repairs_for
from normeval.base.errors import PolicyError
from normeval.policy.catalogue import shipped_policies
from normeval.policy.loader import child_of, load_shipped
from normeval.policy.model import Policy
from normeval.scoring.scorer import Scorer
from normeval.steps.engine.pipeline import StepError
from normeval.verdict.rule import Accept

_FOR_ANY_LANGUAGE = "multilingual"
# An edit that loses such a match would cost far more rows than it cures.
_ORDINARY_MATCHES = (("Paris.", "Paris"), ("paris", "Paris"))


class CureTexts(NamedTuple):
    """The texts on which a finding's cures are tried."""

    pair: Pair
    # Whether they are a few words from the answer and the gold, and so need no extraction.
    is_part: bool = False


class _Candidate(NamedTuple):
    cure: Cure
    # Without the verdict. The second takes its texts as extracted.
    of_rows: Scorer
    of_parts: Scorer


def token_scorer(policy: Policy, no_answer: Sequence[str]) -> Scorer:
    """A scorer without the verdict, which takes its texts as extracted."""
    return Scorer(policy.replace(extract=(), extract_gold=(), accept=Accept()), no_answer)


class Cures:
    """For the rows that `branch` scores: it is `policy`, or one that `policy` selects.

    `in_use` names the run's other policies.
    """

    def __init__(
        self, policy: Policy, branch: Policy, no_answer: Sequence[str], in_use: Collection[str] = ()
    ) -> None:
        self._policy, self._branch = policy, branch
        self._no_answer, self._in_use = no_answer, in_use
        self._own = token_scorer(branch, no_answer)
        self._switches = cache(self._switches_for)
        self._edits: dict[str, _Candidate | None] = {}

    def of(self, clue: Clue, texts: CureTexts) -> tuple[Cure, ...]:
        """Those that end the finding, the best first."""
        candidates = self._candidates(clue, texts.pair)
        ending = (own.cure for own in candidates if self._ends(own, clue.code, texts))
        return tuple(dict.fromkeys(ending))

    def _candidates(self, clue: Clue, pair: Pair) -> Iterator[_Candidate]:
        yield from self._switches(clue.code)
        if self._where_to_edit is None:
            return
        for repair in (*repairs_for(self._branch, clue, pair), *removal(self._branch, clue)):
            if repair.words not in self._edits:
                self._edits[repair.words] = self._edited(repair)
            if edited := self._edits[repair.words]:
                yield edited

    def _switches_for(self, code: str) -> list[_Candidate]:
        """The shipped policies that could take this one's place, those in use first."""
        names = sorted(CODES[code].policies, key=lambda name: name not in self._in_use)
        return [
            self._candidate(Cure(self._how_to_switch(name), name, is_policy=True), rival)
            for name, rival in zip(names, map(load_shipped, names), strict=True)
            if _can_replace(self._branch, rival)
        ]

    def _how_to_switch(self, name: str) -> str:
        if name in self._in_use:
            return "see the score under"
        if self._policy.select and _is_editable(self._policy):
            return "for these rows, select"
        # A benchmark's own score is still wanted, to compare with published ones.
        return "also score with -p" if self._policy.reference else "use -p"

    @property
    def _where_to_edit(self) -> str | None:
        """The words that lead in to an edit. None if no file could make one."""
        policy, branch = self._policy, self._branch
        if branch.function:
            return None
        is_inline = branch.path is None
        if _is_editable(policy if is_inline else branch):
            return f"in {branch.title}," if policy.select else ""
        if is_inline:
            return None
        return f"extend {branch.name if _is_shipped(branch) else branch.path} and"

    def _edited(self, repair: Repair) -> _Candidate | None:
        try:
            edited = child_of(self._branch, repair.keys)
        except PolicyError:
            return None
        candidate = self._candidate(Cure(self._where_to_edit or "", repair.words), edited)
        return None if self._loses_a_match(candidate.of_rows) else candidate

    def _loses_a_match(self, edited: Scorer) -> bool:
        """Of the ordinary ones, and of those that the policy's own tests ask for."""
        original = Scorer(self._branch, self._no_answer)
        try:
            return any(
                edited.score(prediction, [gold]).exact_match
                < original.score(prediction, [gold]).exact_match
                for prediction, gold in (*_ORDINARY_MATCHES, *self._branch.tests.match)
            )
        except StepError:
            return True

    def _candidate(self, cure: Cure, policy: Policy) -> _Candidate:
        of_rows = Scorer(policy.replace(accept=Accept()), self._no_answer)
        return _Candidate(cure, of_rows, token_scorer(policy, self._no_answer))

    def _ends(self, candidate: _Candidate, code: str, texts: CureTexts) -> bool:
        (prediction, gold), policy = texts.pair, candidate.of_rows.policy
        scorer = candidate.of_parts if texts.is_part else candidate.of_rows
        try:
            if CODES[code].scope == "exposed":
                clues = exposed_clues(policy, gold, policy.normalize(gold))
                return all(clue.code != code for clue in clues)
            score = scorer.score(prediction, [gold])
        except StepError:  # A user's step may fail on a text that it never got before.
            return False
        if texts.is_part:
            return score.f1 < self._own.score(prediction, [gold]).f1
        return bool(score.exact_match) == (CODES[code].scope == "missed")


def _is_shipped(policy: Policy) -> bool:
    return policy.path is not None and policy.path == shipped_policies().get(policy.name)


def _is_editable(policy: Policy) -> bool:
    return not (_is_shipped(policy) or policy.pinned)


def _can_replace(policy: Policy, rival: Policy) -> bool:
    """Whether a user of `policy` could take `rival`, and lose nothing that they chose it for."""
    if rival.name == policy.name:
        return False
    if policy.function:
        return True
    if not _is_shipped(policy) or (policy.extract and not rival.extract):
        return False
    if policy.reference:
        return not policy.reference.language or rival.name == _FOR_ANY_LANGUAGE
    return not policy.components or policy.path in rival.files
