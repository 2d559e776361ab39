"""The steps under `extract`, which may look ahead at the steps that follow them."""

from abc import abstractmethod
from collections.abc import Sequence
from functools import cached_property, partial

from normeval.steps.base import Step
from normeval.steps.engine.pipeline import TextFunction, apply_steps


class LookAheadStep(Step):
    """A step whose result depends on the steps after it. Called alone, it sees none.

    The chain passes those steps as an argument, so the same step can serve in any policy.
    """

    @abstractmethod
    def extract(self, text: str, later: "ExtractionChain") -> str:
        """What is left of `text` for the `later` steps."""

    def __call__(self, text: str) -> str:
        return self.extract(text, _NO_STEPS)

    @property
    def answer_tags(self) -> frozenset[str]:
        """The tags, in lower case, that this step reads an answer from."""
        return frozenset()


class ExtractionChain:
    """Runs steps in order, and shows each `LookAheadStep` the rest of the chain."""

    def __init__(self, steps: Sequence[Step]) -> None:
        self.steps = tuple(steps)

    def __call__(self, text: str) -> str:
        return apply_steps(self.stages, text)

    @cached_property
    def stages(self) -> tuple[TextFunction, ...]:
        """Each step as it runs in this chain, as a function of the text alone."""
        stages: list[TextFunction] = []
        for position, step in enumerate(self.steps):
            if isinstance(step, LookAheadStep):
                later = ExtractionChain(self.steps[position + 1 :])
                stages.append(partial(step.extract, later=later))
            else:
                stages.append(step)
        return tuple(stages)

    @cached_property
    def answer_tags(self) -> frozenset[str]:
        """The tags that its steps read an answer from. Earlier steps must not remove them."""
        readers = [step for step in self.steps if isinstance(step, LookAheadStep)]
        return frozenset(tag for step in readers for tag in step.answer_tags)


_NO_STEPS = ExtractionChain(())
