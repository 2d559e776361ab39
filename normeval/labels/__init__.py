"""Drawing rows to label, reading the labels, and measuring verdicts against them."""
