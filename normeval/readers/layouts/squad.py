"""SQuAD, and the benchmarks that took its layout."""

import re
from collections.abc import Iterable
from pathlib import PurePath
from typing import Any

from normeval.policy.catalogue import DEFAULT_POLICY
from normeval.readers.formats.documents import dig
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

    def holds(self, document: Any) -> bool:
        return dig(document, "data", 0, "paragraphs") is not None

    def rows(self, document: Any) -> Iterable[Any]:
        self._by_content = _policy(document)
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


def _policy(document: Any) -> str | None:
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
