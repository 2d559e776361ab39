"""The one table of steps: the built-in ones, and those that installed plugins add."""

import re
from functools import cache
from importlib import import_module
from pkgutil import iter_modules
from typing import TypeVar

import normeval.steps
from normeval.errors import PolicyError, suggest
from normeval.steps.base import Step

PLUGIN_GROUP = "normeval.steps"

StepType = TypeVar("StepType", bound=type[Step])

_steps: dict[str, type[Step]] = {}


def register_step(step: StepType) -> StepType:
    """Class decorator that makes a `Step` subclass available to policies under its `name`."""
    name = getattr(step, "name", None)
    if not (isinstance(step, type) and issubclass(step, Step) and isinstance(name, str)):
        raise PolicyError(f"{step!r} must subclass normeval.Step and set name = 'its_name'.")
    if not re.fullmatch(r"[\w.-]+", name):
        raise PolicyError(f"The step name {name!r} may hold only letters, digits and _ . -")
    if not is_built_in(step):
        _load_built_ins()
    if name in _steps:
        owner = _steps[name].__module__
        raise PolicyError(f"The step name '{name}' is taken by {owner}. Choose another name.")
    _steps[name] = step
    return step


def find_step(name: str) -> type[Step]:
    """The step of that name. Plugins are imported only when no built-in step has it."""
    for load in (_load_squad_steps, _load_built_ins, _load_plugins):
        load()
        if name in _steps:
            return _steps[name]
    raise PolicyError(f"unknown step '{name}'. {suggest(name, _steps)}")


def all_steps() -> dict[str, type[Step]]:
    """Every step by name, plugins included."""
    _load_built_ins()
    _load_plugins()
    return dict(sorted(_steps.items()))


def is_built_in(step: type[Step]) -> bool:
    return step.__module__.startswith("normeval.")


@cache
def plugin_version(step: type[Step]) -> str:
    """`distribution:version` of the plugin that supplies a step."""
    from importlib.metadata import entry_points

    package = step.__module__.partition(".")[0]
    for point in entry_points(group=PLUGIN_GROUP):
        if point.dist and point.module.partition(".")[0] == package:
            return f"{point.dist.name}:{point.dist.version}"
    return f"{step.name}:unpackaged"


@cache
def _load_squad_steps() -> None:
    """Most runs need no others, and start sooner without them."""
    for module in ("case", "punctuation", "words", "whitespace"):
        import_module(f"normeval.steps.{module}")


@cache
def _load_built_ins() -> None:
    for module in iter_modules(normeval.steps.__path__, "normeval.steps."):
        import_module(module.name)


@cache
def _load_plugins() -> None:
    from importlib.metadata import entry_points

    for point in entry_points(group=PLUGIN_GROUP):
        try:
            point.load()
        except Exception as error:
            raise PolicyError(
                f"The step plugin '{point.value}' failed to load: {error} "
                "Mend or uninstall its package."
            ) from error
