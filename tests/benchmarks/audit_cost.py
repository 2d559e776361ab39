"""What an audit costs, as ratios from one run.

python tests/benchmarks/audit_cost.py
"""

import tempfile
from pathlib import Path

from harness import (
    NORMEVAL,
    data_folder,
    distinct_rows,
    official_loop,
    process_cost,
    show,
    squad_rows,
    write_rows,
)


def dev_set():
    squad = data_folder() / "squad"
    baseline = min(official_loop(squad_rows())[0] for _ in range(5))
    command = [*NORMEVAL, "audit", squad / "v2-bert.json", "--gold", squad / "dev-v2.0.json"]
    for policy, target in (("squad-official", 3), ("open-domain", 6)):
        seconds = process_cost([*command, "-p", policy], 5).seconds
        show(f"Audit of {policy}: time over the official loop", seconds / baseline, at_most=target)


def large_page(folder):
    rows = list(distinct_rows(100_000))
    page = folder / "audit.html"
    path = write_rows(folder / "large.jsonl", rows)
    cost = process_cost([*NORMEVAL, "audit", path, "--jobs", "1", "--html", page], 2)
    baseline = official_loop(rows)[0]
    show("100,000 rows with --html: time over the official loop", cost.seconds / baseline)
    show("100,000 rows with --html: peak memory", cost.megabytes, unit="MB")
    show("100,000 rows with --html: size of the page", page.stat().st_size / 1e6, unit="MB")


if __name__ == "__main__":
    dev_set()
    with tempfile.TemporaryDirectory() as folder:
        large_page(Path(folder))
