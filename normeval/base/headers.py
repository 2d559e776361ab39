"""Which row of cells is the header, and what its names are."""

import re
from collections import Counter
from collections.abc import Container, Sequence

# How far down a header is looked for.
HEADER_ROWS = 50
_SUMMARY_WORDS = ("total", "totals", "grand total", "sum", "average", "avg", "mean", "overall")


def fold(name: str) -> str:
    """A name without its styling, or the `.1` that marks a second column of the same name."""
    return re.sub(r"[\s_\-\ufeff\u200b]+|\.\d+$", "", name).casefold()


def header_rank(cells: Sequence[str], known: Container[str]) -> tuple[int, int]:
    """Higher for a likelier header: it has more known names, or else more names."""
    names = {fold(cell[:200]) for cell in cells} - {""}
    matches = sum(name in known for name in names)
    return matches, len(names) if matches else min(sum(bool(cell.strip()) for cell in cells), 2)


def is_unnamed(name: str) -> bool:
    """As pandas' index is when it is saved, or read and saved again."""
    return not name or name.startswith("Unnamed: ")


def column_names(cells: Sequence[str]) -> list[str]:
    """Distinct names, without the nameless columns at the end."""
    names = [cell.strip() for cell in cells]
    while names and not names[-1]:
        names.pop()
    seen: Counter[str] = Counter()
    for position, name in enumerate(names):
        if name and seen[name]:
            names[position] = f"{name}.{seen[name]}"
        seen[name] += 1
    return names


def is_blank(cells: Sequence[str]) -> bool:
    return not "".join(cells).strip()


def is_summary(cells: Sequence[str]) -> bool:
    """As the row of totals under a spreadsheet's table is: a word, gaps and figures."""
    filled = [cell.strip() for cell in cells if cell.strip()]
    if not filled or filled[0].casefold().rstrip(":") not in _SUMMARY_WORDS:
        return False
    has_gaps = len(cells) > max(2, len(filled))
    return has_gaps and all(re.fullmatch(r"[-\d.,%\s]+", cell) for cell in filled[1:])


def repeats_header(cells: list[str], header: list[str]) -> bool:
    """As when files are joined with `cat`."""
    last = len(header) - 1
    return (
        last > 0
        and cells[last].strip() == header[last]
        and [cell.strip("\ufeff ") for cell in cells[: last + 1]] == header
    )
