"""Scoring one row at a time."""

from typing import Any

from normeval.metrics.standard import Score
from normeval.policy.catalogue import DEFAULT_POLICY
from normeval.policy.loader import PolicyLike, load_policy
from normeval.readers import read_golds, read_prediction
from normeval.scoring.scorer import Scorer

_MAX_SCORERS = 32
# Keyed by identity, as hashing a policy costs more than scoring a row. Each scorer keeps its
# policy alive, so no id can be reused while it is here.
_scorers: dict[int, Scorer] = {}


def score(prediction: Any, answers: Any, policy: PolicyLike = DEFAULT_POLICY) -> Score:
    """One prediction against its golds, each metric from 0 to 1. A lone string is one gold.

    In a loop, pass a shipped name or a loaded policy: a path is read again on every call.
    """
    scorer = _scorers.get(id(policy)) or _scorer_for(policy)
    return scorer.score(read_prediction(prediction), read_golds(answers))


def qa_metrics(
    prediction: Any, answers: Any, policy: PolicyLike = DEFAULT_POLICY
) -> dict[str, float]:
    """`score` as a plain dictionary of exact_match, precision, recall and f1."""
    exact_match, f1, precision, recall, *_ = score(prediction, answers, policy)
    return {"exact_match": exact_match, "precision": precision, "recall": recall, "f1": f1}


def _scorer_for(reference: PolicyLike) -> Scorer:
    policy = load_policy(reference)
    scorer = _scorers.get(id(policy))
    if scorer is None:
        if len(_scorers) >= _MAX_SCORERS:
            _scorers.clear()
        scorer = _scorers[id(policy)] = Scorer(policy)
    return scorer
