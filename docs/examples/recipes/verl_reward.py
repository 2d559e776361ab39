from functools import cache

import normeval


@cache
def policy(extends, prompt_opens):
    options = {"remove_reasoning": {"prompt_opens": prompt_opens}}
    return normeval.load_policy({"extends": extends, "configure": options})


def compute_score(
    data_source,
    solution_str,
    ground_truth,
    extra_info=None,
    *,
    metric="exact_match",
    prompt_opens=None,
    extends="llm-reward",
    **other_arguments,
):
    """The golds are a text, a list, or {"target": [...]} as in verl's search data."""
    golds = ground_truth["target"] if isinstance(ground_truth, dict) else ground_truth
    row = normeval.score(solution_str, golds, policy(extends, prompt_opens))
    return {"score": getattr(row, metric), "exact_match": row.exact_match, "f1": row.f1}
