"""A resolved policy: what is left once `extends` and its edits have been applied."""

from collections.abc import Sequence
from functools import cached_property
from pathlib import Path
from typing import Any, NamedTuple, Self, cast

from pydantic import Field, SkipValidation, field_validator, model_validator

from normeval.base.components import Component, FrozenModel
from normeval.base.errors import PolicyError
from normeval.base.user_functions import UserFunction
from normeval.metrics.base import Metric
from normeval.metrics.measuring import columns_of
from normeval.metrics.options import Scoring
from normeval.metrics.standard import HEADLINE_METRICS, Score
from normeval.policy.functions import FunctionMetric, RunsFunction
from normeval.policy.signature import Settings, Signature, digest_of, signature_of
from normeval.policy.tests import Tests
from normeval.steps.base import Step
from normeval.steps.engine.chain import ExtractionChain
from normeval.steps.engine.pipeline import TextFunction, apply_steps
from normeval.verdict.rule import Accept

# The sections of a policy that list steps or metrics, in the order in which they run.
STEP_SECTIONS = ("extract", "extract_gold", "steps")
COMPONENT_SECTIONS = (*STEP_SECTIONS, "metrics")


class Reference(FrozenModel):
    """The scorer that a policy reproduces."""

    source: str = Field(description="The repository or package, and the file.")
    version: str = Field(description="Its commit or release.")
    metrics: tuple[str, ...] = Field(description="The metrics that the original computes.")
    language: str = Field(default="", description="Its code, if it is for one other than English.")


class Selection(NamedTuple):
    """A policy for each value of the column `by`."""

    by: str
    policies: "dict[str, Policy]"
    default: "Policy | None"


class Policy(FrozenModel):
    """What it means for two answers to be equal. Get one from `normeval.load_policy`."""

    name: str
    description: str = ""
    reference: Reference | None = None
    extract: tuple[Step, ...] = ()
    extract_gold: tuple[Step, ...] = ()
    steps: tuple[Step, ...] = ()
    metrics: tuple[Metric, ...] = ()
    scoring: Scoring = Scoring.model_construct()
    accept: Accept = Accept.model_construct()
    # With a selection, the sections above are empty and its policies do the scoring.
    select: SkipValidation[Selection | None] = None
    tests: Tests = Tests.model_construct()
    # The file that it was loaded from, if any, and every file that went into it.
    path: Path | None = None
    files: tuple[Path, ...] = ()
    # Its name, if it is a user's policy and a different shipped one has that name too.
    shared_name: str = ""
    # The signature that it was frozen under or loaded by, if any.
    pinned: str = ""

    @field_validator(*STEP_SECTIONS)
    @classmethod
    def _place_steps(cls, steps: tuple[Step, ...]) -> tuple[Step, ...]:
        return _placed(steps)

    @model_validator(mode="after")
    def _refuse_misplaced_steps(self) -> Self:
        for step in self.steps:
            if step.only_extracts:
                raise PolicyError(misplaced(step))
        return self

    def normalize(self, text: str) -> str:
        """`text` after the steps that both sides go through. `extract` is not applied."""
        if self.select:
            names = ", ".join(branch.name for branch in self.branches)
            raise PolicyError(f"'{self.name}' chooses a policy for each row. Name one of: {names}.")
        return apply_steps(self.steps, text)

    @cached_property
    def extraction(self) -> ExtractionChain:
        """Finds the answer in a prediction."""
        return ExtractionChain(self.extract)

    @cached_property
    def gold_extraction(self) -> ExtractionChain:
        return ExtractionChain(self.extract_gold)

    def stages(self, section: str) -> Sequence[TextFunction]:
        """The steps of one of the `STEP_SECTIONS`, each as it runs in this policy."""
        chains = {"extract": self.extraction, "extract_gold": self.gold_extraction}
        return chains[section].stages if section in chains else self.steps

    @cached_property
    def digest(self) -> str:
        """Eight hex digits that stand for the policy's behaviour, whatever its name or comments."""
        return digest_of(self.behaviour())

    @property
    def signature(self) -> str:
        """The line to cite beside a score."""
        components = [component for branch in self.branches for component in branch.components]
        of_verdicts = [name for branch in self.branches for name in branch.accept.libraries]
        line = signature_of(self.shared_name or self.name, self.digest, components, of_verdicts)
        return f"{line}|source:user" if self.shared_name else line

    @property
    def settings(self) -> Settings:
        """Those of the signature that it is pinned to, which a run must take over."""
        return Signature.parse(self.pinned).settings if self.pinned else Settings()

    @property
    def title(self) -> str:
        """The name in tables, which tells a user's policy from a shipped namesake."""
        return f"{self.shared_name} (user)" if self.shared_name else self.name

    @property
    def components(self) -> list[Component]:
        return [item for section in COMPONENT_SECTIONS for item in getattr(self, section)]

    @property
    def function(self) -> UserFunction | None:
        """The user's function that it runs, if any."""
        components = (item for branch in self.branches for item in branch.components)
        return next((item.function for item in components if isinstance(item, RunsFunction)), None)

    @cached_property
    def branches(self) -> "tuple[Policy, ...]":
        """The distinct policies that score rows: those of the selection, or else this one."""
        if not self.select:
            return (self,)
        chosen = filter(None, [*self.select.policies.values(), self.select.default])
        leaves = (branch for policy in chosen for branch in policy.branches)
        return tuple({id(policy): policy for policy in leaves}.values())

    @cached_property
    def columns(self) -> tuple[str, ...]:
        """The columns in which every row gets a value."""
        first, *others = (columns_of(branch.metrics) for branch in self.branches)
        return tuple(name for name in first if all(name in other for other in others))

    @property
    def extracts(self) -> bool:
        return any(branch.extract for branch in self.branches)

    @property
    def reads_parts(self) -> bool:
        """Whether every row's policy compares the parts of an answer that is a list."""
        return all(
            branch.scoring.quirks == "drop" or any(metric.reads_parts for metric in branch.metrics)
            for branch in self.branches
        )

    @cached_property
    def has_verdict(self) -> bool:
        return any(branch.accept.options() for branch in self.branches)

    @property
    def shows_verdict(self) -> bool:
        """Full marks in a leading metric are no news beside it."""
        return self.accept.options() not in ({}, *({"metric": name} for name in self._leading))

    @property
    def _leading(self) -> tuple[str, ...]:
        """The metrics that the policy is for: a benchmark's official ones, or a function's."""
        if self.reference:
            return self.reference.metrics
        return tuple(metric.id for metric in self.metrics if isinstance(metric, FunctionMetric))

    @cached_property
    def headline(self) -> tuple[str, ...]:
        """The columns that get gains, ranks, intervals and a place in tables. The first leads."""
        added = self.columns[len(Score._fields) :]
        verdict = ["accepted"] if any(branch.shows_verdict for branch in self.branches) else []
        # Formulas of one value may share no token, so EM and F1 say little of them.
        first = verdict if all(own.accept.compares_formulas for own in self.branches) else []
        return tuple(dict.fromkeys([*self._leading, *first, *HEADLINE_METRICS, *added, *verdict]))

    @property
    def fallbacks(self) -> set[str]:
        """The answers that extraction gives where it finds none."""
        steps = (step for branch in self.branches for step in branch.extract)
        return {step.fallback for step in steps if step.fallback}

    @property
    def cautions(self) -> list[str]:
        """What its users should know, whatever the data."""
        components = (item for branch in self.branches for item in branch.components)
        texts = [text for component in components for text in component.cautions]
        texts += (
            f"among the steps for both sides, '{step.id}' makes all texts equal in which it finds "
            "nothing. Move it under `extract`, or drop `otherwise`."
            for branch in self.branches
            for step in branch.steps
            if step.fallback is not None
        )
        if self.pinned:
            then, now = Signature.parse(self.pinned), Signature.parse(self.signature)
            if differences := then.version_differences(now):
                texts.append(
                    f"it was pinned under other versions ({'; '.join(differences)} here), which "
                    "can move a score. Install those to reproduce it exactly."
                )
        columns = dict.fromkeys(name for branch in self.branches for name in branch.columns)
        if partial := [name for name in columns if name not in self.columns]:
            texts.append(
                f"only some of its policies have {', '.join(partial)}, so reports leave that out. "
                "Score those rows on their own to see it."
            )
        return texts

    def behaviour(self) -> dict[str, Any]:
        if self.select:
            by, policies, default = self.select
            digests = {value: policy.digest for value, policy in policies.items()}
            return {"select": [by, digests, default and default.digest]}
        return {
            **{section: _described(getattr(self, section)) for section in COMPONENT_SECTIONS},
            # A metric's id names its column, and so says which one it replaces or is judged by.
            "columns": [metric.column_names for metric in self.metrics],
            "scoring": self.scoring.options(),
            "accept": self.accept.behaviour(),
        }

    def replace(self, **changes: object) -> Self:
        """A copy with other values in these fields."""
        for section in changes.keys() & STEP_SECTIONS:
            changes[section] = _placed(cast(Sequence[Step], changes[section]))
        return self.model_copy(update=changes)

    def __repr__(self) -> str:
        return f"<Policy {self.name} sha:{self.digest}>"


def misplaced(step: Step) -> str:
    return (
        f"'{step.id}' is for predictions alone: among the steps for both sides, it would make "
        "different answers equal. Move it under `extract`."
    )


def selection_key(value: str) -> str:
    """A column's value without what files and spreadsheets vary: zh-CN is zh_cn, and 2.0 is 2."""
    return value.strip().casefold().replace("-", "_").removesuffix(".0")


def _placed(steps: Sequence[Step]) -> tuple[Step, ...]:
    return tuple(step.placed_after(steps[:position]) for position, step in enumerate(steps))


def _described(components: Sequence[Component]) -> list[Any]:
    return [[item.name, item.revision, item.options()] for item in components]
