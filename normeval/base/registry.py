"""A table of named classes: the built-in ones, and those that programs and plugins add."""

import re
from collections.abc import Iterator, Sequence
from functools import cache
from importlib import import_module
from pkgutil import walk_packages
from typing import Generic, TypeVar

from normeval.base.errors import NormevalError, PolicyError, suggest
from normeval.base.source_digest import source_digest

T = TypeVar("T")

# In a signature, what stands in place of a version ahead of the digest of some code.
UNPACKAGED = "unpackaged-"


class Registry(Generic[T]):
    """Subclasses of `base`, by their `name`.

    The modules under `package` register the built-in ones when imported. Plugins do the same
    from the entry-point `group`. Most runs need only the `common` modules, and start sooner
    without the rest.
    """

    def __init__(
        self,
        noun: str,
        base: type,
        package: str,
        group: str,
        common: Sequence[str] = (),
        error: type[NormevalError] = PolicyError,
    ) -> None:
        self.noun, self.group = noun, group
        self._base, self._package, self._common, self._error = base, package, common, error
        self._classes: dict[str, type[T]] = {}

    def register(self, item: type[T]) -> None:
        name = getattr(item, "name", None)
        if not (isinstance(item, type) and issubclass(item, self._base) and isinstance(name, str)):
            raise self._error(
                f"{item!r} must subclass normeval.{self._base.__name__} and set name = 'its_name'."
            )
        if not re.fullmatch(r"[\w.-]+", name):
            raise self._error(
                f"The {self.noun} name {name!r} may hold only letters, digits and _ . -"
            )
        if not is_built_in(item):
            _import_all(self._package)
        if name in self._classes:
            owner = self._classes[name].__module__
            raise self._error(
                f"The {self.noun} name '{name}' is taken by {owner}. Choose another name."
            )
        self._classes[name] = item

    def find(self, name: str) -> type[T]:
        """Plugins are imported only when no built-in class has the name."""
        for _ in self._load():
            if name in self._classes:
                return self._classes[name]
        hint = suggest(name, sorted(self._classes), listed_by=f"normeval {self.noun}s")
        raise self._error(f"unknown {self.noun} '{name}'. {hint}")

    def all(self) -> dict[str, type[T]]:
        """Every class by name, plugins included."""
        list(self._load())
        return dict(sorted(self._classes.items()))

    def built_in(self) -> list[type[T]]:
        """Without looking for plugins, which is slow."""
        _import_all(self._package)
        return list(filter(is_built_in, self._classes.values()))

    def plugin_version(self, item: type) -> str:
        """`distribution:version` of the plugin that has a class, or else its source's digest."""
        return _plugin_version(self.group, item)

    def _load(self) -> Iterator[None]:
        """Import ever more, pausing after each round."""
        yield
        for module in self._common:
            import_module(f"{self._package}.{module}")
        yield
        _import_all(self._package)
        yield
        if failure := _load_plugins(self.group):
            raise self._error(f"The {self.noun} plugin {failure} Fix or uninstall its package.")
        yield


def is_built_in(item: type) -> bool:
    return item.__module__.startswith("normeval.")


@cache
def _import_all(package: str) -> None:
    for module in walk_packages(import_module(package).__path__, f"{package}."):
        import_module(module.name)


@cache
def _load_plugins(group: str) -> str | None:
    """What went wrong, if anything did."""
    from importlib.metadata import entry_points

    for point in entry_points(group=group):
        try:
            point.load()
        except Exception as error:
            return f"'{point.value}' failed to load: {error}"
    return None


@cache
def _plugin_version(group: str, item: type) -> str:
    from importlib.metadata import entry_points

    package = item.__module__.partition(".")[0]
    for point in entry_points(group=group):
        if point.dist and point.module.partition(".")[0] == package:
            return f"{point.dist.name}:{point.dist.version}"
    return f"{vars(item).get('name', item.__name__)}:{UNPACKAGED}{source_digest(item)}"
