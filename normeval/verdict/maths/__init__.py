"""Whether two maths answers have the same value."""
