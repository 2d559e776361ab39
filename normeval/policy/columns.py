"""Names that a metric's column cannot have."""

# Keys of reports and per-example files, beside which the columns stand.
TAKEN_COLUMNS = frozenset(
    """
    accepted answers attribution baseline best_thresholds broken by ci dataset deciding_gold delta
    extracted_prediction extraction findings fixed gold_fingerprint groups id missing
    normalized_answers normalized_prediction notes official_metrics policy prediction question rank
    reason reasons sample samples selected signature step steps system total
    """.split()  # noqa: SIM905
)
