"""Which scorer gives a reported figure."""
