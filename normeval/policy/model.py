"""A resolved policy: what is left once `extends` and its edits have been applied."""

from functools import cached_property
from pathlib import Path
from typing import Annotated, Any, Literal, Self

from pydantic import Field

from normeval.policy.accept import Accept
from normeval.policy.signature import digest_of, signature_of
from normeval.steps.base import FrozenModel, Step
from normeval.steps.pipeline import apply_steps

Metric = Literal["exact_match", "f1", "precision", "recall", "contains"]
Phrase = Annotated[str, Field(pattern=r"\S")]


class Scoring(FrozenModel):
    """How normalized texts are compared. The defaults are SQuAD 2.0's."""

    tokens: Literal["words", "characters", "nonspace_characters"] = Field(
        default="words", description="What F1, precision, recall and `contains` count."
    )
    overlap: Literal["multiset", "set"] = Field(
        default="multiset", description="With `set`, a repeated token counts once."
    )
    both_empty_f1: Literal[0, 1] = Field(
        default=1, description="F1, precision and recall when neither side has a token."
    )
    empty_golds: Literal["drop", "keep"] = Field(
        default="drop",
        description="Golds that normalize to nothing. If `drop` leaves none, the gold is ''.",
    )
    no_golds: Literal["empty", "warn", "zero"] = Field(
        default="empty",
        description="An unanswerable question has the gold '' (`warn` also says so) or scores 0.",
    )
    golds: Literal["max", "leave_one_out"] = Field(
        default="max",
        description="`leave_one_out` omits each gold in turn and averages the maxima of the rest.",
    )
    round_f1: int | None = Field(
        default=None, ge=0, le=15, description="Round each row's F1 to this many places."
    )
    closed_answers: tuple[str, ...] = Field(
        default=(), description="Normalized answers, such as 'yes', that earn no partial credit."
    )
    no_answer: tuple[Phrase, ...] = Field(
        default=(), description="Abstentions, such as 'unanswerable', that count as ''."
    )
    quirks: Literal["dpr", "drop", "helm", "inspect"] | None = Field(
        default=None, description="Rules that belong to one benchmark's scorer alone."
    )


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
