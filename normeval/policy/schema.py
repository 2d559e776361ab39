"""A JSON Schema of the file format, with the options of every installed step and metric."""

from collections.abc import Mapping
from typing import Any

from pydantic.json_schema import models_json_schema

from normeval.base.components import Component, FrozenModel
from normeval.metrics.registry import METRICS
from normeval.policy.file_format import INCLUDE, PolicyFile
from normeval.steps.registry import STEPS


def json_schema() -> dict[str, Any]:
    steps, metrics = STEPS.all(), METRICS.all()
    models: list[type[FrozenModel]] = [PolicyFile, *steps.values(), *metrics.values()]
    # Pydantic 2.8 cannot write out a default whose deferred model has not been built.
    for model in models:
        for field in model.model_fields.values():
            if isinstance(field.default, FrozenModel):
                field.default.model_rebuild()
    found, schema = models_json_schema([(model, "validation") for model in models])
    references = {model: reference for (model, _), reference in found.items()}
    definitions = schema["$defs"]
    definitions["step"] = _entry(steps, references)
    definitions["metric"] = _entry(metrics, references)
    root = definitions.pop("PolicyFile")
    keys = root["properties"]
    lists = [keys[key] for key in ("extract", "extract_gold", "steps", "before", "after")]
    lists += (keys[key]["additionalProperties"] for key in ("insert_before", "insert_after"))
    for step_list in lists:
        step_list["items"] = {"$ref": "#/$defs/step"}
    keys["metrics"]["items"] = {"$ref": "#/$defs/metric"}
    return {"$schema": "https://json-schema.org/draft/2020-12/schema", **root, "$defs": definitions}


def _entry(kinds: Mapping[str, type[Component]], references: Mapping[Any, Any]) -> dict[str, Any]:
    """A bare name, or one name with its options."""
    bare = [
        name
        for name, kind in kinds.items()
        if not any(field.is_required() for field in kind.model_fields.values())
    ]
    options = {
        name: {"anyOf": [references[kind], {"type": "null"}]} if name in bare else references[kind]
        for name, kind in kinds.items()
    }
    named = {
        "type": "object",
        "properties": {**options, INCLUDE: {"type": "string"}},
        "additionalProperties": False,
        "minProperties": 1,
        "maxProperties": 1,
    }
    return {"anyOf": [{"enum": bare}, named]}
