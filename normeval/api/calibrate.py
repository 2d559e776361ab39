"""Policies' verdicts against labels."""

import os
from collections.abc import Iterable, Sequence
from contextlib import nullcontext
from dataclasses import replace
from pathlib import Path
from typing import Any

from normeval.api.likely_labels import USUAL_COLUMN, labels_not_named, naming_likely_column
from normeval.api.outcomes import Outcome, announced
from normeval.api.read import Column, Dataset, Given, column_name
from normeval.api.runs import Fields, Phrases, Policies, listed_policies, plan_run
from normeval.auditing.fit import FitCollector
from normeval.base.errors import InputError, Notice, PolicyError
from normeval.base.input_files import PathLike
from normeval.base.limits import MAX_POLICY_BYTES
from normeval.base.output_files import output_file
from normeval.base.yaml_files import read_yaml
from normeval.labels.agreement import Agreement
from normeval.labels.calibrator import AgreementCollector, agreement_warnings
from normeval.labels.label_files import OPTIONAL_COLUMNS, join_labels
from normeval.labels.labels import LABELLED_BY, Labels, OwnLabels, label_columns
from normeval.labels.tuning.rows import HalvesCollector
from normeval.labels.tuning.search import Tuning, tune_rule
from normeval.policy.loader import load_policy
from normeval.policy.model import Policy
from normeval.policy.scaffold import check_name, reference_to
from normeval.readers import read_columns
from normeval.report.blocks import Block
from normeval.report.per_example import per_example_writers
from normeval.report.views.calibration import calibration_blocks, calibration_data
from normeval.report.views.tuning import as_tuned, tuned_policy
from normeval.scoring.results.collector import ResultsCollector
from normeval.scoring.results.warnings import result_warnings
from normeval.scoring.run import Collector, Progress, Run


class Calibration(Outcome[Agreement]):
    """The agreement of each system and policy. Index it by policy, or by (system, policy)."""

    def __init__(
        self,
        results: Sequence[Agreement],
        warnings: Sequence[Notice],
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
    predictions: object,
    answers: object = None,
    labels: Column = None,
    policies: Policies = None,
    *,
    labels_file: PathLike | None = None,
    labels_encoding: str | None = None,
    ids: Iterable[object] | None = None,
    questions: Iterable[str | None] | None = None,
    fields: Fields = None,
    no_answer: Phrases = (),
    by: Column = None,
    per_example: PathLike | None = None,
    tune: PathLike | None = None,
    exact_steps: bool = False,
    jobs: int | None = 1,
    progress: Progress | None = None,
) -> Calibration:
    """Compare each policy's verdicts with labels, and estimate how many answers are truly right.

    `labels` is a column or an expression, such as "label=='Correct'", or gives a value for each row
    of lists: true or false, yes or no, 1 or 0. With `labels_file`, it is a column of that file,
    `label` by default, which is joined on `id` and may cover a random sample only. Its encoding is
    `labels_encoding`, or else that of the predictions. `tune` names a
    file for a child policy with a better rule. `exact_steps` forbids sampling in the table of
    steps. The other arguments are those of `evaluate`.
    """
    if labels is None and labels_file is None:
        raise labels_not_named(Given(predictions, answers))
    if labels_file is not None and not isinstance(labels, str | None):
        raise InputError("With labels_file=, labels= is the name of a column in that file.")
    expression = column_name(labels, "labels") or USUAL_COLUMN
    # Labels in the rows themselves are a column like any other.
    columns: dict[str, Column] = dict(fields or {})
    for name in label_columns(expression) if labels_file is None else ():
        columns[name] = name if isinstance(labels, str) else labels
    given = Given(predictions, answers, ids, questions, columns)
    if given.datasets != [None]:
        raise InputError("This takes one data set at a time. Write its name for {dataset}.")
    loaded = list(map(load_policy, listed_policies(policies)))
    if tune is not None:
        _check_tuning(tune, loaded)
    optional = [LABELLED_BY] if labels_file is None else []  # Only what `label` wrote has it.
    with naming_likely_column(expression):
        run = plan_run(
            given,
            loaded,
            no_answer=no_answer,
            by=by,
            jobs=jobs,
            progress=progress,
            optional=optional,
        )
    if labels_file is None and labels_encoding:
        raise InputError("--labels-encoding is that of a file of labels. Add --labels FILE.")
    encoding = labels_encoding
    if encoding is None and isinstance(predictions, Dataset):
        encoding = predictions.options.encoding
    judged, label_warnings = _labels(run, expression, labels_file, encoding)
    if labels_file is not None:
        run = replace(run, inputs=[*run.inputs, labels_file])
    results = ResultsCollector(run)
    agreements = AgreementCollector(run, results, judged, exact=exact_steps or bool(labels_file))
    # The files are opened first, so that a bad path is refused before the work is done.
    with (
        per_example_writers(run, per_example, labels=judged) as writers,
        nullcontext() if tune is None else output_file(tune, run.inputs) as child,
    ):
        collectors: list[Collector[Any, object]] = [results, FitCollector(), agreements, *writers]
        if child and tune is not None:
            halves = HalvesCollector(judged)
            warnings = run.stage(0, 2).collect(*collectors, halves)
            [parent] = run.policies
            tuning = tune_rule(run.stage(1, 2), halves.finish())
            child.write(tuned_policy(tuning, parent, reference_to(parent, Path(tune).parent)))
        else:
            warnings, tuning = run.collect(*collectors), None
    found = agreements.finish()
    warnings += [*result_warnings(results.finish()), *label_warnings]
    warnings += (notice for agreement in found for notice in agreement_warnings(agreement))
    return announced(Calibration(found, warnings, run.by, tuning))


def _check_tuning(path: PathLike, policies: Sequence[Policy]) -> None:
    if len({(policy.name, policy.digest) for policy in policies}) > 1:
        raise InputError("--tune improves one policy. Give --policy once.")
    if Path(path).suffix not in (".yaml", ".yml"):
        raise InputError(f"--tune writes a policy, so give it a name such as {path}.yaml.")
    check_name(Path(path).stem)
    if Path(path).is_file() and not _was_tuned(Path(path)):
        raise InputError(
            f"{path} exists, and is not as --tune wrote it. Choose another name, or remove it."
        )


def _was_tuned(path: Path) -> bool:
    try:
        data = read_yaml(path, MAX_POLICY_BYTES).data
    except PolicyError:
        return False
    if not (isinstance(data, dict) and str(data.get("description")).endswith("tuned on labels.")):
        return False
    # Any further key in a child policy is the user's own work, unless the digest is as tuned.
    if "extends" not in data or data.keys() <= {"extends", "description", "accept"}:
        return True
    return path.read_bytes().endswith(as_tuned(load_policy(path)).encode())


def _labels(
    run: Run, expression: str, file: PathLike | None, encoding: str | None
) -> tuple[Labels, list[Notice]]:
    if file is None:
        return OwnLabels(expression), []
    if len(run.tasks) > 1:
        raise InputError(
            f"The labels in {os.fspath(file)} belong to one system's answers. "
            "Calibrate each system with its own."
        )
    required = ["id", *label_columns(expression)]
    with naming_likely_column(expression):
        columns, place = read_columns(
            file, required, OPTIONAL_COLUMNS, encoding, "--labels-encoding"
        )
    return join_labels(run.tasks[0].source, expression, columns, place, encoding)
