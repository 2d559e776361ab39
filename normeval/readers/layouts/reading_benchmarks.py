"""Benchmarks that ask about passages: SQuAD, MRQA, CoQA, DROP and TriviaQA."""

import re
from collections.abc import Iterable, Iterator
from operator import itemgetter
from pathlib import PurePath
from typing import Any

from normeval.policy.catalogue import DEFAULT_POLICY
from normeval.readers.fields.paths import Computed
from normeval.readers.formats.json_values import JsonObject, dig, first_of
from normeval.readers.formats.table import Table
from normeval.readers.layouts.base import Tool
from normeval.readers.layouts.registry import register_tool
from normeval.readers.options import ReadOptions


@register_tool
class Squad(Tool):
    """`answers`, never `plausible_answers`; also MLQA, XQuAD, KorQuAD and JSQuAD. `--by title`
    works."""

    name = "squad"
    title = "SQuAD"
    usage = "predictions.json --gold dev.json"
    is_gold_file = True
    _by_content: str | None = None

    def holds(self, document: JsonObject) -> bool:
        return dig(document, "data", 0, "paragraphs") is not None

    def rows(self, document: JsonObject) -> Iterable[object]:
        self._by_content = _squad_policy(document)
        for article in document["data"]:
            title = article.get("title")
            for paragraph in article["paragraphs"]:
                for question in paragraph["qas"]:
                    question.setdefault("title", title)
                    yield question

    def adapt(self, table: Table, options: ReadOptions) -> None:
        name = PurePath(table.label).name
        language = re.search(r"context-(ar|de|en|es|hi|vi|zh)-question", name)
        self.policy = f"mlqa-{language[1]}" if language else self._by_content


def _squad_policy(document: JsonObject) -> str | None:
    version, first = str(document.get("version")), dig(document, "data", 0, "paragraphs", 0)
    if version.startswith("KorQuAD"):
        return "korquad"
    # JSQuAD states no version, and starts each context with its title and this mark.
    if " [SEP] " in str(dig(first, "context")) and not first["context"].isascii():
        return "jsquad"
    if version.removeprefix("v") == "1.1":
        return "squad-v1"
    is_second = (
        version.removeprefix("v") == "2.0" or dig(first, "qas", 0, "is_impossible") is not None
    )
    return DEFAULT_POLICY if is_second else None


@register_tool
class Mrqa(Tool):
    """`answers`, joined on `qid`."""

    name = "mrqa"
    title = "MRQA"
    usage = "predictions.json --gold dev.jsonl.gz"
    marks = ("qas",)
    policy = "squad-v1"
    is_gold_file = True

    def regroup(self, records: Iterable[Any]) -> Iterator[object]:
        header = {}
        for line in records:
            if "header" in line:
                header = line["header"]
            else:
                for question in line["qas"]:
                    # Some sets carry an `id` of their own, but predictions are keyed by `qid`.
                    yield {**header, **question, "id": question.get("qid", question.get("id"))}


def _turn_id(row: JsonObject) -> object:
    return None if None in (row["id"], row["turn_id"]) else f"{row['id']}_{row['turn_id']}"


@register_tool
class Coqa(Tool):
    """`answers` and `additional_answers`, joined on story and turn."""

    name = "coqa"
    title = "CoQA"
    usage = "predictions.json --gold dev.json"
    marks = ("id", "turn_id")
    id = Computed("id and turn_id", _turn_id)
    is_gold_file = True

    def holds(self, document: JsonObject) -> bool:
        return dig(document, "data", 0, "questions", 0, "turn_id") is not None

    def rows(self, document: JsonObject) -> Iterable[object]:
        self.policy = "coqa"
        for story in document["data"]:
            golds: dict[str, list[Any]] = {}
            for answers in (story["answers"], *story.get("additional_answers", {}).values()):
                for answer in answers:
                    golds.setdefault(str(answer["turn_id"]), []).append(answer["input_text"])
            for question in story["questions"]:
                yield {
                    "id": story["id"],
                    "turn_id": question["turn_id"],
                    "source": story.get("source"),
                    "question": question["input_text"],
                    "answers": golds.get(str(question["turn_id"])),
                }


def _drop_answer(answer: JsonObject) -> object:
    if answer.get("number") not in (None, ""):
        return answer["number"]
    if answer.get("spans"):
        return answer["spans"]
    parts = [str(answer["date"][part]) for part in ("day", "month", "year")]
    return " ".join(filter(None, parts))


@register_tool
class Drop(Tool):
    """`answer` and `validated_answers`: a number, else spans, else a date."""

    name = "drop"
    title = "DROP"
    usage = "predictions.json --gold dev.json"
    policy = "drop"
    is_gold_file = True

    def holds(self, document: JsonObject) -> bool:
        return dig(first_of(document.values()), "qa_pairs") is not None

    def rows(self, document: JsonObject) -> Iterable[object]:
        for name, passage in document.items():
            for pair in passage["qa_pairs"]:
                answers = [pair["answer"], *(pair.get("validated_answers") or ())]
                row = {key: value for key, value in pair.items() if key != "answer"}
                yield {**row, "passage_id": name, "answers": list(map(_drop_answer, answers))}


@register_tool
class TriviaQa(Tool):
    """`Aliases` and `HumanAnswers`. In the web domain the ids are `QuestionId--Filename`;
    `--rows Data` gives one row a question."""

    name = "triviaqa"
    title = "TriviaQA"
    usage = "predictions.json --gold wikipedia-dev.json"
    marks = ("QuestionId", "Question", "Answer", "QuestionSource")
    policy = "triviaqa"
    is_gold_file = True

    def holds(self, document: JsonObject) -> bool:
        return dig(document, "Data", 0, "QuestionId") is not None

    def rows(self, document: JsonObject) -> Iterable[object]:
        self.gold = Computed("Answer.Aliases and Answer.HumanAnswers", itemgetter("answers"))
        verified = document.get("VerifiedEval")
        for item in document["Data"]:
            if verified and not item.get("QuestionPartOfVerifiedEval", True):
                continue
            ids = [item["QuestionId"]]
            if document.get("Domain") == "Web":
                # There, a question is asked once for each of its documents.
                pages = [*item.get("EntityPages", ()), *item.get("SearchResults", ())]
                pages = [p for p in pages if not verified or p.get("DocPartOfVerifiedEval", True)]
                ids = list(dict.fromkeys(f"{ids[0]}--{page['Filename']}" for page in pages))
            golds = item["Answer"]["Aliases"] + item["Answer"].get("HumanAnswers", [])
            for id in ids:
                yield {**item, "id": id, "answers": golds}
