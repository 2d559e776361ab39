"""The finding rules: doubtful credit, damaged golds, and misses that a step would cure."""
