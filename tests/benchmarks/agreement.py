"""llm's agreement with EVOUNA's annotators: the half it was tuned on, the other, and the whole."""

from harness import data_folder

import normeval

PARTS = {"even questions (tuning)": {0}, "odd questions (held out)": {1}, "all": {0, 1}}


def main():
    examples = list(normeval.read(data_folder() / "judged/evouna-nq.jsonl", fields="correct"))
    for name, parities in PARTS.items():
        rows = [row for row in examples if int(row.id.partition("-")[0]) % 2 in parities]
        [result] = normeval.calibrate(
            [row.prediction for row in rows],
            [row.answers for row in rows],
            labels=[row.fields["correct"] for row in rows],
            policies="llm",
        )
        print(
            f"{name:25} {result.total:6,} rows, accuracy {result.accuracy:.2f}, "
            f"kappa {result.kappa:.3f}, false accepts {result.false_accepts} "
            f"({result.false_accepts / result.total:.2%}), false rejects {result.false_rejects}"
        )


if __name__ == "__main__":
    main()
