"""Attribution, findings, policy checks and agreement with human verdicts."""
