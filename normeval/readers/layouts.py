"""Where each tool keeps a row's id, question, prediction and golds."""

import json
from functools import partial
from operator import itemgetter
from typing import Any, NamedTuple

from normeval.errors import InputError
from normeval.readers.cells import listed_in
from normeval.readers.inspect_logs import completion_of, question_of
from normeval.readers.paths import Column, Computed, Expression, Path

Paths = tuple[Path, ...]


class Layout(NamedTuple):
    """Of several paths, the first that finds something is used; with none, the usual names are."""

    name: str
    # A file is in this layout if it has all of these columns.
    marks: tuple[str, ...] = ()
    id: Paths = ()
    question: Paths = ()
    prediction: Paths = ()
    gold: Paths = ()
    # The data set's own ids, which are what a gold file has.
    gold_file_id: Paths = ()
    # Each value of this is a system of its own.
    system: Path | None = None
    # Each value of this repeats the same rows.
    copy: Path | None = None
    policy: str | None = None
    # Whether the rows are in the order of the questions.
    is_ordered: bool = True


def _paths(*expressions: str) -> Paths:
    return tuple(Column(text) if text.isidentifier() else Expression(text) for text in expressions)


def _generation(row: Any) -> Any:
    response = row["filtered_resps"][0]
    if isinstance(response, list) and len(response) != 1:
        raise InputError(
            "filtered_resps holds log-likelihoods or several samples, not one generated answer. "
            "Choose one with --prediction-field."
        )
    return response


def _target(row: Any) -> Any:
    """lm-eval passes the target through str(), so a list arrives as a Python literal."""
    target = row["target"]
    listed = listed_in(target) if isinstance(target, str) else None
    return target if listed is None else listed


def _doc_list(*keys: str) -> Computed:
    return Computed(".".join(("doc", *keys)), partial(_list_at, ("doc", *keys)))


def _list_at(keys: tuple[str, ...], value: Any) -> Any:
    for key in keys:
        value = value.get(key) if isinstance(value, dict) else None
    return value if isinstance(value, list) else None


def _chosen(row: Any) -> Any:
    """In FlashRAG's multiple-choice sets, the golds are positions in `choices`."""
    golds, choices = row["golden_answers"], row.get("choices")
    if isinstance(golds, list) and choices and all(str(gold).isdecimal() for gold in golds):
        return [choices[int(gold)] for gold in golds]
    return golds


def _turn_id(row: Any) -> Any:
    return None if None in (row["id"], row["turn_id"]) else f"{row['id']}_{row['turn_id']}"


def _own_cell(key: str) -> Computed:
    return Computed(key, partial(_unescaped, key))


def _unescaped(key: str, row: Any) -> Any:
    """A cell of normeval's own CSV, without the apostrophe that kept it from being a formula."""
    return row[key].removeprefix("'") or None


def _own_prediction(row: Any) -> Any:
    cell = row["prediction"]
    if row["missing"].strip().lower() == "true":
        return None
    spans = listed_in(cell)
    is_list = spans is not None and json.dumps(spans, ensure_ascii=False) == cell
    return spans if is_list else cell.removeprefix("'")


_OWN_MARKS = ("system", "policy", "id", "prediction", "answers", "normalized_prediction")

FLAT = Layout("flat rows")
LAYOUTS = (
    Layout(
        "normeval per-example rows",
        (*_OWN_MARKS, "question", "missing"),
        id=(_own_cell("id"),),
        question=(_own_cell("question"),),
        prediction=(Computed("prediction", _own_prediction),),
        system=_own_cell("system"),
        copy=Column("policy"),
    ),
    Layout("normeval per-example rows", _OWN_MARKS, system=Column("system"), copy=Column("policy")),
    Layout(
        "lm-eval samples",
        ("doc_id", "filtered_resps"),
        id=_paths("doc_id"),
        gold_file_id=_paths("doc.id", "doc.question_id"),
        question=_paths("doc.question", "doc.query", "doc.input"),
        prediction=(Computed("filtered_resps[0]", _generation),),
        gold=(
            _doc_list("answers", "text"),
            _doc_list("answer", "aliases"),
            _doc_list("answers"),
            _doc_list("answer"),
            Computed("target", _target),
        ),
        system=Column("filter"),
    ),
    Layout(
        "Inspect log",
        ("id", "epoch", "target", "output", "messages"),
        question=(Computed("input", question_of),),
        prediction=(Computed("output.completion", completion_of),),
        gold=_paths("target"),
        system=Column("epoch"),
        policy="inspect",
    ),
    Layout(
        "OpenAI batch output",
        ("custom_id", "response"),
        id=_paths("custom_id"),
        prediction=_paths(
            "response.body.choices[0].message.content",
            "response.body.choices[0].text",
            "response.body.output[?type=='message'].content[] | [-1].text",
        ),
        is_ordered=False,
    ),
    Layout(
        "FlashRAG",
        ("golden_answers", "choices"),
        prediction=_paths("output.pred", "pred"),
        gold=(Computed("golden_answers", _chosen),),
    ),
    Layout("FlashRAG", ("golden_answers", "output"), prediction=_paths("output.pred")),
    Layout("CoQA", ("id", "turn_id"), id=(Computed("id and turn_id", _turn_id),)),
    Layout(
        "TriviaQA",
        ("QuestionId", "Answer", "answers"),
        gold=(Computed("Answer.Aliases and Answer.HumanAnswers", itemgetter("answers")),),
    ),
    Layout("HotpotQA", ("supporting_facts", "answer"), policy="hotpotqa"),
    Layout("LongBench", ("pred", "answers", "all_classes")),
    Layout("ragas", ("user_input", "response")),
    Layout("ragas", ("answer", "contexts", "ground_truth")),
    Layout("Hugging Face evaluate", ("id", "prediction_text")),
    Layout("Hugging Face datasets", ("id", "context", "question", "answers")),
)
_NQ_OPEN = Layout("NQ-open", policy="nq-open")


def find_layout(columns: list[str], first_row: Any) -> Layout:
    present = set(columns)
    if present - {"prediction"} == {"question", "answer"} and type(first_row) is dict:
        return _NQ_OPEN if type(first_row.get("answer")) is list else FLAT
    return next((layout for layout in LAYOUTS if present.issuperset(layout.marks)), FLAT)
