"""The policy model, and the YAML files, catalogue and signatures around it."""
