"""Pydantic's complaints, retold with the file, the line, the field and a cure."""

from collections.abc import Mapping
from datetime import date
from typing import Any, TypeVar, get_args

from pydantic import BaseModel, ValidationError

from normeval.base.errors import counted, excerpt, suggest
from normeval.base.yaml_files import Location, YamlDocument

Model = TypeVar("Model", bound=BaseModel)

_EXPECTED = {
    "list_type": "a list, such as [a, b]",
    "tuple_type": "a list, such as [a, b]",
    "dict_type": "a mapping, such as {key: value}",
    "model_type": "a mapping, such as {key: value}",
    "string_type": "text in quotes",
}


def validate(model: type[Model], data: Any, document: YamlDocument, location: Location) -> Model:
    """`data`, which stands at `location` in `document`, as a `model`."""
    try:
        context = {"directory": document.directory, "files": document.files}
        return model.model_validate(data, context=context)
    except ValidationError as error:
        # A misspelt key also makes the right one missing; the misspelling is the cause.
        first = min(error.errors(), key=lambda detail: detail["type"] != "extra_forbidden")
        where = [*location, *first["loc"]]
        raise document.error(where, _retell(first, model, document.spelling(where))) from None


def _retell(detail: Mapping[str, Any], model: type[BaseModel], spelling: str | None) -> str:
    kind, value, location = detail["type"], detail["input"], detail["loc"]
    if kind == "extra_forbidden":
        return f"unknown key '{location[-1]}'. {suggest(location[-1], _keys(model, location[:-1]))}"
    if kind == "missing":
        return "an item is missing." if isinstance(location[-1], int) else "this key is required."
    if kind in ("too_short", "too_long"):
        bound, limit = ("least", "min_length") if kind == "too_short" else ("most", "max_length")
        wanted = counted(detail["ctx"][limit], "item")
        return f"expected at {bound} {wanted}, but found {excerpt(value)}."
    if kind == "value_error":
        message = str(detail["ctx"]["error"])
        return message if message.endswith((".", "?")) else message + "."
    if kind in ("string_type", "literal_error") and _was_retyped(value, spelling, detail):
        typed = spelling or str(value)
        return f"YAML reads {typed} as {_kind_of(value)}, not as text. Quote it: '{typed}'."
    if kind == "literal_error":
        choices = detail["ctx"]["expected"].replace(" or ", ", ").replace("'", "").split(", ")
        return f"{excerpt(value)} is not allowed. {suggest(str(value), choices)}"
    if kind == "string_pattern_mismatch":
        return f"{excerpt(value)} is blank, has stray spaces or holds a character not allowed here."
    if kind in _EXPECTED:
        found = "nothing" if value is None else excerpt(value)
        return f"expected {_EXPECTED[kind]}, but found {found}."
    return f"{detail['msg'].replace('Input should', 'this should')}, but found {excerpt(value)}."


def _was_retyped(value: Any, spelling: str | None, detail: Mapping[str, Any]) -> bool:
    if not (isinstance(value, int | float | date) or (value is None and spelling)):
        return False
    return detail["type"] == "string_type" or f"'{spelling}'" in detail["ctx"]["expected"]


def _kind_of(value: Any) -> str:
    if value is None or isinstance(value, bool):
        return {None: "null", True: "true", False: "false"}[value]
    return "a date" if isinstance(value, date) else f"the number {value}"


def _keys(model: type[BaseModel], location: Location) -> list[str]:
    """The keys allowed at `location`, found by walking down through nested models."""
    for part in location:
        if isinstance(part, str) and part in model.model_fields:
            annotation = model.model_fields[part].annotation
            for option in (annotation, *get_args(annotation)):
                if isinstance(option, type) and issubclass(option, BaseModel):
                    model = option
    return list(model.model_fields)
