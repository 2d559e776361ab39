"""The `scoring` section of a policy."""

from typing import Annotated, Literal

from pydantic import Field

from normeval.base.components import FrozenModel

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
    emptied: Literal["zero", "empty"] = Field(
        default="zero",
        description="A prediction of which extraction leaves nothing scores 0, or counts as ''.",
    )
    blank_predictions: Literal["empty", "zero"] = Field(
        default="empty", description="One of nothing but whitespace counts as '', or scores 0."
    )
    blank_golds: Literal["keep", "drop"] = Field(
        default="keep", description="Golds of nothing but whitespace, before the steps."
    )
    golds: Literal["max", "max_each", "first", "leave_one_out"] = Field(
        default="max",
        description="With `max`, precision and recall go with the best F1; with `max_each` each "
        "has its own best. `leave_one_out` omits each gold in turn and averages the maxima of the "
        "rest.",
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
    quirks: Literal["dpr", "drop", "helm", "inspect", "lighteval"] | None = Field(
        default=None, description="Rules that belong to one benchmark's scorer alone."
    )
