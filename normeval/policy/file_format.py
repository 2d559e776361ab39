"""The keys of a policy file, and the ways back from a policy to YAML and to a JSON Schema."""

from typing import Any

import yaml
from pydantic import Field

from normeval.components import FrozenModel
from normeval.metrics.options import Scoring
from normeval.policy.model import Policy, Reference, Tests
from normeval.steps.base import Step
from normeval.steps.registry import all_steps
from normeval.verdict.rule import Accept

# Steps stay plain data here: each is checked by its own model once its name is known.
StepList = list[Any]


class PolicyFile(FrozenModel):
    """A normeval policy."""

    name: str = Field(
        default="",
        max_length=100,
        pattern=r"^[^|\s\x00-\x1f\x7f-\x9f]+( [^|\s\x00-\x1f\x7f-\x9f]+)*$",
        description="Shown in tables and signatures. The default is the file's name.",
    )
    description: str = Field(default="", description="One or two sentences for people.")
    reference: Reference | None = Field(default=None, description="The scorer it reproduces.")
    extends: str | None = Field(
        default=None, description="A shipped policy, or a path relative to this file."
    )
    extract: StepList = Field(
        default=[], description="Steps for the prediction alone, after any inherited ones."
    )
    steps: StepList = Field(default=[], description="Steps for both sides, in order.")
    configure: dict[str, dict[str, Any]] = Field(
        default={}, description="New options for inherited steps, by id."
    )
    before: StepList = Field(default=[], description="Steps ahead of the inherited ones.")
    after: StepList = Field(default=[], description="Steps that follow the inherited ones.")
    insert_after: dict[str, StepList] = Field(
        default={}, description="Steps that follow an inherited step, by its id."
    )
    without: list[str] = Field(default=[], description="Ids of inherited steps to drop.")
    scoring: Scoring = Scoring.model_construct()
    accept: Accept = Accept.model_construct()
    tests: Tests = Tests.model_construct()


def step_as_data(step: Step) -> str | dict[str, Any]:
    options = ({} if step.id == step.name else {"id": step.id}) | step.options()
    return {step.name: options} if options else step.name


def policy_as_data(policy: Policy) -> dict[str, Any]:
    """The resolved policy in the file format. Loading it gives the same digest."""
    sections = {
        "name": policy.name,
        "description": policy.description,
        "reference": policy.reference and policy.reference.options(),
        "extract": list(map(step_as_data, policy.extract)),
        "steps": list(map(step_as_data, policy.steps)),
        "scoring": policy.scoring.options(),
        "accept": policy.accept.options(),
        "tests": policy.tests.options(),
    }
    return {key: value for key, value in sections.items() if value or key == "steps"}


class _Dumper(yaml.SafeDumper):
    def represent_str(self, data: str) -> yaml.ScalarNode:
        # Double quotes escape the characters that would not survive a terminal or an editor.
        return self.represent_scalar(
            "tag:yaml.org,2002:str", data, None if data.isprintable() else '"'
        )


_Dumper.add_representer(str, _Dumper.represent_str)


def as_yaml(data: Any, *, one_line: bool = False) -> str:
    text = yaml.dump(
        [data] if one_line else data,
        Dumper=_Dumper,
        sort_keys=False,
        allow_unicode=True,
        default_flow_style=one_line or None,
        width=2**30 if one_line else 80,
    )
    return text.strip()[1:-1] if one_line else text


def json_schema() -> dict[str, Any]:
    """A JSON Schema of the file format, with the options of every installed step."""
    from pydantic.json_schema import models_json_schema

    steps = all_steps()
    models: list[type[FrozenModel]] = [PolicyFile, *steps.values()]
    references, schema = models_json_schema([(model, "validation") for model in models])
    definitions = schema["$defs"]
    options = {name: references[step, "validation"] for name, step in steps.items()}
    bare = [
        name
        for name, step in steps.items()
        if not any(field.is_required() for field in step.model_fields.values())
    ]
    definitions["step"] = {
        "anyOf": [
            {"enum": bare},
            {
                "type": "object",
                "properties": {
                    name: {"anyOf": [reference, {"type": "null"}]} if name in bare else reference
                    for name, reference in options.items()
                },
                "additionalProperties": False,
                "minProperties": 1,
                "maxProperties": 1,
            },
        ]
    }
    root = definitions.pop("PolicyFile")
    keys = root["properties"]
    lists = [keys[key] for key in ("extract", "steps", "before", "after")]
    for step_list in [*lists, keys["insert_after"]["additionalProperties"]]:
        step_list["items"] = {"$ref": "#/$defs/step"}
    return {"$schema": "https://json-schema.org/draft/2020-12/schema", **root, "$defs": definitions}
