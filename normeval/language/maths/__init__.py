"""The answer to a maths problem, taken apart into lists, intervals, relations and expressions."""
