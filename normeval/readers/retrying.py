"""A command that works, for files that were not understood."""

import os
import shlex
from collections import deque
from collections.abc import Callable, Sequence
from dataclasses import fields, replace

from normeval.base.errors import InputError
from normeval.base.input_files import PathLike
from normeval.readers.formats.advice import NotUnderstoodError
from normeval.readers.options import ReadOptions, as_tuple
from normeval.scoring.batch import Source

_MOST_TRIALS = 12
_GUESSES_AT_A_TURN = 3


def working_options(
    error: NotUnderstoodError, options: ReadOptions, read: Callable[[ReadOptions], list[Source]]
) -> ReadOptions | None:
    """The first of the error's guesses, and of theirs, with which every row can be read."""
    waiting = _trials(error, options)
    for _ in range(_MOST_TRIALS):
        if not waiting:
            break
        trial = waiting.pop(0)
        try:
            for source in read(trial):
                deque(source.batches(), maxlen=0)
        except NotUnderstoodError as further:
            waiting[:0] = _trials(further, trial)
        except InputError:
            continue
        else:
            return trial
    return None


def command(
    paths: Sequence[PathLike], gold: PathLike | None, names: Sequence[str], options: ReadOptions
) -> str:
    flags = {flag.name: getattr(options, flag.name) for flag in fields(options) if flag.metadata}
    words = ["normeval", "score", *(os.fspath(path) for path in paths)]
    for flag, values in {"gold": gold and os.fspath(gold), "name": names, **flags}.items():
        for value in as_tuple(values):
            words += [f"--{flag.replace('_', '-')}", value]
    return shlex.join(words + ["--samples"] * options.samples)


def _trials(error: NotUnderstoodError, options: ReadOptions) -> list[ReadOptions]:
    return [replace(options, **guess) for guess in error.guesses[:_GUESSES_AT_A_TURN]]
