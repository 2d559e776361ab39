"""What `audit` and `identify` cost on short answers, as ratios from one run.

python tests/benchmarks/audit_cost.py
"""

import json
import tempfile
from pathlib import Path

from harness import (
    NORMEVAL,
    cpu,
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

import normeval


def dev_set():
    squad = data_folder() / "squad"
    command = [*NORMEVAL, "audit", squad / "v2-bert.json", "--gold", squad / "dev-v2.0.json"]
    for policy, target in (("squad-official", 3), ("open-domain", 6)):
        timings = in_turns(5, [*command, "-p", policy], official(squad_rows()))
        show_ratio(f"Audit of {policy}: time over the official loop", *timings, at_most=target)


def identify(folder):
    small = data_folder() / "nq" / "NQ_DPR.jsonl"
    records = [json.loads(line) for line in small.read_bytes().splitlines()]
    # Ten copies, each with its own last letter on every text, so that they share none.
    copies = (
        (own["prediction"] + letter, [gold + letter for gold in own["answer"]])
        for letter in "bcfhjkpqvz"
        for own in records
    )
    large = write_rows(folder / "tenfold.jsonl", copies)
    at_first = identify_over_score(small, "3,610 rows")
    tenfold = identify_over_score(large, "36,100 rows")
    show_ratio("identify: CPU time on ten times the rows", tenfold, at_first, at_most=10)


def identify_over_score(path, size):
    """Shows the ratios, and gives the CPU times of a search for SQuAD's figures."""
    [squad] = normeval.evaluate(normeval.read(path))
    figures = [f"--reported=em={squad.exact_match:.2f}", f"--reported=f1={squad.f1:.2f}"]
    command = [*NORMEVAL, "identify", path, "--jobs=1"]
    works = [*NORMEVAL, "score", path, "--jobs=1"], [*command, *figures], command
    score, search, spread = in_turns(3, *map(cpu, works))
    show_ratio(f"identify on {size}, on one core: CPU time over score", search, score, at_most=12)
    show_ratio("The same without a figure", spread, score, at_most=12)
    return search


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
    with tempfile.TemporaryDirectory() as folder:
        identify(Path(folder))
        large_page(Path(folder))
