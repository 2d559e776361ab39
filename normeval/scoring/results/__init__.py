"""What a run's row scores come to: totals, averages, ranks, tests, changes and gates."""
