from pydantic import Field

import normeval


@normeval.register_step
class RemoveTitle(normeval.Step):
    """Remove a title, such as Dr, from the front of a name."""

    name = "titles.remove"

    titles: tuple[str, ...] = Field(default=("Dr", "Prof"), description="Without full stops.")

    def __call__(self, text: str) -> str:
        first, _, rest = text.partition(" ")
        return rest if rest.strip() and first.removesuffix(".") in self.titles else text


@normeval.register_metric
class SameLength(normeval.Metric):
    """Whether both texts are as long."""

    name = "titles.same_length"

    def __call__(self, prediction: str, gold: str) -> float:
        return float(len(prediction) == len(gold))
