"""The CPU time of `calibrate --tune` under `llm`, over that of `score` on the same rows.

python tests/benchmarks/tuning_cost.py
"""

import json
import tempfile
from pathlib import Path

from harness import NORMEVAL, chat_rows, cpu, data_folder, in_turns, show_ratio

TURNS = 3


def measure(what, path, folder):
    common = [path, "-p", "llm", "--jobs", "1"]
    tune = [*NORMEVAL, "calibrate", *common, "--label", "correct", "--tune", folder / "tuned.yaml"]
    tuning, scoring = in_turns(TURNS, cpu(tune), cpu([*NORMEVAL, "score", *common]))
    show_ratio(f"--tune, {what}: time over score", tuning, scoring, at_most=6)
    return tuning


def measure_chats(count, folder):
    rows = (row | {"question": f"{row['question']} x{row['id']}"} for row in chat_rows(count))
    path = folder / "chats.jsonl"
    path.write_text("".join(json.dumps(row) + "\n" for row in rows))
    return measure(f"{count:,} chat answers", path, folder)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        for name in ("diver-qa", "efficientqa", "evouna-nq"):
            measure(name, data_folder() / "judged" / f"{name}.jsonl", Path(scratch))
        few, many = (measure_chats(count, Path(scratch)) for count in (3_600, 36_000))
        show_ratio("--tune: time of ten times the rows", many, few, at_most=11)
