"""llm's agreement with people's verdicts, as the table of docs/reference/verdicts.md."""

from hashlib import sha256

from harness import data_folder

import normeval

SETS = ("diver-qa", "efficientqa", "evouna-nq")
PARTS = {"Tuning half": {0}, "Held-out half": {1}, "All": {0, 1}}


def half(question):
    """All answers to one question fall in one half."""
    return sha256(question.encode()).digest()[0] % 2


def main():
    print("| Set | Questions | Rows | Accuracy | Kappa | False accepts | False rejects |")
    print("|---|---|---|---|---|---|---|")
    for name in SETS:
        examples = list(normeval.read(data_folder() / f"judged/{name}.jsonl", fields="correct"))
        for part, halves in PARTS.items():
            rows = [row for row in examples if half(row.question) in halves]
            [result] = normeval.calibrate(
                [row.prediction for row in rows],
                [row.answers for row in rows],
                questions=[row.question for row in rows],
                labels=[row.fields["correct"] for row in rows],
                policies="llm",
            )
            print(
                f"| `{name}` | {part} | {result.total:,} | {result.accuracy:.2f} "
                f"| {result.kappa:.3f} | {result.false_accepts} | {result.false_rejects} |",
                flush=True,
            )


if __name__ == "__main__":
    main()
