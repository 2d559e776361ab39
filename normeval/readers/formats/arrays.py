"""Values of NumPy, pandas, Arrow and Polars as Python's own."""

import re
from numbers import Number
from typing import Any


def plain_values(array: Any) -> Any:
    """What an array or tensor holds. A float32 1.1 is 1.1, not 1.100000023841858."""
    method = next(name for name in ("to_pylist", "tolist", "to_list") if hasattr(array, name))
    values = getattr(array, method)()
    kind = str(getattr(array, "dtype", None) or getattr(array, "type", "")).lower()
    if not (short := re.search(r"float(16|32)|^(half)?float\b", kind)):
        return values
    import numpy

    narrow = numpy.float16 if short[1] == "16" or short[2] else numpy.float32

    def shortest(value: object) -> object:
        if isinstance(value, list):
            return list(map(shortest, value))
        return float(str(narrow(value))) if isinstance(value, float) else value

    return shortest(values)


def is_null(value: object) -> bool:
    """None, NaN, or one of pandas' missing values."""
    if isinstance(value, Number):
        return value != value
    return value is None or type(value).__name__ in ("NAType", "NaTType")
