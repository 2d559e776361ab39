"""Systems' names for a table, without what all of them share."""

import re
from collections.abc import Iterable, Sequence

# Words, and what separates them, by turns. The point in 3.1 separates nothing.
_SEPARATOR = re.compile(r"((?:[-_/: ]|(?<!\d)\.|\.(?!\d))+)")


def short_names(systems: Iterable[str]) -> dict[str, str]:
    """NQ_DPR and NQ_FiD become DPR and FiD. Each keeps a letter, so gpt-4 and gpt-5 stay."""
    names = list(dict.fromkeys(systems))
    if len(names) < 2:
        return {}
    pieces = _without_shared_start([_SEPARATOR.split(name) for name in names])
    backwards = _without_shared_start([own[::-1] for own in pieces])
    return {name: "".join(reversed(own)) for name, own in zip(names, backwards, strict=True)}


def _without_shared_start(names: Sequence[list[str]]) -> Sequence[list[str]]:
    while len({tuple(pieces[:2]) for pieces in names}) == 1:
        rests = [pieces[2:] for pieces in names]
        if not all(any(map(str.isalpha, "".join(rest))) for rest in rests):
            break
        names = rests
    return names
