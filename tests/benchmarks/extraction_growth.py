"""How the time of extraction and of llm's verdict grows with hostile-looking text.

Prints the CPU time on 1,000,000 characters over that on 250,000 for the worst input of each step.
Linear growth gives about 4, and quadratic 16.
"""

from time import process_time

import normeval
from normeval.metrics.measuring import Measurer
from normeval.metrics.row import Row
from normeval.verdict.judging import Judge

UNITS = [
    *["<think>", "</think>", "<think ", "<answer>", "</answer>", "<answer a=", "<", "{", "}"],
    *["\\boxed{", "\\boxed{a}", "\\boxed ", "\\text{", "$", "\\(", "Answer: ", "answer\n", "Q: "],
    *["the answer is ", "\nQ:", "\nq: a", " ", "\n", " \n", "\t", ". ", "A. ", "*", "*a ", "a* "],
    *["_", "__a", "**a** ", "`", "`a ", " ``a`", "``` ", " ```a\n", "~~~\n", "[", "[a](", "[^1"],
    *["[a](/(", "# ", "> ", "- ", "\n- a", "\n1. a", "-", "1", "1,", "1 may 1990 ", "not oslo "],
    *["Oslo Fjord ", "Aa", "a", "aB1"],
    *['{"answer":', '{"answer": "a"}', "{'a':'", '{"answer":[1 ', "\\boxed{1}, ", "[A]", "<|a"],
    *["<answer>a</answer> ", "Action: a\n", "\nObservation:", "```output", "<search>a</search>"],
    *["User:\n", "$a ", "\\frac{", "A, ", "(A) ", "I pick A. ", "A) x\n", "答案：", "1 + 1 = "],
    *["\n#### 7", "\nProblem: ", "\n2. a", "\nWho ", "final_answer(", "\nfinish([", "% s"],
    *[". Sorry, I meant ", ". Wait, ", "I am 9% sure ", "\nConfidence: ", "I pick A. Wait, no, "],
    *['{"name":"finish",', "a\n\n"],
]
GOLDS = ["oslo city hall", "2 may 1990", "a a b", "aaaaaa"]


def seconds(work, text):
    start = process_time()
    work(text)
    return process_time() - start


def main():
    policy = normeval.load_policy("llm-reward")
    others = ["remove_backticks", "extract_first_line", "extract_choice", "fold_latex"]
    extra = normeval.load_policy({"steps": others})
    works = {
        step.name: stage
        for step, stage in zip(
            policy.extract + extra.steps, policy.extraction.stages + extra.steps, strict=True
        )
    }
    judge = Judge(policy.accept, Measurer(policy.scoring, policy.steps, ()))
    works["accept"] = lambda text: judge.verdict(Row(text.lower(), GOLDS, text, GOLDS))
    for name, work in works.items():
        timings = []
        for unit in UNITS:
            texts = [f"Answer: \\boxed{{<`{unit * (n // len(unit))}x}}" for n in (250_000, 10**6)]
            small, large = (seconds(work, text) for text in texts)
            timings.append((large, large / max(small, 1e-9), unit))
        large, ratio, unit = max(timings)
        print(f"{name:22} x{ratio:4.1f}  ({large:.2f} s on {unit!r})", flush=True)


if __name__ == "__main__":
    main()
