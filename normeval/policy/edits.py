"""From a file's lists of steps and metrics, and its edits to inherited ones, to those that run."""

import re
from collections.abc import Callable, Iterator, Mapping
from itertools import chain
from typing import Any, TypeVar

from normeval.base.components import Component
from normeval.base.errors import PolicyError, excerpt, suggest
from normeval.base.limits import MAX_STEPS
from normeval.base.registry import Registry
from normeval.base.yaml_files import Location, YamlDocument
from normeval.metrics.registry import METRICS
from normeval.policy.catalogue import shipped_policies
from normeval.policy.file_format import INCLUDE, PolicyFile
from normeval.policy.model import STEP_SECTIONS, Policy
from normeval.policy.validation import validate
from normeval.steps.base import Step
from normeval.steps.registry import STEPS

C = TypeVar("C", bound=Component)
# Loads the policy that is named at a place in the file.
_LoadLinked = Callable[[str, Location], Policy]


class Editor:
    """Builds one file's steps and metrics on top of its parent's, keeping their ids unique."""

    def __init__(
        self, file: PolicyFile, document: YamlDocument, load: _LoadLinked, parent: Policy
    ) -> None:
        self._file = file
        self._document = document
        self._load = load
        self._parent = parent = _making_room(parent, file)
        inherited = [component.id for component in parent.components]
        self._check_ids(inherited)
        self._ids = set(inherited) - set(file.without)

    def sections(self) -> dict[str, tuple[Component, ...]]:
        return {
            "extract": self._section("extract"),
            "extract_gold": self._section("extract_gold"),
            "steps": (
                *self._build("steps", self._file.before, ["before"]),
                *self._section("steps"),
                *self._build("steps", self._file.after, ["after"]),
            ),
            "metrics": self._section("metrics"),
        }

    def _section(self, section: str) -> tuple[Component, ...]:
        own = getattr(self._file, section)
        return (*self._edited(section), *self._build(section, own, [section]))

    def _check_ids(self, inherited: list[str]) -> None:
        file = self._file
        named: list[tuple[Location, str]] = [
            *((("without", position), id) for position, id in enumerate(file.without)),
            *((["configure", id], id) for id in file.configure),
            *((["insert_before", id], id) for id in file.insert_before),
            *((["insert_after", id], id) for id in file.insert_after),
        ]
        for location, id in named:
            if id not in inherited:
                listed_by = f"normeval policy show {file.extends}" if file.extends else ""
                hint = suggest(id, inherited, listed_by)
                problem = f"'{self._parent.name}' has no step '{id}'. {hint}"
                raise self._document.error(location, problem)
        for id, options in file.configure.items():
            if id in file.without:
                raise self._document.error(
                    ["configure", id], "`without` drops this step. Keep one."
                )
            if "id" in options:
                raise self._document.error(["configure", id, "id"], "an id cannot be changed.")

    def _edited(self, section: str) -> Iterator[Component]:
        file = self._file
        for item in getattr(self._parent, section):
            id = item.id
            yield from self._build(section, file.insert_before.get(id, []), ["insert_before", id])
            if id in file.configure:
                options = _configured(item, file.configure[id])
                yield validate(type(item), options, self._document, ["configure", id])
            elif id not in file.without:
                yield item
            yield from self._build(section, file.insert_after.get(id, []), ["insert_after", id])

    def _build(self, section: str, entries: list[Any], location: Location) -> Iterator[Component]:
        registry: Registry[Any] = METRICS if section == "metrics" else STEPS
        for position, entry in enumerate(entries):
            where = [*location, position]
            if isinstance(entry, Mapping) and list(entry) == [INCLUDE]:
                items = self._included(section, entry[INCLUDE], [*where, INCLUDE])
            else:
                items = iter([self._parse(registry, entry, where)])
            for item in items:
                self._take_id(item, registry.noun, where)
                yield item

    def _take_id(self, item: Component, noun: str, where: Location) -> None:
        if item.id in self._ids:
            cure = f"Give this one its own, as in {item.name}: {{id: {item.id}_2}}."
            raise self._document.error(where, f"another {noun} has the id '{item.id}'. {cure}")
        self._ids.add(item.id)
        if len(self._ids) > MAX_STEPS:
            raise self._document.error(where, f"past the limit of {MAX_STEPS} steps a policy.")

    def _included(self, section: str, reference: object, where: Location) -> Iterator[Component]:
        """The same section of another policy. A step whose id is taken gets a longer one."""
        if not isinstance(reference, str):
            problem = f"expected a policy's name or path, but found {excerpt(reference)}."
            raise self._document.error(where, problem)
        policy = self._load(reference, where)
        if not (items := getattr(policy, section)):
            problem = f"'{policy.name}' has nothing under `{section}`, which is what goes here."
            raise self._document.error(where, problem)
        self._document.files.extend(policy.files)
        prefix = re.sub(r"[^\w.-]", "_", policy.name)
        for item in items:
            # A metric's id names its column, and so must not change.
            is_taken = item.id in self._ids and section != "metrics"
            yield item.model_copy(update={"id": f"{prefix}.{item.id}"}) if is_taken else item

    def _parse(self, registry: Registry[C], entry: Any, where: Location) -> C:
        if isinstance(entry, str):
            entry = {entry: None}
        if not (isinstance(entry, Mapping) and len(entry) == 1):
            problem = (
                f"a {registry.noun} is a name or `name: {{options}}`, but found {excerpt(entry)}. "
                f"Indent options under the {registry.noun}'s name."
            )
            raise self._document.error(where, problem)
        [(name, options)] = entry.items()
        try:
            kind = registry.find(str(name))
        except PolicyError as error:
            raise self._document.error(where, str(error)) from None
        return validate(kind, {} if options is None else options, self._document, [*where, name])


def _making_room(parent: Policy, file: PolicyFile) -> Policy:
    """A shipped step gives up its id to one of another kind that the file adds.

    The file may be older than that step, and must go on loading.
    """
    inserted = chain(*file.insert_before.values(), *file.insert_after.values())
    added = [*file.extract, *file.before, *file.after, *inserted]
    named = (pair for entry in added if isinstance(entry, Mapping) for pair in entry.items())
    kinds = {str(own.get("id")): name for name, own in named if isinstance(own, Mapping)}
    addressed = {*file.without, *file.configure, *file.insert_before, *file.insert_after}

    def renamed(step: Step) -> Step:
        clashes = step.id == step.name != kinds.get(step.id, step.name)
        if not clashes or step.id in addressed:
            return step
        return step.model_copy(update={"id": f"inherited.{step.id}"})

    if not (kinds and any(path in shipped_policies().values() for path in parent.files)):
        return parent
    return parent.replace(
        **{key: tuple(map(renamed, getattr(parent, key))) for key in STEP_SECTIONS}
    )


def _configured(item: Component, changes: dict[str, Any]) -> dict[str, Any]:
    """A table is changed key by key, so that adding an entry cannot silently drop the others."""
    options = {"id": item.id, **item.options()}
    for key, value in changes.items():
        are_tables = isinstance(value, dict) and isinstance(options.get(key), dict)
        options[key] = options[key] | value if are_tables else value
    return options
