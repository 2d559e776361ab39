"""From a file's step lists, and its edits to inherited steps, to the steps that run."""

from collections.abc import Iterable, Mapping
from typing import Any

from normeval.errors import PolicyError, excerpt, suggest
from normeval.limits import MAX_STEPS
from normeval.policy.file_format import PolicyFile
from normeval.policy.model import Policy
from normeval.policy.validation import validate
from normeval.steps.base import Step
from normeval.steps.registry import find_step
from normeval.yaml_document import Document, Location


class StepResolver:
    """Builds one file's steps on top of its parent's, keeping their ids unique."""

    def __init__(self, file: PolicyFile, document: Document, parent: Policy) -> None:
        self._file = file
        self._document = document
        self._parent = parent
        inherited = [step.id for step in parent.extract + parent.steps]
        self._check_ids(inherited)
        self._ids = set(inherited) - set(file.without)

    def extract(self) -> tuple[Step, ...]:
        return (*self._edit(self._parent.extract), *self._build(self._file.extract, ["extract"]))

    def steps(self) -> tuple[Step, ...]:
        return (
            *self._build(self._file.before, ["before"]),
            *self._edit(self._parent.steps),
            *self._build(self._file.steps, ["steps"]),
            *self._build(self._file.after, ["after"]),
        )

    def _check_ids(self, inherited: list[str]) -> None:
        file = self._file
        named: list[tuple[Location, str]] = [
            *((("without", position), id) for position, id in enumerate(file.without)),
            *((["configure", id], id) for id in file.configure),
            *((["insert_after", id], id) for id in file.insert_after),
        ]
        for location, id in named:
            if id not in inherited:
                problem = f"'{self._parent.name}' has no step '{id}'. {suggest(id, inherited)}"
                raise self._document.error(location, problem)
        for id, options in file.configure.items():
            if id in file.without:
                raise self._document.error(
                    ["configure", id], "`without` drops this step. Keep one."
                )
            if "id" in options:
                raise self._document.error(["configure", id, "id"], "an id cannot be changed.")

    def _edit(self, inherited: Iterable[Step]) -> Iterable[Step]:
        for step in inherited:
            if step.id in self._file.configure:
                options = _configured(step, self._file.configure[step.id])
                yield validate(type(step), options, self._document, ["configure", step.id])
            elif step.id not in self._file.without:
                yield step
            inserted = self._file.insert_after.get(step.id, [])
            yield from self._build(inserted, ["insert_after", step.id])

    def _build(self, entries: list[Any], location: Location) -> Iterable[Step]:
        for position, entry in enumerate(entries):
            where = [*location, position]
            step = self._parse(entry, where)
            if step.id in self._ids:
                cure = f"Give this one its own, as in {step.name}: {{id: {step.id}_2}}."
                raise self._document.error(where, f"another step has the id '{step.id}'. {cure}")
            self._ids.add(step.id)
            if len(self._ids) > MAX_STEPS:
                raise self._document.error(where, f"past the limit of {MAX_STEPS} steps a policy.")
            yield step

    def _parse(self, entry: Any, where: Location) -> Step:
        if isinstance(entry, str):
            entry = {entry: None}
        if not (isinstance(entry, Mapping) and len(entry) == 1):
            problem = (
                f"a step is a name or `name: {{options}}`, but found {excerpt(entry)}. "
                "Indent options under the step's name."
            )
            raise self._document.error(where, problem)
        [(name, options)] = entry.items()
        try:
            step_type = find_step(str(name))
        except PolicyError as error:
            raise self._document.error(where, str(error)) from None
        return validate(
            step_type, {} if options is None else options, self._document, [*where, name]
        )


def _configured(step: Step, changes: dict[str, Any]) -> dict[str, Any]:
    """A table is changed key by key, so that adding an entry cannot silently drop the others."""
    options = {"id": step.id, **step.options()}
    for key, value in changes.items():
        are_tables = isinstance(value, dict) and isinstance(options.get(key), dict)
        options[key] = options[key] | value if are_tables else value
    return options
