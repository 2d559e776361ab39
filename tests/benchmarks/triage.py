"""The share of rows that `normeval label` sends, and how often the rules are right on the rest.

NORMEVAL_DATA=FOLDER python tests/benchmarks/triage.py
"""

import os
from pathlib import Path

import normeval
from normeval.api.read import Given
from normeval.api.runs import plan_run
from normeval.labels.triage import Triage

if __name__ == "__main__":
    print("| Set | Rows | Sent | Rules right on the rest |\n|---|---:|---:|---:|")
    for path in sorted(Path(os.environ["NORMEVAL_DATA"], "judged").glob("*.jsonl")):
        run = plan_run(Given(normeval.read(path, fields="correct")), "llm")
        triage = Triage(run, send_all=False, only=None)
        run.collect(triage)
        rows = triage.finish()
        settled = [row for row in rows if not row.needs_judge]
        right = sum(
            row.verdict.accepted == (row.example.fields["correct"].lower() == "true")
            for row in settled
        )
        sent = 1 - len(settled) / len(rows)
        print(f"| {path.stem} | {len(rows):,} | {sent:.1%} | {right / len(settled):.1%} |")
