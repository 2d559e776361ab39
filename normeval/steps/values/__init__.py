"""Steps for numbers, amounts, units, dates and times."""
