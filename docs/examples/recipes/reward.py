import normeval

POLICY = normeval.load_policy("llm-reward")


def own_reply(completion):
    """A completion is a string, or a list of messages, some of which may be a tool's."""
    if isinstance(completion, str):
        return completion
    replies = [message for message in completion if message["role"] == "assistant"]
    return (replies and replies[-1].get("content")) or ""


def f1_reward(completions, answers, **other_columns):
    rows = zip(map(own_reply, completions), answers, strict=True)
    return [normeval.score(reply, golds, POLICY).f1 for reply, golds in rows]
