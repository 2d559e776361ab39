"""A user's function as a step or a metric. Neither is registered, so no file can name one."""

from typing import Any

from pydantic import ConfigDict

from normeval.base.components import Component
from normeval.base.errors import PolicyError, excerpt
from normeval.base.user_functions import UserFunction
from normeval.metrics.base import Metric
from normeval.metrics.row import Row
from normeval.policy.columns import TAKEN_COLUMNS
from normeval.steps.base import Step
from normeval.steps.engine.pipeline import StepError
from normeval.verdict.rule import Accept


class RunsFunction(Component):
    model_config = ConfigDict(arbitrary_types_allowed=True)
    name = "function"

    function: UserFunction

    def options(self) -> dict[str, Any]:
        return {"source": self.function.digest}

    def raised(self, error: BaseException, *texts: object) -> StepError:
        return StepError(
            f"{self.function.name}({', '.join(map(excerpt, texts))}) raised "
            f"{type(error).__name__}: {error}. Fix the function, or the row."
        )


class FunctionStep(RunsFunction, Step):
    """A function of one text."""

    def __call__(self, text: str) -> str:
        try:
            result = self.function(str(text))
        except (Exception, SystemExit) as error:
            raise self.raised(error, text) from error
        if not isinstance(result, str):
            raise StepError(
                f"{self.function.name}({excerpt(text)}) gave {excerpt(result)}. "
                "A function of one text must give a text."
            )
        return result


class FunctionMetric(RunsFunction, Metric):
    """A function of a prediction and a gold. An unanswerable question has the gold ''."""

    def score_row(self, row: Row) -> float:
        prediction, golds = str(row.raw_prediction), list(map(str, row.raw_golds)) or [""]
        if self.function.takes_all_golds:
            return self._value(prediction, golds)
        return max(self._value(prediction, gold) for gold in golds)

    def _value(self, prediction: str, gold: str | list[str]) -> float:
        try:
            result = self.function.compare(prediction, gold)
        except (Exception, SystemExit) as error:
            raise self.raised(error, prediction, gold) from error
        if (share := as_share(result)) is None:
            raise StepError(
                f"{self.function.name} gave {excerpt(result)} for {excerpt(prediction)} and "
                f"{excerpt(gold)}. It must give true or false, or one number from 0 to 1."
            )
        return share


def as_share(result: Any) -> float | None:
    is_number = hasattr(result, "__float__") and getattr(result, "ndim", 0) == 0
    return float(result) if is_number and 0 <= float(result) <= 1 else None


def column_for(function: UserFunction) -> str:
    return f"{function.name}_score" if function.name in TAKEN_COLUMNS else function.name


def function_sections(function: UserFunction) -> dict[str, object]:
    """The fields of the policy that is this function."""
    if not function.compares:
        return {"steps": (FunctionStep(id=function.name, function=function),)}
    if function.takes_all_predictions:
        raise PolicyError(
            f"{function.name} takes a list of predictions. Wrap it in a function of one "
            "prediction and one gold."
        )
    column = column_for(function)
    return {
        "metrics": (FunctionMetric(id=column, function=function),),
        "accept": Accept(metric=column),
    }


def no_file_form(function: UserFunction) -> PolicyError:
    reference = function.reference or f"FILE.py:{function.name}"
    return PolicyError(
        f"'{function.name}' is a Python function, and a policy file cannot name code. Write it as "
        f"a policy first: normeval policy import {reference} --output FILE"
    )
