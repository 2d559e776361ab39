import normeval

POLICY = normeval.load_policy("llm")


def f1_reward(completions, answers, **other_columns):
    """A completion is a string, or a list of messages in a conversational dataset."""
    texts = [c if isinstance(c, str) else c[-1]["content"] for c in completions]
    rows = zip(texts, answers, strict=True)
    return [normeval.score(text, golds, POLICY).f1 for text, golds in rows]
