"""Where the shipped policies are."""

from functools import cache
from pathlib import Path

DEFAULT_POLICY = "squad-official"
DEFAULT_BASELINE = "raw"


@cache
def shipped_policies() -> dict[str, Path]:
    """Each shipped policy's file by name, the benchmarks last."""
    package = Path(__file__).parent.parent
    # A wheel carries the folder inside the package; a checkout keeps it beside the package.
    folder = (
        package / "policies" if (package / "policies").is_dir() else package.parent / "policies"
    )
    files = sorted(folder.rglob("*.yaml"), key=lambda path: (len(path.parts), path.stem))
    return {path.stem: path for path in files}
