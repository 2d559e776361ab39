"""Results to tables of typed cells, and to plain data."""
