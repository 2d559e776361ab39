"""Answers between tags."""

from collections.abc import Iterator
from functools import cached_property

from pydantic import Field

from normeval.steps.extraction.dialects import TAG_NAMES, TagName, find_tags
from normeval.steps.extraction.marks import Mark, MarkStep
from normeval.steps.registry import register_step

# A pair around these repeats the instruction: "between <answer> and </answer>".
_PLACEHOLDERS = (" and ", "...", " ... ", "…")


@register_step
class ExtractTag(MarkStep):
    """Keep what the last `<answer>...</answer>` holds.

    One tag is enough: a stop sequence may have cut the closing tag, or the prompt may have
    supplied the opening one. `[ANSWER]` and `<|begin_of_answer|>` are the same tag.
    """

    name = "extract_tag"
    revision = 2
    examples = (
        ({}, "<answer>Bergen</answer> No: <answer>Oslo</answer>"),
        ({"tags": ["city"]}, "It is <city>Oslo"),
    )

    tags: tuple[TagName, ...] = Field(
        default=("answer", "final_answer", "final-answer", "finalanswer"),
        min_length=1,
        description=TAG_NAMES,
    )

    @cached_property
    def names(self) -> frozenset[str]:
        return frozenset(map(str.lower, self.tags))

    def marks(self, text: str) -> Iterator[Mark]:
        if "<" not in text and "[" not in text and "◁" not in text:
            return
        tags = list(find_tags(text, self.names))
        found: list[Mark] = []
        is_empty = False
        for tag, following in zip(tags, [*tags[1:], None], strict=False):
            end = following.start if following else len(text)
            content = text[tag.end : end]
            if tag.closes or content in _PLACEHOLDERS:
                continue
            if following is None or content.strip():
                end = following.end if following and following.closes else end
                found.append(Mark(content.strip(), end))
            else:
                is_empty |= following.closes
        yield from reversed(found)
        if not found and is_empty:
            yield Mark("", tags[-1].end, is_firm=False)
        elif not found and tags and tags[0].closes:
            yield Mark(text[: tags[0].start].strip(), tags[0].end, is_firm=False)
