"""The steps under `extract`, which may look ahead at the steps that follow them."""

from abc import abstractmethod
from collections.abc import Sequence
from functools import cached_property, partial
from typing import TypeVar

from normeval.steps.base import Step
from normeval.steps.engine.pipeline import TextFunction, apply_steps

S = TypeVar("S", bound=Step)


class LookAheadStep(Step):
    """A step whose result depends on the steps after it. Called alone, it sees none."""

    @abstractmethod
    def extract(self, text: str, later: "ExtractionChain") -> str:
        """What is left of `text` for the `later` steps."""

    def __call__(self, text: str) -> str:
        return self.extract(text, ExtractionChain(()))


class ExtractionChain:
    """Runs steps in order, and shows each `LookAheadStep` the rest of the chain."""

    def __init__(self, steps: Sequence[Step]) -> None:
        self.steps = tuple(steps)

    def __call__(self, text: str) -> str:
        return apply_steps(self.stages, text)

    @cached_property
    def rest(self) -> "ExtractionChain":
        """The chain after its first step."""
        return ExtractionChain(self.steps[1:])

    @cached_property
    def stages(self) -> tuple[TextFunction, ...]:
        """Each step as it runs in this chain, as a function of the text alone."""
        stages: list[TextFunction] = []
        later = self
        for step in self.steps:
            later = later.rest
            if isinstance(step, LookAheadStep):
                stages.append(partial(step.extract, later=later))
            else:
                stages.append(step)
        return tuple(stages)

    def steps_of(self, kind: type[S]) -> list[S]:
        return [step for step in self.steps if isinstance(step, kind)]
