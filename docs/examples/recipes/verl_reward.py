import normeval

POLICY = normeval.load_policy("llm-reward")


def compute_score(data_source, solution_str, ground_truth, extra_info=None, **other_arguments):
    """The golds are a text, a list, or {"target": [...]} as in verl's search data."""
    golds = ground_truth["target"] if isinstance(ground_truth, dict) else ground_truth
    row = normeval.score(solution_str, golds, POLICY)
    return {"score": row.f1, "exact_match": row.exact_match}
