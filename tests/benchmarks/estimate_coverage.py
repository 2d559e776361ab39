"""How often the interval of `calibrate` holds the truth, and how wide it is beside labels alone.

Run with NORMEVAL_DATA set. docs/reference/statistics.md sums up its table.
"""

import os
from collections import Counter
from math import sqrt
from pathlib import Path
from statistics import fmean

import numpy as np

import normeval
from normeval.labels.agreement import Counts, Verdicts
from normeval.stats.estimate import Stratum, estimate_from

SETS = ("diver-qa", "efficientqa", "evouna-nq")
SIZES = (50, 200, 1000)
DRAWS = 4000


def judged_rows(data, name):
    """How many rows have each verdict of `llm` and each label."""
    rows = Counter()
    for row in normeval.read(Path(data) / "judged" / f"{name}.jsonl", fields="correct"):
        verdict = normeval.judge(row.prediction, row.answers, "llm", question=row.question)
        rows[Verdicts(verdict.accepted, row.fields["correct"].lower() == "true")] += 1
    return rows


def simulate(rows, size, draws=DRAWS):
    """The coverage in percent, and the width and the error as shares of those of labels alone."""
    truth = Counts(rows).estimate.value
    kinds, random = list(rows), np.random.default_rng(0)
    ours, alone = [], []
    for counts in random.multivariate_hypergeometric(list(rows.values()), size, draws).tolist():
        drawn = Counter(dict(zip(kinds, counts, strict=True)))
        right = sum(count for kind, count in drawn.items() if kind.correct)
        for kind, count in (rows - drawn).items():
            drawn[Verdicts(kind.accepted, None)] += count
        ours.append(Counts(drawn).estimate)
        alone.append(estimate_from([Stratum(True, rows.total(), size, right)]))
    widths = [fmean(own.high - own.low for own in each) for each in (ours, alone)]
    errors = [sqrt(fmean((own.value - truth) ** 2 for own in each)) for each in (ours, alone)]
    coverage = 100 * fmean(own.low <= truth <= own.high for own in ours)
    return coverage, widths[0] / widths[1], errors[0] / errors[1]


if __name__ == "__main__":
    print("| Set | Labels | Coverage | Width | Error |\n|---|---:|---:|---:|---:|")
    for name in SETS:
        rows = judged_rows(os.environ["NORMEVAL_DATA"], name)
        for size in SIZES:
            coverage, width, error = simulate(rows, size)
            print(f"| {name} | {size:,} | {coverage:.1f}% | {width:.2f} | {error:.2f} |")
