"""The one table of steps."""

from typing import TypeVar

from normeval.base.registry import Registry
from normeval.steps.base import Step

StepType = TypeVar("StepType", bound=type[Step])

STEPS: Registry[Step] = Registry(
    "step",
    Step,
    package="normeval.steps",
    group="normeval.steps",
    # All that `squad-official` needs. Keep these modules small, as every run imports them.
    common=("text.case", "text.punctuation", "text.words", "text.whitespace"),
)
find_step = STEPS.find
all_steps = STEPS.all


def register_step(step: StepType) -> StepType:
    """Class decorator that makes a `Step` subclass available to policies under its `name`."""
    STEPS.register(step)
    return step
