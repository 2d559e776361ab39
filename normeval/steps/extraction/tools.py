"""What an agent sends to its tools, and what they send back."""

from collections.abc import Iterator

from pydantic import Field

from normeval.steps.engine.chain import ExtractionChain
from normeval.steps.engine.compiling import compiled
from normeval.steps.extraction.blocks import BlockStep, answer_tags
from normeval.steps.extraction.dialects import TAG_NAMES, Tag, TagName, find_tags, without_blocks
from normeval.steps.registry import register_step

# Models also put their own answers in these, so they are a tool's only straight after a call.
_REPLIES = frozenset(("result", "results", "output", "response", "context"))
_REACT = r"""(?msx)
    ^Action (?:[ ]\d++)? : (?![ ]*+(?:Finish|Final[ ]Answer)) (?:(?!^Action(?:[ ]\d++)?:).)*?
    ^Observation (?:[ ]\d++)? :
    .*? (?= ^(?:Thought|Action|Final[ ]Answer|Answer) (?:[ ]\d++)? : | \Z )
"""
_PRINTED = r"(?s)```output\b.*?(?:```|\Z)"


@register_step
class RemoveToolUse(BlockStep):
    """Remove tool calls and tool output, so that what was only retrieved is not the answer.

    Tags are read as `remove_reasoning` reads them. A `<result>` or `<output>` goes only if it
    follows a call. So do ReAct's `Action:` with its `Observation:`, and a fence marked `output`.
    """

    name = "remove_tool_use"
    examples = (
        ({}, "<search>capital</search><information>Bergen was.</information>Oslo"),
        ({}, "Action: search[capital]\nObservation: Bergen was.\nFinal Answer: Oslo"),
    )

    tags: tuple[TagName, ...] = Field(
        default=(
            *("tool", "tool_call", "tool_calls", "tool_calls_section", "tool_use", "tool_code"),
            *("call_tool", "function", "function_call", "function_calls", "python", "python_tag"),
            *("search", "search_query", "query", "web_search", "tool_response", "tool_responses"),
            *("tool_result", "tool_results", "tool_output", "tool_outputs", "function_response"),
            *("function_result", "function_results", "information", "observation", "interpreter"),
            *("search_result", "search_results", "documents"),
        ),
        min_length=1,
        description=TAG_NAMES,
    )

    def extract(self, text: str, later: ExtractionChain) -> str:
        if "<" in text or "[" in text or "◁" in text:
            text = without_blocks(
                text, _without_placeholders(text, list(self._tool_tags(text, later)))
            )
        if "`" in text:
            text = compiled(_PRINTED).sub("", text)
        if "O" in text and "\nObservation" in text:
            text = compiled(_REACT).sub("", text)
        return text

    def _tool_tags(self, text: str, later: ExtractionChain) -> Iterator[Tag]:
        replies = _REPLIES - answer_tags(later) - self.names(later)
        last: Tag | None = None
        for tag in find_tags(text, self.names(later) | replies):
            if tag.name in replies:
                if last is None:
                    continue
                if tag.closes and (last.closes or last.name != tag.name):
                    continue
                is_next = compiled(r"\s*+").fullmatch(text, last.end, tag.start)
                if not tag.closes and not (last.closes and _is_call(last.name) and is_next):
                    last = None if last.closes else last
                    continue
            yield (last := tag)


def _without_placeholders(text: str, tags: list[Tag]) -> list[Tag]:
    """A tag in mid-sentence that nothing closes, as in "run grep <query>", opens no block."""
    closed = {tag.name for tag in tags if tag.closes}
    return [
        tag
        for tag in tags
        if tag.name in closed or not compiled("(?<=[a-z] )").match(text, tag.start)
    ]


def _is_call(name: str) -> bool:
    return not compiled("result|response|output|information|observation|context|doc").search(name)
