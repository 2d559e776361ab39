"""What every other package builds on: errors, limits, the registry, YAML and files."""
