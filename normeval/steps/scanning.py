"""Matches of a pattern, sought only where one can start.

`re` skips ahead quickly only if a pattern opens with plain characters. One that opens with an
anchor or a look-behind is tried at every position, which costs ten times as much.
"""

import re
from collections.abc import Iterator

from normeval.steps.compiling import compiled


def matches_from(starts: str, pattern: str, text: str) -> Iterator[re.Match[str]]:
    """`re.finditer`, for a pattern whose matches all open with one of the characters `starts`."""
    if present := [start for start in starts if start in text]:
        find, match = compiled("|".join(map(re.escape, present))).search, compiled(pattern).match
        position = 0
        while start := find(text, position):
            if found := match(text, start.start()):
                yield found
            position = (found or start).end()


def remove_at_line_starts(pattern: str, text: str) -> tuple[str, int]:
    """`re.subn` of `(?m)^pattern` with nothing, for a pattern that stays within its line."""
    result, count = compiled(f"(?m)\n{pattern}").subn("\n", f"\n{text}")
    return result[1:], count
