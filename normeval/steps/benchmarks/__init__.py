"""Steps that reproduce one benchmark's scorer, faults included."""
