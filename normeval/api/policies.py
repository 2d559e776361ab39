"""Looking at policies and steps, and writing policies."""

from pathlib import Path
from typing import Any

from normeval.auditing.policy_check import PolicyCheck, check
from normeval.base.input_files import PathLike
from normeval.base.output_files import output_file, refuse_existing
from normeval.base.yaml_files import YAML_SUFFIXES
from normeval.metrics.base import Metric
from normeval.metrics.registry import METRICS
from normeval.policy.catalogue import DEFAULT_POLICY, shipped_policies
from normeval.policy.file_format import as_yaml, policy_as_data
from normeval.policy.functions import no_file_form
from normeval.policy.loader import PolicyLike, load_policy
from normeval.policy.pinning import freeze
from normeval.policy.scaffold import check_name, reference_to, scaffold
from normeval.policy.schema import json_schema
from normeval.readers.policy_tests import read_tests
from normeval.report.views.policies import policy_diff
from normeval.steps.base import Step
from normeval.steps.registry import all_steps


def list_policies() -> list[str]:
    """The names of the shipped policies."""
    return list(shipped_policies())


def list_steps() -> dict[str, type[Step]]:
    """Every step by name, those of installed plugins included."""
    return all_steps()


def list_metrics() -> dict[str, type[Metric]]:
    """Every metric that a policy can list by name, those of installed plugins included."""
    return METRICS.all()


def show_policy(policy: PolicyLike = DEFAULT_POLICY) -> str:
    """The policy as YAML that stands alone, with `extends` and alias files resolved."""
    loaded = load_policy(policy)
    if function := loaded.function:
        return (
            f"# {loaded.signature}\n# This is the Python function {function.name}, which no policy "
            "file can name.\n# `normeval policy import` writes the policy that does the same."
        )
    return f"# {loaded.signature}\n{as_yaml(policy_as_data(loaded))}".rstrip("\n")


def freeze_policy(policy: PolicyLike) -> str:
    """The policy as one self-contained file, which is refused if it comes to score otherwise."""
    return freeze(load_policy(policy))


def diff_policies(first: PolicyLike, second: PolicyLike) -> str:
    """How two policies differ once resolved."""
    return policy_diff(load_policy(first), load_policy(second))


def check_policy(policy: PolicyLike = DEFAULT_POLICY) -> PolicyCheck:
    """Run a policy's tests and look for harmful orders. See `failures` and `warnings`."""
    loaded = load_policy(policy)
    return check(loaded, read_tests(loaded.tests.file) if loaded.tests.file else ())


def policy_schema() -> dict[str, Any]:
    """A JSON Schema of policy files, for editors."""
    return json_schema()


def new_policy(name: PathLike, extends: PathLike = DEFAULT_POLICY) -> Path:
    """Write NAME.yaml, a commented policy to start from. It never overwrites a file."""
    path = Path(name)
    if path.suffix not in YAML_SUFFIXES:
        path = Path(f"{path}.yaml")
    parent = load_policy(extends)
    if parent.function:
        raise no_file_form(parent.function)
    check_name(path.stem)
    refuse_existing(path)
    with output_file(path) as file:
        file.write(scaffold(path.stem, reference_to(parent, path.parent) or str(extends), parent))
    return path
