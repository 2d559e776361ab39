"""Unicode normalization forms."""

import unicodedata
from typing import Literal

from pydantic import Field

from normeval.steps.base import Step
from normeval.steps.registry import register_step


@register_step
class UnicodeNormalize(Step):
    """Put the text in a Unicode normalization form, so that equivalent spellings agree."""

    name = "unicode_normalize"
    examples = (({"form": "NFKC"}, "ﬁnal ＡＢＣ"),)

    form: Literal["NFC", "NFD", "NFKC", "NFKD"] = Field(
        default="NFC",
        description="The K forms also fold widths, ligatures and superscripts (10² becomes 102).",
    )

    def __call__(self, text: str) -> str:
        return unicodedata.normalize(self.form, text)
