"""Where the shipped policies are."""

from functools import cache
from pathlib import Path

DEFAULT_POLICY = "squad-official"
DEFAULT_BASELINE = "raw"
DEFAULT_LENIENT = "llm"


@cache
def shipped_policies() -> dict[str, Path]:
    """Each shipped policy's file by name, the benchmarks last."""
    files = sorted(_folder().rglob("*.yaml"), key=lambda path: (len(path.parts), path.stem))
    return {path.stem: path for path in files}


def benchmark_policies() -> list[str]:
    """The names of those that reproduce a benchmark's or a harness's own scorer."""
    return [name for name, path in shipped_policies().items() if path.parent.name == "benchmarks"]


def purposes() -> dict[str, list[str]]:
    """The shipped names by what they are for. One that ends in * stands for a family."""
    lines = (_folder() / "purposes.txt").read_text("utf-8").splitlines()
    groups = (line.split(": ") for line in lines if not line.startswith("#"))
    return {purpose: names.split() for purpose, names in groups}


def _folder() -> Path:
    package = Path(__file__).parent.parent
    # A wheel carries the folder inside the package; a checkout keeps it beside the package.
    return package / "policies" if (package / "policies").is_dir() else package.parent / "policies"
