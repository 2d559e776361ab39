"""What the steps that remove tagged blocks share."""

from functools import cached_property

from normeval.steps.extraction.dialects import TagName
from normeval.steps.extraction.marks import LinkedStep
from normeval.steps.extraction.tags import ExtractTag


class BlockStep(LinkedStep):
    tags: tuple[TagName, ...]

    @cached_property
    def answer_tags(self) -> frozenset[str]:
        """What the policy reads as the answer is never removed, whatever it is called."""
        readers = (step for step in self._later if isinstance(step, ExtractTag))
        return frozenset(name for step in readers for name in step.names)

    @cached_property
    def names(self) -> frozenset[str]:
        return frozenset(map(str.lower, self.tags)) - self.answer_tags
