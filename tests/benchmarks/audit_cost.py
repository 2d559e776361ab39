"""What `audit` and `identify` cost on short answers, as ratios from one run.

python tests/benchmarks/audit_cost.py
"""

import tempfile
from pathlib import Path

from harness import (
    NORMEVAL,
    data_folder,
    distinct_rows,
    in_turns,
    official,
    official_loop,
    process_cost,
    show,
    show_ratio,
    squad_rows,
    write_rows,
)


def dev_set():
    squad = data_folder() / "squad"
    command = [*NORMEVAL, "audit", squad / "v2-bert.json", "--gold", squad / "dev-v2.0.json"]
    for policy, target in (("squad-official", 3), ("open-domain", 6)):
        timings = in_turns(5, [*command, "-p", policy], official(squad_rows()))
        show_ratio(f"Audit of {policy}: time over the official loop", *timings, at_most=target)


def identify():
    path = data_folder() / "nq" / "NQ_DPR.jsonl"
    figures = ["--reported", "em=40.91", "--reported", "f1=47.78"]
    command = [*NORMEVAL, "identify", path, *figures]
    default, one, score = in_turns(5, command, [*command, "--jobs=1"], [*NORMEVAL, "score", path])
    show_ratio("identify on NQ: time over score", default, score, at_most=30)
    show_ratio("identify on NQ, on one core: time over score", one, score)


def large_page(folder):
    rows = list(distinct_rows(100_000))
    page = folder / "audit.html"
    path = write_rows(folder / "large.jsonl", rows)
    cost = process_cost([*NORMEVAL, "audit", path, "--jobs", "1", "--html", page])
    baseline = official_loop(rows)[0]
    show("100,000 rows with --html: time over the official loop", cost.seconds / baseline)
    show("100,000 rows with --html: peak memory", cost.megabytes, unit="MB")
    show("100,000 rows with --html: size of the page", page.stat().st_size / 1e6, unit="MB")


if __name__ == "__main__":
    dev_set()
    identify()
    with tempfile.TemporaryDirectory() as folder:
        large_page(Path(folder))
