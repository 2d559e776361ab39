"""HELM's scenario states."""

from collections.abc import Iterable
from functools import partial

from normeval.base.errors import InputError, excerpt
from normeval.readers.fields.messages import Choices, answer_or_missing
from normeval.readers.fields.paths import Computed
from normeval.readers.fields.values import items_of
from normeval.readers.formats.json_text import decode_document
from normeval.readers.formats.json_values import JsonObject, dig
from normeval.readers.formats.table import Table
from normeval.readers.layouts.base import Tool, file_beside
from normeval.readers.layouts.registry import register_tool
from normeval.readers.options import ReadOptions

_PATTERN_SECONDS = 1
_METRICS_OF_THE_POLICY = {"quasi_exact_match", "f1_score"}


def _completions(state: JsonObject) -> list[JsonObject]:
    """As HELM's metrics take them: the likeliest first."""
    if state.get("reference_index") is not None:
        raise InputError("This run scored each option's likelihood, and generated no answer.")
    completions = dig(state, "result", "completions") or ()
    return sorted(completions, key=lambda one: -float(one.get("logprob") or 0))


def _is_cut_off(completion: JsonObject) -> bool:
    return bool(dig(completion, "finish_reason", "reason") == "length")


def _cut_off(state: JsonObject) -> list[bool]:
    return list(map(_is_cut_off, _completions(state)))


def _answers(pattern: str | None, state: JsonObject) -> Choices:
    """With options, a reply stands for the one whose letter it is. Any other is no answer."""
    options, answers = state.get("output_mapping"), Choices()
    for completion in _completions(state):
        text = completion["text"].strip()
        if options is None:
            answers.append(answer_or_missing(text, _is_cut_off(completion)))
        else:
            answers.append(options.get(_found(pattern, text) if pattern else text))
    return answers


def _found(pattern: str, text: str) -> str | None:
    import regex

    try:
        match = regex.search(pattern, text, timeout=_PATTERN_SECONDS)
    except (regex.error, TimeoutError) as error:
        raise InputError(f"output_mapping_pattern {excerpt(pattern)} fails: {error}.") from None
    return match[1 if match.groups() else 0] if match else None


def _names_no_option(pattern: str | None, state: JsonObject) -> bool:
    return state.get("output_mapping") is not None and _answers(pattern, state)[0] is None


def _golds(state: JsonObject) -> object:
    references = state["instance"]["references"]
    return [one["output"]["text"] for one in references if "correct" in items_of(one["tags"])]


def _has_no_golds(state: JsonObject) -> bool:
    return not _golds(state)


def _variant(has_splits: bool, has_trials: bool, state: JsonObject) -> str:
    trial = int(state.get("train_trial_index") or 0) if has_trials else 0
    parts = (
        has_splits and dig(state, "instance", "split"),
        dig(state, "instance", "perturbation", "name"),
        trial and f"trial-{trial}",
    )
    return ":".join(map(str, filter(None, parts)))


def _stated_metrics(table: Table) -> set[str] | None:
    """The metrics that the run's specification names, if it lies beside the state."""
    if not (file := file_beside(table, "run_spec.json")):
        return None
    specs = dig(decode_document(file.whole_text(), file.label), "metric_specs")
    return {str(name) for spec in items_of(specs) for name in items_of(dig(spec, "args", "names"))}


@register_tool
class Helm(Tool):
    """The likeliest completion against the references tagged `correct`. With options, a reply
    that is no option's letter is missing. A result for each split, perturbation and trial."""

    name = "helm"
    title = "HELM scenario state"
    usage = "scenario_state.json"
    marks = ("instance", "request", "train_trial_index")
    id = "instance.id"
    question = "instance.input.text"
    gold = Computed("correct references", _golds)
    cut_off = Computed("finish_reason", _cut_off)
    reads = (*marks, "result", "output_mapping", "reference_index")
    _pattern: str | None = None

    def holds(self, document: JsonObject) -> bool:
        return "adapter_spec" in document and "request_states" in document

    def rows(self, document: JsonObject) -> Iterable[object]:
        self._pattern = dig(document, "adapter_spec", "output_mapping_pattern")
        yield from document["request_states"]

    def adapt(self, table: Table, options: ReadOptions) -> None:
        self.prediction = Computed("result.completions", partial(_answers, self._pattern))
        self.row_warnings = {
            "no reference is tagged correct in {rows}, counted as unanswerable.": _has_no_golds,
            "the reply is no option's letter in {rows}, which HELM takes for no answer.": partial(
                _names_no_option, self._pattern
            ),
        }
        splits = {str(dig(state, "instance", "split")) for state in table.records()}
        variant = partial(_variant, len(splits) > 1, not options.samples)
        self.system = Computed("split, perturbation and trial", variant)
        metrics = _stated_metrics(table)
        if metrics is None or metrics & _METRICS_OF_THE_POLICY:
            self.policy = "helm"
        else:
            self.why_no_policy = "Its run_spec.json has neither quasi_exact_match nor f1_score."
