"""Row scores, totals that add, thresholds, intervals and tests."""
