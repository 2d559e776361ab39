"""Which shipped policies end a finding. Each is tried on the texts, so no cure is a guess."""

from collections.abc import Sequence
from functools import cache, lru_cache

from normeval.auditing.findings.codes import CODES
from normeval.auditing.findings.edits import Pair
from normeval.auditing.findings.exposed import exposed_clues
from normeval.policy.loader import load_policy
from normeval.policy.model import Policy
from normeval.scoring.scorer import Scorer
from normeval.verdict.rule import Accept


def token_scorer(policy: Policy, no_answer: Sequence[str], extract: bool = False) -> Scorer:
    """A scorer without the verdict. Unless told to extract, it takes its texts as extracted."""
    steps = policy.extract if extract else ()
    return Scorer(policy.replace(extract=steps, extract_gold=(), accept=Accept()), no_answer)


class Cures:
    """`scorer` is the `token_scorer` of the policy in use."""

    def __init__(self, scorer: Scorer, no_answer: Sequence[str]) -> None:
        self._scorer = scorer
        self._rival = cache(lambda name: token_scorer(load_policy(name), no_answer, extract=True))
        self.policies = lru_cache(maxsize=2**10)(self._policies)

    def _policies(self, code: str, metric: str | None, pair: Pair) -> tuple[str, ...]:
        # A user's policy may bear a shipped one's name, and naming that would only confuse.
        others = (n for n in CODES[code].remedy.policies if n != self._scorer.policy.name)
        return tuple(name for name in others if self._ends(self._rival(name), code, metric, pair))

    def _ends(self, rival: Scorer, code: str, metric: str | None, pair: Pair) -> bool:
        prediction, gold = pair
        if CODES[code].scope == "exposed":
            clues = exposed_clues(rival.policy, gold, rival.policy.normalize(gold))
            return all(clue.code != code for clue in clues)
        score = rival.score(prediction, [gold])
        if metric == "f1":
            return score.f1 < self._scorer.score(prediction, [gold]).f1
        return bool(score.exact_match) == (CODES[code].scope == "missed")
