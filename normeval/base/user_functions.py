"""A user's Python function: given as it is, or named as `team.py:name` or `package.module:name`."""

import inspect
import os
import pickle
import re
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager, redirect_stdout
from functools import cached_property, lru_cache, partial
from hashlib import sha256
from importlib import import_module
from importlib.util import module_from_spec, spec_from_file_location
from pathlib import Path
from types import ModuleType
from typing import Self
from uuid import uuid4
from weakref import WeakValueDictionary

from normeval.base.errors import PolicyError, excerpt, suggest
from normeval.base.source_digest import function_digest

_DOTTED_NAME = r"[^\W\d]\w*(?:\.[^\W\d]\w*)*"
_REFERENCE = rf"(?:.+\.py|{_DOTTED_NAME}):{_DOTTED_NAME}"

# Words in the names of parameters. `answer` alone is used for either side.
_GOLD = r"gold|truth|^refs?$|reference|target|label|expect|correct|true|solution|alias|(^|_)gts?$"
_PREDICTION = r"pred|^hyp|respon|output|generat|candidate|guess|completion|model|given|submi"
_PLURAL = (
    r"(gold|truth|ref|reference|target|label|answer|gt|aliase|pred|prediction|output)s$|_list$"
)
_SEQUENCE = r"(?i)(<class '|typing\.|collections\.abc\.)?(list|sequence|iterable|tuple|set)\b"

# A forked worker finds a function here even if it cannot be pickled, as a lambda cannot.
_in_this_process: "WeakValueDictionary[str, UserFunction]" = WeakValueDictionary()


def names_function(text: str) -> bool:
    return bool(re.fullmatch(_REFERENCE, text))


class UserFunction:
    """A function of one text, or of a prediction and a gold. It can be sent to a worker."""

    def __init__(self, function: Callable[..., object], reference: str = "") -> None:
        self.function = function
        # How a command named it, if one did.
        self.reference = reference
        self.name = re.split("[:.]", reference)[-1] or _name_of(function)
        self._parameters = _text_parameters(function, self.name)
        self._token = uuid4().hex
        _in_this_process[self._token] = self

    @classmethod
    def named(cls, reference: str) -> Self:
        """Imports the file or module, and so runs its code."""
        place, _, name = reference.rpartition(":")
        found: object = _import(place)
        for part in name.split("."):
            if not hasattr(found, part):
                known = (own for own in dir(found) if inspect.isroutine(getattr(found, own, None)))
                cure = suggest(part, (own for own in known if not own.startswith("__")))
                raise PolicyError(f"{place} has no function '{name}'. {cure}")
            found = getattr(found, part)
        if not callable(found):
            raise PolicyError(f"{reference} is {excerpt(found)}, and no function.")
        return cls(found, reference)

    @property
    def compares(self) -> bool:
        """Whether it takes a prediction and a gold, and not one text."""
        return len(self._parameters) == 2

    @cached_property
    def takes_gold_first(self) -> bool:
        """As SQuAD's `compute_exact(a_gold, a_pred)` does. The parameters' names tell."""
        first, second = (
            bool(re.search(_GOLD, name)) - bool(re.search(_PREDICTION, name))
            for name in (parameter.name.lower() for parameter in self._parameters)
        )
        return first > second

    @cached_property
    def takes_all_golds(self) -> bool:
        return _is_list(self._parameters[0 if self.takes_gold_first else 1])

    @property
    def takes_all_predictions(self) -> bool:
        return self.compares and _is_list(self._parameters[1 if self.takes_gold_first else 0])

    @cached_property
    def digest(self) -> str:
        return function_digest(self.function)

    @property
    def files(self) -> tuple[Path, ...]:
        place = self.reference.rpartition(":")[0]
        return (Path(place),) if place.endswith(".py") else ()

    def __call__(self, *arguments: object) -> object:
        if not self.reference:
            return self.function(*arguments)
        with redirect_stdout(sys.stderr):  # What it prints is no part of a command's result.
            return self.function(*arguments)

    def compare(self, prediction: str, gold: str | list[str]) -> object:
        """Its value for one gold or, if it `takes_all_golds`, for several."""
        if self.takes_all_golds and isinstance(gold, str):
            gold = [gold]
        return self(gold, prediction) if self.takes_gold_first else self(prediction, gold)

    def __reduce__(self) -> tuple[Callable[..., "UserFunction"], tuple[object, ...]]:
        if self.reference:
            return UserFunction.named, (self.reference,)
        try:
            pickle.dumps(self.function)
        except (pickle.PicklingError, AttributeError, TypeError):
            return _inherited, (self._token, self.name)
        return UserFunction, (self.function,)


def _inherited(token: str, name: str) -> UserFunction:
    if token not in _in_this_process:
        raise PolicyError(f"'{name}' is not defined at the top level of a file")
    return _in_this_process[token]


def _name_of(function: object) -> str:
    if isinstance(function, partial):
        return _name_of(function.func)
    return re.sub(r"\W", "", getattr(function, "__name__", type(function).__name__)) or "function"


def _text_parameters(function: Callable[..., object], name: str) -> list[inspect.Parameter]:
    """Those that must be given. Options with defaults keep them."""
    try:
        parameters = list(inspect.signature(function).parameters.values())
    except ValueError:  # Some built-in functions do not say.
        return [inspect.Parameter("text", inspect.Parameter.POSITIONAL_ONLY)]
    positional = [own for own in parameters if own.kind <= own.POSITIONAL_OR_KEYWORD]
    named = [own for own in parameters if own.kind == own.KEYWORD_ONLY]
    required = [own for own in positional if own.default is own.empty]
    if not required:
        are_two_sides = len(positional) > 1 and re.search(
            f"{_GOLD}|{_PREDICTION}", positional[1].name
        )
        required = positional[: 2 if are_two_sides else 1]
    if len(required) not in (1, 2) or any(own.default is own.empty for own in named):
        listed = ", ".join(own.name for own in parameters)
        raise PolicyError(
            f"{name}({listed}) cannot be a policy. It must take one text, or a prediction and a "
            "gold. Wrap it in a function that does."
        )
    return required


def _is_list(parameter: inspect.Parameter) -> bool:
    if parameter.annotation in (str, "str"):
        return False
    is_annotated = re.match(_SEQUENCE, str(parameter.annotation))
    return bool(is_annotated or re.search(_PLURAL, parameter.name.lower()))


def _import(place: str) -> ModuleType:
    path = Path(os.path.expanduser(place))  # noqa: PTH111 - Path's version can raise
    is_file = place.endswith(".py")
    if is_file and not os.path.isfile(path):  # noqa: PTH113 - as can this one
        raise PolicyError(f"there is no file {place}. Check the path.")
    try:
        # As for `python FILE` and `python -m MODULE`, its neighbours can be imported.
        with _importing_from(path.parent if is_file else Path()), redirect_stdout(sys.stderr):
            return _run_file(path.resolve(), path.read_bytes()) if is_file else import_module(place)
    except SystemExit:
        raise PolicyError(
            f'{place} exits when it is imported. Put its script under `if __name__ == "__main__":`.'
        ) from None
    except Exception as error:
        is_relative = is_file and "relative import" in str(error)
        cure = "Name it as package.module:function." if is_relative else "Fix that first."
        raise PolicyError(
            f"{place} cannot be imported: {type(error).__name__}: {error}. {cure}"
        ) from error


@contextmanager
def _importing_from(folder: Path) -> Iterator[None]:
    entry = str(folder.resolve())
    sys.path.insert(0, entry)
    try:
        yield
    finally:
        if entry in sys.path:
            sys.path.remove(entry)


@lru_cache(maxsize=16)
def _run_file(path: Path, source: bytes) -> ModuleType:
    """Under a name of its own, so that a file called `evaluate.py` hides no package."""
    name = f"_normeval_user_{sha256(bytes(path) + source).hexdigest()[:12]}"
    spec = spec_from_file_location(name, path)
    assert spec  # A .py file always has one.
    module = sys.modules[name] = module_from_spec(spec)
    exec(compile(source, path, "exec", dont_inherit=True), vars(module))
    return module
