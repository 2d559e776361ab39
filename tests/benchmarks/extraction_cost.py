"""The CPU time of llm's extraction and LaTeX steps, over that of the official SQuAD functions.

Each figure is the median of alternating runs on diver-qa's answers: alone, and joined to 20 KB.
"""

import json
import os
from statistics import median
from time import process_time

import normeval
from normeval.steps.pipeline import apply_steps
from tests.benchmarks.harness import data_folder, show

TURNS = 5


def seconds(work, texts):
    start = process_time()
    for text in texts:
        work(text)
    return process_time() - start


def main():
    os.environ["TRANSFORMERS_VERBOSITY"] = "error"
    from transformers.data.metrics.squad_metrics import compute_exact, compute_f1

    policy = normeval.load_policy("llm")
    steps = (*policy.extract, *(step for step in policy.steps if step.name == "fold_latex"))
    lines = (data_folder() / "judged" / "diver-qa.jsonl").read_bytes().splitlines()
    chats = [json.loads(line)["prediction"] for line in lines]
    unmarked = [text for text in chats if len(apply_steps(steps, text)) > 0.9 * len(text)]
    long = ["\n\n".join(unmarked[start:])[:20_000] for start in range(0, 400, 20)]

    def official(text):
        return compute_exact("Oslo", text), compute_f1("Oslo", text)

    for name, texts in (("chat answers", chats), ("20 KB with no marked answer", long)):
        ratios = [
            seconds(lambda text: apply_steps(steps, text), texts) / seconds(official, texts)
            for _ in range(TURNS)
        ]
        show(f"{name} ({min(ratios):.2f} to {max(ratios):.2f})", median(ratios), at_most=0.4)


if __name__ == "__main__":
    main()
