import normeval

POLICY = normeval.load_policy("llm-reward")


def f1_reward(completions, answers, **other_columns):
    """A completion is a string, or a list of messages of which the last assistant's counts."""
    rows = zip(completions, answers, strict=True)
    return [normeval.score(completion, golds, POLICY).f1 for completion, golds in rows]
