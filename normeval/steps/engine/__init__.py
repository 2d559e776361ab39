"""Running steps: the pipeline, the chain that extracts, and their fast paths."""
