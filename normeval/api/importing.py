"""What a user's function does, and the policy that does the same."""

from collections.abc import Callable, Iterable
from pathlib import Path
from typing import Any

from normeval.api.outcomes import Printable
from normeval.api.read import Dataset, Given, read, sources_of
from normeval.auditing.probing.importing import Imported, import_function
from normeval.base.errors import InputError, PolicyError, excerpt
from normeval.base.input_files import PathLike
from normeval.base.output_files import output_file, refuse_existing
from normeval.base.yaml_files import YAML_SUFFIXES
from normeval.policy.loader import load_policy
from normeval.policy.scaffold import check_name
from normeval.report.blocks import Block
from normeval.report.views.imports import import_blocks, import_data, imported_file
from normeval.report.views.score_data import SCHEMA


class PolicyImport(Printable):
    """If it `agrees`, `policy` is a mapping that `load_policy` takes. Otherwise it is None."""

    def __init__(self, found: Imported, written: Path | None) -> None:
        self.warnings = ()
        self._found, self._written = found, written
        self.agrees = not found.misses
        self.inputs, self.same_as = found.inputs, found.same_as
        self.policy = found.policy if self.agrees else None
        self.differences, self.hazards = tuple(found.differences), tuple(found.hazards)

    def to_dict(self) -> dict[str, Any]:
        return {"schema": SCHEMA, **import_data(self._found)}

    def _blocks(self, wide: bool) -> Iterable[Block]:
        return import_blocks(self._found, self._written)


def import_policy(
    function: str | Callable[..., object],
    *,
    on: PathLike | Dataset | None = None,
    output: PathLike | None = None,
) -> PolicyImport:
    """Probe a function, or `team.py:name`, and find the policy that agrees with it.

    It must also agree on the predictions and golds of `on`. If it does, it is written to `output`,
    which must not exist.
    """
    own = load_policy(function).function
    if not own:
        raise PolicyError(f"{excerpt(function)} is a policy already. Name FILE.py:FUNCTION.")
    if output is not None:
        _check_output(Path(output))
    pairs = [] if on is None else _pairs(on if isinstance(on, Dataset) else read(on))
    found = import_function(own, [text for pair in pairs for text in pair], pairs)
    if output is None or found.misses:
        return PolicyImport(found, None)
    with output_file(output) as file:
        file.write(imported_file(found))
    return PolicyImport(found, Path(output))


def _check_output(path: Path) -> None:
    refuse_existing(path)
    if path.suffix not in YAML_SUFFIXES:
        raise InputError(f"--output writes a policy, so give it a name such as {path.stem}.yaml.")
    check_name(path.stem)


def _pairs(dataset: Dataset) -> list[tuple[str, str]]:
    given = Given(dataset, None, None)
    sources = (source for name in given.datasets for source in sources_of(given, {}, name))
    return [
        (str(prediction), str(gold))
        for source in sources
        for batch in source.batches()
        for prediction, golds in zip(batch.filled_predictions, batch.answers, strict=True)
        for gold in golds or [""]
    ]
