"""Patterns are kept as text and compiled on first use, so that importing a module costs little."""

import re
from functools import cache


@cache
def compiled(pattern: str) -> re.Pattern[str]:
    return re.compile(pattern)
