"""Letter case."""

from normeval.steps.base import Step
from normeval.steps.registry import register_step


@register_step
class Lowercase(Step):
    """Lower-case the text with Python's `str.lower`, as SQuAD does."""

    name = "lowercase"
    examples = (({}, "The Eiffel Tower"),)
    joins = True

    def __call__(self, text: str) -> str:
        return text.lower()


@register_step
class Casefold(Step):
    """Fold case as Unicode defines it for comparison, which goes further than `lowercase`."""

    name = "casefold"
    examples = (({}, "Straße"),)
    joins = True

    def __call__(self, text: str) -> str:
        return text.casefold()
