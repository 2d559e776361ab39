"""Scoring one row at a time."""

from collections.abc import Mapping

from normeval.api.runs import settings_for
from normeval.base.errors import InputError, excerpt
from normeval.metrics.standard import Score
from normeval.policy.catalogue import DEFAULT_POLICY
from normeval.policy.loader import PolicyLike, load_policy
from normeval.policy.signature import Settings
from normeval.readers import read_golds, read_prediction
from normeval.scoring.scorer import Scorer
from normeval.scoring.selection import branch_for
from normeval.verdict.rule import Verdict

RowFields = Mapping[str, object] | None

_MAX_SCORERS = 64
# Keyed by identity, as hashing a policy costs more than scoring a row. Each scorer keeps its
# policy alive, so no id can be reused while it is here.
_scorers: dict[int, Scorer] = {}


def score(
    prediction: object,
    answers: object,
    policy: PolicyLike = DEFAULT_POLICY,
    *,
    question: str | None = None,
    fields: RowFields = None,
) -> Score:
    """One prediction against its golds, each metric from 0 to 1. A lone string is one gold.

    Verdicts and metrics may read `question`. `fields` has the column by which a policy selects.
    In a loop, pass a shipped name or a loaded policy: a path is read again on every call.
    """
    scorer = _scorers.get(id(policy)) or _scorer_for(policy, fields)
    return scorer.score(read_prediction(prediction), read_golds(answers), question_text(question))


def measure(
    prediction: object,
    answers: object,
    policy: PolicyLike = DEFAULT_POLICY,
    *,
    question: str | None = None,
    fields: RowFields = None,
) -> dict[str, float]:
    """As `score`, but every metric of the policy by name, those under `metrics` included."""
    scorer = _scorer_for(policy, fields)
    row = read_prediction(prediction), read_golds(answers), question_text(question)
    return dict(zip(scorer.columns, scorer.measure(*row), strict=True))


def judge(
    prediction: object,
    answers: object,
    policy: PolicyLike = DEFAULT_POLICY,
    *,
    question: str | None = None,
    fields: RowFields = None,
) -> Verdict:
    """As `score`, but the verdict: `accepted`, its `reason` and the `gold` that decided it."""
    row = read_prediction(prediction), read_golds(answers), question_text(question)
    return _scorer_for(policy, fields).judge(*row)


def qa_metrics(
    prediction: object, answers: object, policy: PolicyLike = DEFAULT_POLICY
) -> dict[str, float]:
    """`score` as a plain dictionary of exact_match, precision, recall and f1."""
    exact_match, f1, precision, recall, *_ = score(prediction, answers, policy)
    return {"exact_match": exact_match, "precision": precision, "recall": recall, "f1": f1}


def question_text(question: object) -> str | None:
    if question is None or isinstance(question, str):
        return question
    raise InputError(f"The question must be text, not {excerpt(question)}.")


def _scorer_for(reference: PolicyLike, fields: RowFields) -> Scorer:
    loaded = load_policy(reference)
    policy = branch_for(loaded, fields)
    if loaded.pinned and (abstentions := settings_for([loaded], Settings()).no_answer):
        return Scorer(policy, abstentions)
    scorer = _scorers.get(id(policy))
    if scorer is None:
        if len(_scorers) >= _MAX_SCORERS:
            _scorers.clear()
        scorer = _scorers[id(policy)] = Scorer(policy)
    return scorer
