import normeval


def own_reply(completion):
    """A completion is a string, or a list of messages, some of which may be a tool's."""
    if isinstance(completion, str):
        return completion
    replies = [message for message in completion if message["role"] == "assistant"]
    reply = replies[-1] if replies else {}
    # A tokenizer that parses replies has moved the reasoning out, with its closing tag.
    closer = "" if reply.get("reasoning_content") is None else "</think>"
    return closer + (reply.get("content") or "")


def make_reward(metric="exact_match", prompt_opens=None, extends="llm-reward"):
    options = {"remove_reasoning": {"prompt_opens": prompt_opens}}
    policy = normeval.load_policy({"extends": extends, "configure": options})

    def reward(completions, answers, **other_columns):
        rows = zip(map(own_reply, completions), answers, strict=True)
        return [getattr(normeval.score(reply, golds, policy), metric) for reply, golds in rows]

    reward.__name__ = f"{metric}_reward"  # TRL logs a reward under its name.
    return reward


exact_match_reward = make_reward()
f1_reward = make_reward("f1")
math_reward = make_reward("accepted", extends="math-reward")
