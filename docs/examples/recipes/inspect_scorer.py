from inspect_ai.scorer import Score, mean, scorer, stderr

import normeval


@scorer(metrics={"exact_match": [mean(), stderr()], "f1": [mean(), stderr()]})
def normeval_scorer(policy="squad-official"):
    loaded = normeval.load_policy(policy)

    async def score(state, target):
        row = normeval.score(state.output.completion, list(target), loaded)
        return Score(
            value={"exact_match": row.exact_match, "f1": row.f1},
            answer=state.output.completion,
            metadata={"signature": loaded.signature},
        )

    return score
