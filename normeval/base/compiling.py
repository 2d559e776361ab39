"""Patterns are kept as text and compiled on first use, so that importing a module costs little."""

import re
from functools import cache
from typing import TYPE_CHECKING, AnyStr


def compiled(pattern: AnyStr) -> re.Pattern[AnyStr]:
    return re.compile(pattern)


if not TYPE_CHECKING:  # The cache's type would forget that bytes give a pattern of bytes.
    compiled = cache(compiled)
