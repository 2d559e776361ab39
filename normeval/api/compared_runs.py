"""The two runs that `compare` is given, read from files or lists."""

import os
from collections.abc import Iterator
from pathlib import Path
from typing import Any, NamedTuple

from normeval.api.read import Dataset, Given, read
from normeval.base.errors import InputError
from normeval.base.input_files import InputFile, PathLike
from normeval.readers import ReadOptions, file_names
from normeval.readers.stored_scores import StoredScores, stored_scores


class ComparedRun(NamedTuple):
    """The old or the new run. A per-example file has `stored` scores."""

    name: str
    given: Given
    stored: StoredScores | None = None

    @property
    def dataset(self) -> Dataset | None:
        predictions = self.given.predictions
        return predictions if isinstance(predictions, Dataset) else None

    @property
    def has_other_golds(self) -> bool:
        """Whether it is a per-example file whose own golds are replaced."""
        return bool(self.stored and self.dataset and self.dataset.options.gold is not None)


def runs_in_lists(
    old: object, new: object, answers: object, reading: dict[str, Any]
) -> list[ComparedRun]:
    if unused := reading.keys() - {"samples"}:
        raise InputError(f"{min(unused)} is an option for files, not for lists.")
    golds = list(answers) if isinstance(answers, Iterator) else answers
    return [
        ComparedRun("old", Given(old, golds, **reading)),
        ComparedRun("new", Given(new, golds, **reading)),
    ]


def runs_in_files(old: object, new: object, reading: dict[str, Any]) -> list[ComparedRun]:
    given = [own for own in (old, new) if isinstance(own, str | os.PathLike | Dataset)]
    if len(given) < 2:
        raise InputError("Each run is a path or what read() returned. Lists need answers=.")
    paths = [own.first_path if isinstance(own, Dataset) else own for own in given]
    wanted = reading.pop("datasets", ())
    gold = reading.pop("gold", None)
    if gold == "-" or paths == ["-", "-"]:
        raise InputError("Standard input can stand for one of the runs only. Name the other files.")
    options = ReadOptions(**reading).for_each(2)
    # A pipe gives its bytes once, and a pattern must be expanded, so these are read first.
    given = [
        own
        if isinstance(own, Dataset) or _is_file(own)
        else read(own, gold, datasets=wanted, **vars(its_options))
        for own, its_options in zip(given, options, strict=True)
    ]
    stored = list(map(_stored_scores_in, given, options))
    names = file_names(list(filter(None, paths)))
    if len(set(names)) < 2 or any("{" in name for name in names):
        names = ["old", "new"]
    inputs = []
    for name, data, own, scores in zip(names, given, options, stored, strict=True):
        if not isinstance(data, Dataset):
            arguments = {"gold": gold, **vars(own)}
            if scores and not all(stored):
                # The other options describe the prediction file that stands beside it.
                arguments = {"encoding": own.encoding, "rows": own.rows if scores.is_part else None}
            if scores:
                arguments["samples"] = scores.has_samples
            data = read(data, datasets=wanted, **arguments)
        has_samples = bool(scores and scores.has_samples)
        inputs.append(ComparedRun(name, Given(data, samples=has_samples), scores))
    datasets = [own.given.datasets for own in inputs]
    if set(datasets[0]) != set(datasets[1]):
        old_ones, new_ones = (", ".join(filter(None, own)) or "no data sets" for own in datasets)
        raise InputError(
            f"The old run has {old_ones} and the new one {new_ones}. Compare two studies with the "
            "same data sets, and pick among them with --dataset."
        )
    return inputs


def _is_file(path: PathLike) -> bool:
    return os.fspath(path) != "-" and Path(path).is_file()


def _stored_scores_in(run: PathLike | Dataset, options: ReadOptions) -> StoredScores | None:
    if not isinstance(run, Dataset):
        return stored_scores(InputFile(run, options.encoding), options)
    if run.first_path is None:
        return None
    file = run.input_file(os.fspath(run.first_path), run.options.encoding)
    scores = stored_scores(file, run.options)
    if scores and len({*run.paths} - {run.options.gold}) > 1:
        raise InputError(
            f"{file.label} is a per-example file, and one of several. Compare one file with "
            "another: `normeval score --per-example` writes one for a whole study."
        )
    return scores
