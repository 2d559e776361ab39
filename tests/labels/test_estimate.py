from collections import Counter

import pytest

from normeval.labels.agreement import FALSE_ACCEPT, FALSE_REJECT, TRUE_ACCEPT, TRUE_REJECT
from normeval.stats.estimate import Stratum, estimate_from
from tests.benchmarks.estimate_coverage import SETS, SIZES, judged_rows, simulate


@pytest.mark.parametrize("size", [20, 200])
@pytest.mark.parametrize(
    "counts", [(700, 30, 70, 200), (50, 5, 45, 900), (990, 1, 1, 8), (250, 250, 250, 250)]
)
def test_the_interval_holds_its_level_on_invented_verdicts(counts, size):
    kinds = (TRUE_ACCEPT, FALSE_ACCEPT, FALSE_REJECT, TRUE_REJECT)
    coverage, _, _ = simulate(Counter(dict(zip(kinds, counts, strict=True))), size, draws=1500)
    assert coverage >= 92.5


def test_a_verdict_without_any_label_could_be_anything():
    estimate = estimate_from([Stratum(True, 80, 80, 80), Stratum(False, 20, 0, 0)])
    assert estimate == (80, 80, 100)


@pytest.mark.parametrize("name", SETS)
def test_the_interval_on_real_verdicts(data, name):
    rows = judged_rows(data, name)
    outcomes = {size: simulate(rows, size, draws=2000) for size in SIZES}
    assert min(coverage for coverage, _, _ in outcomes.values()) >= 93
    assert name != "evouna-nq" or outcomes[200][1] <= 0.8
