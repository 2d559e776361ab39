"""The keys of a policy file, and the way back from a policy to YAML."""

from collections.abc import Iterator, Mapping
from typing import Any

import yaml
from pydantic import Field, field_validator

from normeval.base.components import Component, FrozenModel
from normeval.metrics.options import Scoring
from normeval.policy.catalogue import shipped_policies
from normeval.policy.functions import no_file_form
from normeval.policy.model import COMPONENT_SECTIONS, Policy, Reference, Selection
from normeval.policy.signature import Signature
from normeval.policy.tests import Tests
from normeval.verdict.rule import Accept

# Steps and metrics stay plain data here: each is checked by its own model once its name is known.
StepList = list[Any]
# In such a list, `include: POLICY` stands for that policy's own.
INCLUDE = "include"


class Select(FrozenModel):
    """Chooses a policy for each row. Each is a shipped name, a path or a mapping."""

    by: str = Field(default="", description="The column whose value chooses the policy.")
    policies: dict[str, Any] = Field(default={}, description="A policy for each of its values.")
    default: Any = Field(default=None, description="The policy for any other value.")

    @field_validator("policies", mode="before")
    @classmethod
    def _numbers_as_text(cls, policies: Any) -> Any:
        if not isinstance(policies, dict):
            return policies
        return {str(key) if type(key) is int else key: value for key, value in policies.items()}


class Frozen(FrozenModel):
    """What `normeval policy freeze` records, to tell later why `sha` no longer holds."""

    signature: str = Field(description="The policy's signature at the time.")
    revisions: dict[str, int] = Field(default={}, description="The revisions above 1, by name.")

    @field_validator("signature")
    @classmethod
    def _is_whole(cls, signature: str) -> str:
        Signature.parse(signature)
        return signature


class PolicyFile(FrozenModel):
    """A normeval policy."""

    name: str = Field(
        default="",
        max_length=100,
        pattern=r"^[^|\s\x00-\x1f\x7f-\x9f]+( [^|\s\x00-\x1f\x7f-\x9f]+)*$",
        description="Shown in tables and signatures. The default is the file's name.",
    )
    description: str = Field(default="", description="One or two sentences for people.")
    sha: str | None = Field(
        default=None, description="The policy is refused unless this is its digest."
    )
    frozen: Frozen | None = None
    reference: Reference | None = Field(default=None, description="The scorer it reproduces.")
    extends: str | None = Field(
        default=None, description="A shipped policy, or a path relative to this file."
    )
    extract: StepList = Field(
        default=[], description="Steps for the prediction alone, after any inherited ones."
    )
    extract_gold: StepList = Field(
        default=[], description="Steps for the golds alone, after any inherited ones."
    )
    steps: StepList = Field(default=[], description="Steps for both sides, in order.")
    metrics: StepList = Field(default=[], description="Further metrics, after any inherited ones.")
    select: Select | None = None
    configure: dict[str, dict[str, Any]] = Field(
        default={}, description="New options for inherited steps or metrics, by id."
    )
    before: StepList = Field(default=[], description="Steps ahead of the inherited ones.")
    after: StepList = Field(default=[], description="Steps that follow the inherited ones.")
    insert_before: dict[str, StepList] = Field(
        default={}, description="Steps ahead of an inherited step, by its id."
    )
    insert_after: dict[str, StepList] = Field(
        default={}, description="Steps that follow an inherited step, by its id."
    )
    without: list[str] = Field(default=[], description="Ids of inherited steps or metrics to drop.")
    scoring: Scoring = Scoring.model_construct()
    accept: Accept = Accept.model_construct()
    tests: Tests = Tests.model_construct()


def component_as_data(item: Component) -> str | dict[str, Any]:
    options = ({} if item.id == item.name else {"id": item.id}) | item.options()
    return {item.name: options} if options else item.name


def policy_as_data(policy: Policy, by_name: bool = True) -> dict[str, Any]:
    """The resolved policy in the file format. Loading it gives the same digest.

    Shipped policies that it selects among are given `by_name`, or else written out.
    """
    if policy.function:
        raise no_file_form(policy.function)
    sections = {
        "name": policy.name,
        "description": policy.description,
        "reference": policy.reference and policy.reference.options(),
        **{key: list(map(component_as_data, getattr(policy, key))) for key in COMPONENT_SECTIONS},
        "select": policy.select and _selection_as_data(policy.select, by_name),
        "scoring": policy.scoring.options(),
        "accept": policy.accept.options(),
        "tests": policy.tests.written_out(),
    }
    required = "select" if policy.select else "steps"
    return {key: value for key, value in sections.items() if value or key == required}


def _selection_as_data(selection: Selection, by_name: bool) -> dict[str, Any]:
    def branch(policy: Policy) -> str | dict[str, Any]:
        if by_name and policy.name in shipped_policies() and not policy.shared_name:
            return policy.name
        return policy_as_data(policy)

    policies = {value: branch(policy) for value, policy in selection.policies.items()}
    default = {"default": branch(selection.default)} if selection.default else {}
    return {"by": selection.by, "policies": policies, **default}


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


def as_file(keys: Mapping[str, Any]) -> str:
    """A policy file as people write one: a line for each step, metric and test."""
    return "".join(f"{line}\n" for key, value in keys.items() for line in _lines(key, value))


def _lines(key: str, value: Any) -> Iterator[str]:
    if key == "tests":
        yield "tests:"
        yield from (f"  {line}" for entry in value.items() for line in _lines(*entry))
    elif isinstance(value, list) and value:
        yield f"{key}:"
        for item in value:
            line = as_yaml(item, one_line=True)
            yield f"  - {line[1:-1] if isinstance(item, dict) else line}"
    else:
        yield f"{key}: {as_yaml(value, one_line=True)}"
