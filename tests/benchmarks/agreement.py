"""llm's agreement with people's verdicts, as the table of docs/reference/verdicts.md."""

from hashlib import sha256

from harness import data_folder

import normeval

SETS = ("diver-qa", "efficientqa", "evouna-nq")


def is_held_out(question):
    """No rule was written from these rows. All answers to one question fall in one half."""
    return sha256(question.encode()).digest()[0] % 2


def agreement(rows):
    [result] = normeval.calibrate(
        [row.prediction for row in rows],
        [row.answers for row in rows],
        questions=[row.question for row in rows],
        labels=[row.fields["correct"] for row in rows],
        policies="llm",
    )
    return result


def main():
    print("| Set | Rows | Accuracy | Kappa | False accepts | False rejects | Held-out accuracy |")
    print("|---|---:|---:|---:|---:|---:|---:|")
    for name in SETS:
        rows = list(normeval.read(data_folder() / f"judged/{name}.jsonl", fields="correct"))
        whole = agreement(rows)
        held_out = agreement([row for row in rows if is_held_out(row.question)])
        print(
            f"| `{name}` | {whole.total:,} | {whole.accuracy:.2f} | {whole.kappa:.3f} "
            f"| {whole.false_accepts} | {whole.false_rejects} | {held_out.accuracy:.2f} |",
            flush=True,
        )


if __name__ == "__main__":
    main()
