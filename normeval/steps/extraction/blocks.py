"""What the steps that remove tagged blocks share."""

from functools import lru_cache

from normeval.steps.engine.chain import ExtractionChain, LookAheadStep
from normeval.steps.extraction.dialects import TagName
from normeval.steps.extraction.tags import ExtractTag


class BlockStep(LookAheadStep):
    tags: tuple[TagName, ...]

    def names(self, later: ExtractionChain) -> frozenset[str]:
        """The tags to remove. What the policy reads as the answer is never among them."""
        return _removable(self.tags, later)


@lru_cache(maxsize=256)
def answer_tags(chain: ExtractionChain) -> frozenset[str]:
    return frozenset(name for step in chain.steps_of(ExtractTag) for name in step.names)


@lru_cache(maxsize=256)
def _removable(tags: tuple[str, ...], later: ExtractionChain) -> frozenset[str]:
    return frozenset(map(str.lower, tags)) - answer_tags(later)
