"""What each step was worth, what is doubtful about a score, and checks of a policy."""
