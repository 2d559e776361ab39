"""Rows that are no tool's."""

import re
from pathlib import PurePath

from normeval.policy.catalogue import DEFAULT_POLICY
from normeval.readers.formats.table import Table
from normeval.readers.layouts.base import Tool
from normeval.readers.layouts.registry import register_tool
from normeval.readers.options import ReadOptions

_SAYS_NOTHING = {
    *("dev", "test", "train", "val", "valid", "validation", "eval", "combined", "results"),
    *("gold", "golds", "answers", "pred", "preds", "predictions"),
}
_POLICIES = {
    **{name: name for name in ("triviaqa", "hotpotqa", "musique", "popqa", "drop", "coqa", "gaia")},
    **{name: name for name in ("docvqa", "chartqa", "textvqa", "jsquad", "korquad")},
    **{name: name for name in ("mlqa", "mkqa", "ruler", "kilt")},
    "locomo": "locomo-by-category",
    **dict.fromkeys(("nq", "nqopen", "naturalquestions"), "nq-open"),
    **dict.fromkeys(("2wiki", "2wikimultihopqa"), "2wikimultihopqa"),
    **dict.fromkeys(("squadv1", "squadv11"), "squad-v1"),
    **dict.fromkeys(("squad2", "squadv2", "squadv20"), DEFAULT_POLICY),
    "vqav2": "vqa-v2",
}


def telling_words(label: str) -> list[str]:
    """The words of a file's own name that could say what is in it."""
    stem = PurePath(PurePath(label).name.lower().removesuffix(".gz")).stem
    return [word for word in re.findall(r"[^\W_]+", stem) if word not in _SAYS_NOTHING]


@register_tool
class Flat(Tool):
    """The usual column names, or one answer a line. A file named for a benchmark alone, as
    `triviaqa-dev.jsonl` is, has that benchmark's policy."""

    name = "flat"
    title = "flat rows"
    usage = "rows.csv"

    def adapt(self, table: Table, options: ReadOptions) -> None:
        self.policy = _POLICIES.get("".join(telling_words(table.label)))
