"""TriviaQA."""

from collections.abc import Iterable
from operator import itemgetter
from typing import Any

from normeval.readers.fields.paths import Computed
from normeval.readers.formats.documents import dig
from normeval.readers.layouts.base import Tool
from normeval.readers.layouts.registry import register_tool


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

    def holds(self, document: Any) -> bool:
        return dig(document, "Data", 0, "QuestionId") is not None

    def rows(self, document: Any) -> Iterable[Any]:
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
