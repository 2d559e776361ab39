"""Records to examples: which fields to take, and how their values are read."""
