"""Where the shipped policies are."""

from functools import cache
from pathlib import Path

DEFAULT_POLICY = "squad-official"
DEFAULT_BASELINE = "raw"
DEFAULT_LENIENT = "llm"
# Shipped since the first release, so that no user's policy ever had them. The list never grows: a
# user's file must keep loading when a later release ships its name.
RESERVED_NAMES = frozenset(
    """
    biomedical code coqa dpr-has-answer drop helm hotpotqa inspect jsquad korquad llm
    lm-eval-nq-open lm-eval-triviaqa mlqa-ar mlqa-de mlqa-en mlqa-es mlqa-hi mlqa-vi mlqa-zh
    multilingual nq-open open-domain raw squad-alnum squad-cased squad-nfkc squad-numeric
    squad-numeric-eu squad-official squad-spaced squad-v1 squad-wordchars triviaqa
    """.split()  # noqa: SIM905
)


@cache
def shipped_policies() -> dict[str, Path]:
    """Each shipped policy's file by name, the benchmarks last."""
    files = sorted(_folder().rglob("*.yaml"), key=lambda path: (len(path.parts), path.stem))
    return {path.stem: path for path in files}


def purposes() -> dict[str, list[str]]:
    """The shipped names by what they are for. One that ends in * stands for a family."""
    lines = (_folder() / "purposes.txt").read_text("utf-8").splitlines()
    groups = (line.split(": ") for line in lines if not line.startswith("#"))
    return {purpose: names.split() for purpose, names in groups}


def _folder() -> Path:
    package = Path(__file__).parent.parent
    # A wheel carries the folder inside the package; a checkout keeps it beside the package.
    return package / "policies" if (package / "policies").is_dir() else package.parent / "policies"
