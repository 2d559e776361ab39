"""The stable codes by which a verdict says why. A code never changes its meaning."""

REASONS = {
    # Accepted.
    "exact_match": "The prediction equals a gold once both are normalized.",
    "threshold_met": "The rule's metric reaches its threshold.",
    # Rejected.
    "missing": "There is no prediction.",
    "no_answer_found": "Extraction left nothing of the prediction.",
    "declined": "The no-answer probability is above its threshold.",
    "below_threshold": "The rule's metric is under its threshold for every gold.",
}
