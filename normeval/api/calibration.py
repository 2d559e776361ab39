"""Policies' verdicts against labels."""

import os
from collections.abc import Iterable, Sequence
from contextlib import ExitStack
from pathlib import Path
from typing import Any

from normeval.api.arguments import (
    Column,
    Fields,
    Phrases,
    Policies,
    given_columns,
    load_policies,
    phrases,
    policy_paths,
)
from normeval.api.outcomes import Outcome
from normeval.api.reading import Dataset, column_name, input_paths, sources_of
from normeval.api.runs import Progress, part_of_progress
from normeval.base.errors import InputError
from normeval.base.input_files import PathLike
from normeval.base.output_files import output_file
from normeval.labels.agreement import Agreement
from normeval.labels.calibrator import Calibrator, agreement_warnings
from normeval.labels.label_files import TEXT_COLUMNS, join_labels
from normeval.labels.labels import Labels, OwnLabels, label_columns
from normeval.labels.tuning import Tuning, tune_rule
from normeval.policy.scaffold import check_name, reference_to
from normeval.readers import read_columns
from normeval.report.blocks import Block
from normeval.report.calibration import calibration_blocks, calibration_data
from normeval.report.per_example import PerExampleWriter
from normeval.report.tuning import tuned_policy
from normeval.scoring.batch import Source
from normeval.scoring.evaluator import Evaluator


class Calibration(Outcome[Agreement]):
    """The agreement of each system and policy. Index it by policy, or by (system, policy)."""

    def __init__(
        self,
        results: Sequence[Agreement],
        warnings: Sequence[str],
        by: str | None = None,
        tuning: Tuning | None = None,
    ) -> None:
        super().__init__(results, warnings)
        self._by = by
        # What the search for a better rule found, if one was asked for.
        self.tuning = tuning

    def to_dict(self) -> dict[str, Any]:
        return calibration_data(self.results, self.warnings, self._by, self.tuning)

    def _blocks(self, wide: bool) -> Iterable[Block]:
        return calibration_blocks(self.results, self._by, self.tuning)


def calibrate(
    predictions: Any,
    answers: Any = None,
    labels: Column = None,
    policies: Policies = None,
    *,
    labels_file: PathLike | None = None,
    ids: Iterable[Any] | None = None,
    questions: Iterable[str | None] | None = None,
    fields: Fields = None,
    no_answer: Phrases = (),
    by: Column = None,
    per_example: PathLike | None = None,
    tune: PathLike | None = None,
    exact_steps: bool = False,
    jobs: int | None = 1,
    progress: Progress = None,
) -> Calibration:
    """Compare each policy's verdicts with labels, and estimate how many answers are truly right.

    `labels` is a column or an expression, such as "label=='Correct'", or gives a value for each row
    of lists: true or false, yes or no, 1 or 0. With `labels_file`, it is a column of that file,
    `label` by default, which is joined on `id` and may cover a random sample only. `tune` names a
    file for a child policy with a better rule. `exact_steps` forbids sampling in the table of
    steps. The other arguments are those of `evaluate`.
    """
    expression = _expression(labels, labels_file)
    evaluator = Evaluator(
        load_policies(policies), no_answer=phrases(no_answer), by=column_name(by, "by")
    )
    if tune is not None:
        _check_tuning(tune, evaluator)
    columns: dict[str, Column] = {name: name for name in evaluator.fields}
    columns |= given_columns(by, questions, fields)
    if labels_file is None:
        own = isinstance(labels, str)
        columns |= {name: name if own else labels for name in label_columns(expression)}
    sources = sources_of(predictions, answers, ids, columns)
    judged, cautions = _labels(sources, expression, labels_file, predictions)
    inputs = [*input_paths(predictions), *policy_paths(*evaluator.policies)]
    inputs += [] if labels_file is None else [labels_file]
    size = 0 if exact_steps or labels_file else max(own.size_in_bytes for own in sources)
    calibrator = Calibrator(evaluator, judged, thinned_bytes=size)
    with ExitStack() as stack:
        # The files are opened first, so that a bad path is refused before the work is done.
        rows, child = (
            None if path is None else stack.enter_context(output_file(path, inputs))
            for path in (per_example, tune)
        )
        observer = calibrator.observer
        if rows and per_example is not None:
            writer = PerExampleWriter(rows, per_example, [evaluator], labels=judged.of)
            observer += writer.observer(evaluator)
        stages = [part_of_progress(progress, n, 2 if child else 1) for n in (0, 1)]
        results, warnings = evaluator.run(sources, jobs, observer, stages[0])
        found = None
        if child and tune is not None:
            [parent] = evaluator.policies
            found = tune_rule(parent, evaluator.no_answer, sources, judged, jobs, stages[1])
            child.write(tuned_policy(found, parent, reference_to(parent, Path(tune).parent)))
    agreements = list(map(calibrator.agreement, results))
    cautions += (text for agreement in agreements for text in agreement_warnings(agreement))
    return Calibration(agreements, [*dict.fromkeys(warnings + cautions)], evaluator.by, found)


def _expression(labels: Column, file: PathLike | None) -> str:
    expression = column_name(labels, "labels")
    if file is None and expression is None:
        raise InputError(
            "Say where the labels are: --label COLUMN, or --labels FILE. In Python, pass labels=: "
            "the name of their column, or a value for each row."
        )
    if file is not None and not isinstance(labels, str | None):
        raise InputError("With labels_file=, labels= is the name of a column in that file.")
    return expression or "label"


def _check_tuning(path: PathLike, evaluator: Evaluator) -> None:
    if len(evaluator.policies) > 1:
        raise InputError("--tune improves one policy. Give --policy once.")
    if Path(path).suffix not in (".yaml", ".yml"):
        raise InputError(f"--tune writes a policy, so give it a name such as {path}.yaml.")
    check_name(Path(path).stem)


def _labels(
    sources: Sequence[Source], expression: str, file: PathLike | None, predictions: Any
) -> tuple[Labels, list[str]]:
    if file is None:
        return OwnLabels(expression), []
    if len(sources) > 1:
        raise InputError(
            f"The labels in {os.fspath(file)} belong to one system's answers. "
            "Calibrate each system with its own."
        )
    encoding = predictions._options.encoding if isinstance(predictions, Dataset) else None
    required = ["id", *label_columns(expression)]
    columns, place = read_columns(file, required, TEXT_COLUMNS, encoding)
    return join_labels(sources[0], expression, columns, place)
