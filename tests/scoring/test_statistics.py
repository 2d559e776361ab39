"""Intervals hold their level, and agree with their p-values."""

from math import comb, sqrt

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from normeval.stats.intervals import Groups, difference_test, holm, mean_interval


def yes_no(right, total):
    return np.array([1.0] * right + [0.0] * (total - right))


def chance(right, total, rate):
    return comb(total, right) * rate**right * (1 - rate) ** (total - right)


@pytest.mark.parametrize(("right", "total"), [(1, 2), (9, 10), (3, 50), (400, 1000)])
def test_yes_no_intervals_end_where_the_binomial_tail_is_two_and_a_half_percent(right, total):
    low, high = mean_interval(yes_no(right, total))
    assert sum(chance(k, total, low / 100) for k in range(right, total + 1)) == pytest.approx(0.025)
    assert sum(chance(k, total, high / 100) for k in range(right + 1)) == pytest.approx(0.025)


def test_all_right_is_not_certainty():
    assert mean_interval(yes_no(20, 20)) == (pytest.approx(100 * 0.025 ** (1 / 20)), 100)
    assert mean_interval(yes_no(0, 1)) == (0, pytest.approx(97.5))


@pytest.mark.parametrize("total", [1, 5, 10, 20, 100])
def test_yes_no_intervals_cover_every_rate(total):
    intervals = [mean_interval(yes_no(right, total)) for right in range(total + 1)]
    for rate in range(1, 100):
        covering = (k for k, (low, high) in enumerate(intervals) if low <= rate <= high)
        assert sum(chance(k, total, rate / 100) for k in covering) >= 0.95


SCORES = {
    "f1": ([0, 0.4, 2 / 3, 1], [0.1, 0.05, 0.1, 0.75]),
    "long answers": ([0, 0.1, 0.2, 0.3, 1], [0.2, 0.4, 0.25, 0.1, 0.05]),
    "means of four samples": ([0, 0.25, 0.5, 0.75, 1], [0.05, 0.02, 0.03, 0.1, 0.8]),
}
DIFFERENCES = {
    "yes/no": ([0, 1, -1], [0.9, 0.08, 0.02]),
    "f1": ([0, 0.2, 0.5, 1, -0.3, -1], [0.7, 0.1, 0.05, 0.07, 0.05, 0.03]),
    "small gains and rare losses": ([0, 0.2, 1 / 3, -1], [0.6, 0.2, 0.15, 0.05]),
}


@pytest.mark.parametrize("sizes", [[10], [40], [10, 30, 100]], ids=str)
@pytest.mark.parametrize(
    ("interval_of", "values", "shares"),
    [(mean_interval, *kind) for kind in SCORES.values()]
    + [(lambda *parts: difference_test(*parts)[0], *kind) for kind in DIFFERENCES.values()],
    ids=[*SCORES, *DIFFERENCES],
)
def test_intervals_hold_their_level(interval_of, values, shares, sizes):
    random, truth = np.random.RandomState(0), 100 * np.dot(values, shares)
    draws = ([random.choice(values, size, p=shares) * 1.0 for size in sizes] for _ in range(200))
    assert sum(low <= truth <= high for low, high in (interval_of(*d) for d in draws)) >= 188


def test_on_large_sets_the_interval_is_the_normal_one():
    values = np.random.RandomState(0).choice([0, 0.4, 2 / 3, 1], 4000)
    margin = 1.96 * values.std() / sqrt(len(values))
    expected = 100 * (values.mean() - margin), 100 * (values.mean() + margin)
    assert mean_interval(values) == pytest.approx(expected, abs=0.03)


@pytest.mark.parametrize(("wins", "losses"), [(6, 1), (20, 10), (0, 5), (400, 460), (3, 3)])
def test_yes_no_differences_get_the_exact_sign_test(wins, losses):
    tail = sum(chance(k, wins + losses, 0.5) for k in range(min(wins, losses) + 1))
    differences = np.array([1.0] * wins + [-1.0] * losses + [0.0] * 100)
    assert difference_test(differences)[1] == pytest.approx(min(1, 2 * tail))


@pytest.mark.parametrize(("wins", "losses", "ties"), [(6, 1, 30), (0, 3, 4), (40, 55, 0)])
def test_the_interval_of_yes_no_differences_is_what_random_weights_give(wins, losses, ties):
    random = np.random.RandomState(0)

    def weighted_means(*counts):
        ups, downs, others = (random.gamma(count, size=200_000) for count in counts)
        return 100 * (ups - downs) / (ups + downs + others)

    low = np.quantile(weighted_means(wins, losses + 1, ties), 0.025)
    high = np.quantile(weighted_means(wins + 1, losses, ties), 0.975)
    interval, _ = difference_test(np.array([1.0] * wins + [-1.0] * losses + [0.0] * ties))
    assert interval == pytest.approx((low, high), abs=0.4)


@pytest.mark.parametrize("rows", [10, 40, 150])
def test_many_small_gains_and_rare_large_losses_are_covered(rows):
    random, values, shares = np.random.RandomState(0), [0.1, -1], [0.93, 0.07]
    intervals = [difference_test(random.choice(values, rows, p=shares))[0] for _ in range(300)]
    truth = 100 * np.dot(values, shares)
    assert sum(low <= truth <= high for low, high in intervals) >= 0.95 * 300


@pytest.mark.parametrize("rate", [0.5, 0.95])
@pytest.mark.parametrize("rows", [10, 40, 150])
def test_one_sample_against_sixteen_of_the_same_system_is_no_finding(rows, rate):
    random = np.random.RandomState(0)
    draws = (
        random.binomial(1, rate, rows) - random.binomial(16, rate, rows) / 16 for _ in range(300)
    )
    assert sum(difference_test(own)[1] < 0.05 for own in draws) <= 0.05 * 300


def test_groups_of_unequal_size_hold_the_level_for_the_mean_over_rows():
    random, covered = np.random.RandomState(0), 0
    for _ in range(300):
        sizes = random.choice([1.0, 2.0, 12.0], 30)
        low, high = mean_interval(Groups(random.binomial(1, 0.7, 30) * 1.0, sizes))
        covered += low <= 70 <= high
    assert covered >= 0.93 * 300


@given(
    st.lists(
        st.lists(st.sampled_from([0, 0, 1, -1, 0.2, 1 / 3]) | st.floats(-1, 1), min_size=1),
        min_size=1,
        max_size=3,
    ),
    st.integers(1, 6),
)
def test_the_interval_agrees_with_p_in_any_order(parts, times):
    parts = [np.array(part * times, float) for part in parts]
    (low, high), p_value = outcome = difference_test(*parts)
    assert (p_value < 0.05) == (low > 0 or high < 0)
    assert low - 1e-6 <= 100 * np.mean([part.mean() for part in parts]) <= high + 1e-6
    assert difference_test(*(part[::-1] for part in parts)) == outcome


def test_holm_steps_down_and_never_reorders():
    assert holm([0.04, 0.01, 0.03, 0.6]) == pytest.approx([0.09, 0.04, 0.09, 0.6])
    assert holm([0.7, 0.6]) == [1, 1]
