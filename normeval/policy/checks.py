"""What a policy's keys must satisfy together, beyond each one's own type."""

from normeval.base.errors import suggest
from normeval.base.yaml_files import YamlDocument
from normeval.policy.columns import TAKEN_COLUMNS
from normeval.policy.file_format import PolicyFile
from normeval.policy.model import Policy, misplaced

_EDITS = ("configure", "before", "after", "insert_before", "insert_after", "without")


def check_keys(file: PolicyFile, document: YamlDocument) -> None:
    if file.extends or file.select:
        if "steps" in file.model_fields_set:
            kind = "extends another" if file.extends else "selects among others"
            problem = f"a policy that {kind} adds steps with before, after or insert_after."
            raise document.error(["steps"], problem)
        return
    for key in _EDITS:
        if getattr(file, key):
            raise document.error(
                [key], "this changes inherited steps. Add `extends`, or use `steps`."
            )
    if not file.model_fields_set & {"steps", "extract", "extract_gold", "metrics"}:
        raise document.error(
            [], "a policy needs `steps` or `extends`. For no steps, write steps: []."
        )


def check_placement(policy: Policy, file: PolicyFile, document: YamlDocument) -> None:
    for step in (step for branch in policy.branches for step in branch.steps):
        if step.only_extracts:
            keys = [key for key in ("steps", *_EDITS) if getattr(file, key)]
            raise document.error(keys if len(keys) == 1 else [], misplaced(step))


def check_columns(policy: Policy, document: YamlDocument) -> None:
    for branch in policy.branches:
        filled = [name for metric in branch.metrics for name in metric.column_names]
        for name in filled:
            if name in TAKEN_COLUMNS:
                problem = f"reports use '{name}' for something else. Give the column another name."
                raise document.error(["metrics"], problem)
            if filled.count(name) > 1:
                raise document.error(["metrics"], f"two metrics fill '{name}'. Keep one of them.")
        _check_column(branch.accept.metric, branch, document, "accept", "metric")
    for name in policy.reference.metrics if policy.reference else ():
        _check_column(name, policy, document, "reference", "metrics")


def _check_column(name: str, policy: Policy, document: YamlDocument, *location: str) -> None:
    columns = [column for column in policy.columns if column != "accepted"]
    if name not in columns:
        problem = f"'{name}' is not a metric of this policy. {suggest(name, columns)}"
        raise document.error(location, f"{problem} Others go under `metrics`.")
