"""A resolved policy: what is left once `extends` and its edits have been applied."""

from functools import cached_property
from pathlib import Path
from typing import Any, Literal, Self

from pydantic import Field

from normeval.components import FrozenModel
from normeval.metrics.options import Scoring
from normeval.policy.signature import digest_of, signature_of
from normeval.steps.base import Step
from normeval.steps.pipeline import apply_steps
from normeval.verdict.rule import Accept

Metric = Literal["exact_match", "f1", "precision", "recall", "contains"]


class Reference(FrozenModel):
    """The scorer that a policy reproduces."""

    source: str = Field(description="The repository or package, and the file.")
    version: str = Field(description="Its commit or release.")
    metrics: tuple[Metric, ...] = Field(description="The metrics that the original computes.")


class Tests(FrozenModel):
    """[prediction, gold] pairs that `normeval policy check` tries."""

    match: tuple[tuple[str, str], ...] = Field(default=(), description="Exact match must be 1.")
    differ: tuple[tuple[str, str], ...] = Field(default=(), description="Exact match must be 0.")


class Policy(FrozenModel):
    """What it means for two answers to be equal. Get one from `normeval.load_policy`."""

    name: str
    description: str = ""
    reference: Reference | None = None
    extract: tuple[Step, ...] = ()
    steps: tuple[Step, ...] = ()
    scoring: Scoring = Scoring.model_construct()
    accept: Accept = Accept.model_construct()
    tests: Tests = Tests.model_construct()
    # What it was loaded from, so that no output overwrites it.
    _files: tuple[Path, ...] = ()

    def normalize(self, text: str) -> str:
        """`text` after the steps that both sides go through. `extract` is not applied."""
        return apply_steps(self.steps, text)

    @cached_property
    def digest(self) -> str:
        """Eight hex digits that stand for the policy's behaviour, whatever its name or comments."""
        return digest_of(self)

    @property
    def signature(self) -> str:
        """The line to cite beside a score."""
        return signature_of(self)

    def _replace(self, **changes: Any) -> Self:
        return self.model_copy(update=changes)

    def __repr__(self) -> str:
        return f"<Policy {self.name} sha:{self.digest}>"
