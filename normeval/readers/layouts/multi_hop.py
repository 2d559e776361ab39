"""Benchmarks that take several passages: HotpotQA, 2WikiMultihopQA and MuSiQue."""

import json
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import partial
from typing import Any

from normeval.base.errors import InputError
from normeval.base.input_files import InputFile
from normeval.readers.fields.paths import Computed
from normeval.readers.fields.spelled_lists import unspelled
from normeval.readers.fields.values import items_of
from normeval.readers.formats.json_values import JsonObject, dig
from normeval.readers.formats.table import Table, empty_file
from normeval.readers.layouts.base import Tool, file_beside
from normeval.readers.layouts.registry import register_tool
from normeval.readers.options import ReadOptions

_ALIASES = "id_aliases.json"


def _aliases(file: InputFile) -> dict[str, list[object]]:
    """By entity. Despite its name, the file has one object a line."""
    aliases = {}
    for number, line in enumerate(file.whole_text().split("\n"), 1):
        if not line.strip():
            continue
        try:
            entity = json.loads(line)
            aliases[entity["Q_id"]] = [*entity["aliases"], *entity["demonyms"]]
        except (ValueError, LookupError, TypeError, RecursionError):
            raise InputError(
                f"{file.label}, line {number}: each line must be a JSON object with Q_id, "
                "aliases and demonyms. Use the file as 2WikiMultihopQA has it."
            ) from None
    if not aliases:
        raise empty_file(file.label)
    return aliases


def _with_aliases(aliases: Mapping[str, list[object]], row: JsonObject) -> object:
    return [row["answer"], *aliases.get(row["answer_id"], ())]


@register_tool
class HotpotQa(Tool):
    """Answers only. For 2WikiMultihopQA, also the aliases in `id_aliases.json` beside the golds."""

    name = "hotpotqa"
    title = "HotpotQA"
    usage = "predictions.json --gold dev.json"
    marks = ("supporting_facts", "answer")
    is_gold_file = True

    def holds(self, document: JsonObject) -> bool:
        answers = document.get("answer")
        is_map = isinstance(answers, Mapping) and not ("text" in answers or "aliases" in answers)
        return is_map and document.keys() <= {"answer", "sp", "evidence"}

    def rows(self, document: JsonObject) -> Iterable[object]:
        if "sp" in document:
            self.policy = "2wikimultihopqa" if "evidence" in document else "hotpotqa"
        answers: JsonObject = document["answer"]
        return answers

    def adapt(self, table: Table, options: ReadOptions) -> None:
        if "supporting_facts" in table.columns:
            self.policy = "2wikimultihopqa" if "evidences" in table.columns else "hotpotqa"
        if not {"evidences", "answer_id"} <= set(table.columns):
            return
        if file := file_beside(table, _ALIASES):
            self.gold = Computed(f"answer and {_ALIASES}", partial(_with_aliases, _aliases(file)))
            self.reads = ("answer", "answer_id")
        else:
            self.policy = None
            self.why_no_policy = f"Its scorer adds the aliases in {_ALIASES}; put that beside it."


def _musique_golds(row: JsonObject) -> object:
    return [row["answer"], *items_of(unspelled(row["answer_aliases"]))]


@register_tool
class Musique(Tool):
    """`answer` and `answer_aliases`."""

    name = "musique"
    title = "MuSiQue"
    usage = "predictions.jsonl --gold dev.jsonl"
    marks = ("question_decomposition", "answer", "answer_aliases")
    gold = Computed("answer and answer_aliases", _musique_golds)
    policy = "musique"
    reads: Sequence[str] = ("answer", "answer_aliases")
    is_gold_file = True

    def recognises(self, table: Table) -> bool:
        return super().recognises(table) and not _has_unanswerable_rows(table)


def _is_unanswerable(row: object) -> bool:
    return str(dig(row, "answerable")).lower() == "false"


def _has_unanswerable_rows(table: Table) -> bool:
    if "answerable" not in table.columns:
        return False
    table.read_also(["answerable"])
    return any(map(_is_unanswerable, table.records()))


def _numbered(records: Iterable[Any]) -> Iterator[JsonObject]:
    """MuSiQue-Full has each id twice, and pairs predictions with golds by their order."""
    seen: Counter[str] = Counter()
    for row in records:
        seen[row["id"]] += 1
        yield {**row, "id": f"{row['id']}#{seen[row['id']]}"}


@register_tool
class MusiqueFull(Musique):
    """As MuSiQue, on the `answerable` rows. The two rows of an id become `ID#1` and `ID#2`."""

    name = "musique-full"
    title = "MuSiQue-Full"
    warnings = ("only the answerable rows are scored, as in MuSiQue's script.",)
    reads = (*Musique.reads, "id", "question", "answerable")

    def recognises(self, table: Table) -> bool:
        return Tool.recognises(self, table) and _has_unanswerable_rows(table)

    def regroup(self, records: Iterable[Any]) -> Iterable[object]:
        return (row for row in _numbered(records) if not _is_unanswerable(row))


@register_tool
class MusiqueFullPredictions(Tool):
    """`predicted_answer`, where each id is there twice."""

    name = "musique-full-predictions"
    title = "MuSiQue-Full predictions"
    usage = "predictions.jsonl --gold dev.jsonl"
    marks = ("id", "predicted_answer", "predicted_answerable")
    prediction = "predicted_answer"

    def recognises(self, table: Table) -> bool:
        if not super().recognises(table) or "answerable" in table.columns:
            return False
        return set(Counter(str(dig(row, "id")) for row in table.records()).values()) == {2}

    def regroup(self, records: Iterable[Any]) -> Iterable[object]:
        return _numbered(records)
