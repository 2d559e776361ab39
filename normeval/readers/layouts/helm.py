"""HELM's scenario_state.json."""

from collections.abc import Iterable
from functools import partial
from typing import Any

from normeval.base.errors import InputError
from normeval.readers.fields.messages import Choices, answer_or_missing
from normeval.readers.fields.paths import Computed
from normeval.readers.fields.values import items_of
from normeval.readers.formats.documents import dig
from normeval.readers.formats.table import Table
from normeval.readers.layouts.base import Tool
from normeval.readers.layouts.registry import register_tool
from normeval.readers.options import ReadOptions


def _completions(state: Any) -> Any:
    """As HELM's metrics take them: the likeliest first, trimmed, and letters as their options."""
    if state.get("reference_index") is not None:
        raise InputError("This run scored each option's likelihood, and generated no answer.")
    completions = dig(state, "result", "completions") or ()
    texts = Choices()
    for completion in sorted(completions, key=lambda one: -float(one.get("logprob") or 0)):
        text = completion["text"].strip()
        text = (state.get("output_mapping") or {}).get(text, text)
        texts.append(
            answer_or_missing(text, dig(completion, "finish_reason", "reason") == "length")
        )
    return texts


def _golds(state: Any) -> Any:
    references = state["instance"]["references"]
    return [one["output"]["text"] for one in references if "correct" in items_of(one["tags"])]


def _has_no_golds(state: Any) -> bool:
    return not _golds(state)


def _variant(has_trials: bool, state: Any) -> str:
    trial = int(state.get("train_trial_index") or 0) if has_trials else 0
    parts = (dig(state, "instance", "perturbation", "name"), trial and f"trial-{trial}")
    return ":".join(map(str, filter(None, parts)))


@register_tool
class Helm(Tool):
    """The likeliest completion against the references tagged `correct`. A result for each
    perturbation and trial. `--by instance.split` works."""

    name = "helm"
    title = "HELM scenario state"
    usage = "scenario_state.json"
    marks = ("instance", "request", "train_trial_index")
    id = "instance.id"
    question = "instance.input.text"
    prediction = Computed("result.completions", _completions)
    gold = Computed("correct references", _golds)
    policy = "helm"
    doubts = {"no reference is tagged correct in {rows}, counted as unanswerable.": _has_no_golds}
    reads = (*marks, "result", "output_mapping", "reference_index")

    def holds(self, document: Any) -> bool:
        return "adapter_spec" in document and "request_states" in document

    def rows(self, document: Any) -> Iterable[Any]:
        if dig(document, "adapter_spec", "output_mapping_pattern"):
            self.warnings = ["HELM's output_mapping_pattern was not applied to the answers."]
        yield from document["request_states"]

    def adapt(self, table: Table, options: ReadOptions) -> None:
        self.system = Computed("perturbation and trial", partial(_variant, not options.samples))
