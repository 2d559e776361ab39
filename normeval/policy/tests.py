"""The `tests` section of a policy."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path
from typing import Annotated, Any, NamedTuple, Self

from pydantic import BeforeValidator, Field

from normeval.base.components import FrozenModel
from normeval.base.errors import PolicyError, excerpt

# What a test may expect: of exact match, and of the verdict.
EXPECTATIONS = ("match", "differ", "accept", "reject")


def _has_shape(shapes: dict[int, str], test: object) -> object:
    if isinstance(test, list | tuple) and len(test) in shapes:
        return test
    is_long = isinstance(test, list) and len(test) > max(shapes)
    cure = " Quote a text that holds a comma" if is_long else ""
    raise ValueError(f"a test is {' or '.join(shapes.values())}, but found {excerpt(test)}.{cure}")


_PAIR = {2: "[prediction, gold]"}
_Pair = Annotated[tuple[str, str], BeforeValidator(partial(_has_shape, _PAIR))]
_Judged = Annotated[
    tuple[str, ...],
    Field(min_length=2, max_length=3),
    BeforeValidator(partial(_has_shape, _PAIR | {3: "[prediction, gold, question]"})),
]


class PolicyTest(NamedTuple):
    expect: str
    prediction: str
    golds: Sequence[str]
    question: str | None = None
    known_failure: bool = False
    # For a test from a file, the file and the line, as the start of a message.
    place: str = ""


class Tests(FrozenModel):
    """[prediction, gold] pairs that `normeval policy check` tries."""

    match: tuple[_Pair, ...] = Field(default=(), description="Exact match must be 1.")
    differ: tuple[_Pair, ...] = Field(default=(), description="Exact match must be 0.")
    accept: tuple[_Judged, ...] = Field(
        default=(), description="The verdict must be yes. A third item is the question."
    )
    reject: tuple[_Judged, ...] = Field(
        default=(), description="The verdict must be no. A third item is the question."
    )
    file: str | None = Field(
        default=None, description="More tests in CSV or JSON Lines, relative to the policy."
    )
    known_failures: tuple[_Pair, ...] = Field(
        default=(), description="Tests that are known to fail. They do not fail the check."
    )

    def relative_to(self, directory: Path) -> Self:
        return self.model_copy(update={"file": str(directory / self.file)}) if self.file else self

    def written_out(self) -> dict[str, Any]:
        """The tests that need no other file, as plain data."""
        data = {key: value for key, value in self.options().items() if key != "file"}
        pairs = [test[:2] for expect in EXPECTATIONS for test in data.get(expect, ())]
        known = [pair for pair in data.pop("known_failures", ()) if pair in pairs]
        return data | ({"known_failures": known} if known else {})

    def with_those_of_file(self, from_file: Sequence[PolicyTest]) -> list[PolicyTest]:
        """All the tests, with the known failures marked."""
        tests = [
            PolicyTest(expect, prediction, [gold], *question)
            for expect in EXPECTATIONS
            for prediction, gold, *question in getattr(self, expect)
        ]
        tests += from_file
        pairs = [{(test.prediction, gold) for gold in test.golds} for test in tests]
        for pair in self.known_failures:
            if not any(pair in own for own in pairs):
                raise PolicyError(
                    f"tests.known_failures: {list(pair)} is none of the tests. List it under "
                    "match, differ, accept or reject as well."
                )
        return [
            test if own.isdisjoint(self.known_failures) else test._replace(known_failure=True)
            for test, own in zip(tests, pairs, strict=True)
        ]
