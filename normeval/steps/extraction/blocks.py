"""Steps that remove what is no part of the reply: a model's reasoning, and its use of tools."""

import re
from collections.abc import Iterator
from functools import cached_property
from itertools import pairwise

from pydantic import Field, field_validator

from normeval.base.compiling import compiled
from normeval.steps.engine.chain import ExtractionChain, LookAheadStep
from normeval.steps.extraction.calls import FINISHING_TOOL, finishing_calls
from normeval.steps.extraction.marks import mark_readers
from normeval.steps.extraction.tags import (
    TAG_NAMES,
    Tag,
    TagName,
    find_tags,
    may_hold_tag,
    without_blocks,
)
from normeval.steps.extraction.turns import continuation_start
from normeval.steps.registry import register_step

_FINAL_CHANNEL = r"<\|channel\|>\s*+final\b[^<]{0,40}+(?:<\|constrain\|>[^<]{0,40}+)?<\|message\|>"
_CHANNEL_END = r"<\|(?:return|end|call|start|channel)\|>"
# Decoding without special tokens glues the names of roles and channels to the text.
_GLUED_OPENING = r"\s*+(?:(analysis(?=[^\W_])|commentary to=)|final(?=[A-Z\d]))"
# Phrases that open and close reasoning in place of tags.
_PHRASES = (
    ("<|channel>thought", "<channel|>"),
    ("Thinking...", "...done thinking."),
    ("Here is my thought process:", "Here is my response:"),
    ("Here are my reasoning steps:", "[BEGIN FINAL RESPONSE]"),
)
_OPENERS = tuple(opener for opener, _ in _PHRASES)
_REPLY_TAGS = frozenset(("solution", "response", "output", "text"))
_THINKING_LABEL = r"""(?ix)
    [\s\#*]{0,12}+
    (?: thinking(?:[ ]process)? | thoughts?(?:[ ]process)? | 思考(?:过程)? ) \**+ [:：] \**+
"""
# Where the part after such a label ends: ahead of an answer or an action, or after a reply's label.
_NEXT_PART = r"""(?mx)
    (?: ^[ \#*]*+ | (?<=[.!?][ ]) )
    (?: (?= (?:Final[ _])?(?:[Aa]nswer|Action)\**+: | (?:FINAL[ _])?ANSWER: | ``` )
      | (?:Final[ ])?(?:Response|Reply|Output) \**+ : \**+ )
  | (?= <[a-z_]++> )
"""
# The list after a colon, and a farewell, belong to the paragraph before them.
_PARAGRAPH_BREAK = r"(?<![:\s])[ \t\r]*+\n[ \t\r]*+\n\s*+(?!Let me know|I hope|Hope |Feel free)"
_LONGEST_TITLE = 4


class BlockStep(LookAheadStep):
    """Removes the blocks that its `tags` enclose."""

    tags: tuple[TagName, ...]

    def removable_tags(self, later: ExtractionChain) -> frozenset[str]:
        """Its tags, except those that a later step reads an answer from."""
        return self._lower_case_tags - later.answer_tags

    @cached_property
    def _lower_case_tags(self) -> frozenset[str]:
        return frozenset(map(str.lower, self.tags))


@register_step
class RemoveReasoning(BlockStep):
    """Remove reasoning blocks, and all of gpt-oss's harmony channels but the final one.

    A block is written `<think>`, `<seed:think>`, `[THINK]`, `◁think▷` or `<|begin_of_thought|>`.
    One that is never closed runs to the end of the text. A closing tag on its own ends a block
    that the prompt opened, so all that precedes it goes. After an opening `Thinking:`, the reply
    is the last paragraph, or starts where an answer is marked.
    """

    name = "remove_reasoning"
    revision = 4
    examples = (
        ({}, "<think>Bergen?</think>Oslo"),
        ({}, "Not Bergen.[/THINK] Oslo"),
        ({}, "analysisBergen? No.assistantfinalOslo"),
        ({}, "<think>Perhaps Oslo, or"),
        ({}, "Thinking: Bergen is smaller.\n\nOslo"),
        ({"prompt_opens": "think"}, "It may be <answer>Oslo</answer>, but"),
    )

    tags: tuple[TagName, ...] = Field(
        default=(
            *("think", "thinking", "thought", "thoughts", "reason", "reasoning", "analysis"),
            *("reflection", "scratchpad", "inner_monologue"),
        ),
        min_length=1,
        description=TAG_NAMES,
    )
    prompt_opens: TagName | None = Field(
        default=None,
        description="The tag, such as `think`, that the chat template opens at the prompt's end. "
        "`true` means `think`. A text that never closes it is all reasoning.",
    )

    @field_validator("prompt_opens", mode="before")
    @classmethod
    def _tag_for_a_switch(cls, value: object) -> object:
        if isinstance(value, bool):
            return "think" if value else None
        return value

    @property
    def only_extracts(self) -> bool:
        return self.prompt_opens is not None

    def extract(self, text: str, later: ExtractionChain) -> str:
        if self.prompt_opens:
            tags = find_tags(text, {self.prompt_opens.lower()})
            closer = next((tag for tag in tags if tag.closes), None)
            text = text[closer.end :].strip() if closer else ""
        text = self._without_blocks(text, later)
        label = compiled(_THINKING_LABEL).match(text)
        return _after_thinking_label(label, later) if label else text

    def _without_blocks(self, text: str, later: ExtractionChain) -> str:
        text = _after_phrases(_final_channel(text))
        if not may_hold_tag(text):
            return text
        reply = without_blocks(text, find_tags(text, self.removable_tags(later)))
        if reply == text:
            return text
        # Some dialects put the reply in a block of its own, after that of the reasoning.
        tags = list(find_tags(reply, _REPLY_TAGS - later.answer_tags))
        if tags and not tags[0].start and not tags[0].closes:
            end = tags[-1].start if tags[-1].closes else len(reply)
            return reply[tags[0].end : end].strip()
        return reply


def _final_channel(text: str) -> str:
    if "<" in text and "<|channel|>" in text:
        _, *finals = compiled(_FINAL_CHANNEL).split(text)
        return compiled(_CHANNEL_END).split(finals[-1], maxsplit=1)[0].strip() if finals else ""
    if "assistant" in text:
        _, glue, final = text.rpartition("assistantfinal")
        if glue:
            return compiled("assistant(?:analysis|commentary)").split(final, maxsplit=1)[0].strip()
        if "assistantanalysis" in text or "assistantcommentary" in text:
            return ""
    if opening := compiled(_GLUED_OPENING).match(text):
        return "" if opening[1] else text[opening.end() :]
    return text


def _after_phrases(text: str) -> str:
    start = text[:60].lstrip()
    if not start.startswith(_OPENERS):
        return text
    for opener, closer in _PHRASES:
        if start.startswith(opener):
            _, closed, reply = text.rpartition(closer)
            # A reply may well open with "Thinking...".
            if closed or not opener.endswith("..."):
                return reply.partition("[END FINAL RESPONSE]")[0].strip() if closed else ""
    return text


def _after_thinking_label(label: re.Match[str], later: ExtractionChain) -> str:
    """Nothing closes the reasoning that a label opens, so the layout must show where it ends."""
    text = label.string[label.end() :].strip()
    own = text[: continuation_start(text, later)].rstrip()
    if next_part := compiled(_NEXT_PART).search(own):
        return text[next_part.end() :].strip()
    breaks = list(compiled(_PARAGRAPH_BREAK).finditer(own)) or compiled("\n").finditer(own)
    starts = [found.end() for found in breaks]
    if not starts:
        is_title = len(own.split()) <= _LONGEST_TITLE and own.rpartition(" ")[2].istitle()
        return label.string if is_title or _ends_in_mark(own, later) else ""
    parts = pairwise(starts)
    marked = (start for start, end in parts if _ends_in_mark(own[start:end], later))
    return text[next(marked, starts[-1]) :]


def _ends_in_mark(text: str, later: ExtractionChain) -> bool:
    for step, seen in mark_readers(later, text):
        mark = step.last_mark(seen)
        if mark and mark.is_firm and not compiled(r"[\w?]").search(seen, mark.end):
            return True
    return False


# Models also put their own answers in these, so they are a tool's only straight after a call.
_REPLIES = frozenset(("result", "results", "output", "response", "context"))
_REACT = rf"""(?msx)
    ^Action (?:[ ]\d++)? : (?![ ]*+{FINISHING_TOOL}\b) (?:(?!^Action(?:[ ]\d++)?:).)*?
    ^Observation (?:[ ]\d++)? :
    .*? (?= ^(?:Thought|Action|Final[ ]Answer|Answer) (?:[ ]\d++)? : | \Z )
"""
_PRINTED = r"(?s)```output\b.*?(?:```|\Z)"


@register_step
class RemoveToolUse(BlockStep):
    """Remove tool calls and tool output, so that what was only retrieved is not the answer.

    Tags are read as `remove_reasoning` reads them. A `<result>` or `<output>` goes only if it
    follows a call. So do ReAct's `Action:` with its `Observation:`, and a fence marked `output`.
    A call that hands in the answer, such as `finish`, stays.
    """

    name = "remove_tool_use"
    revision = 2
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
        if may_hold_tag(text):
            tags = _without_placeholders(text, list(self._tool_tags(text, later)))
            text = without_blocks(text, tags, spared=_finishing_calls)
        if "`" in text:
            text = compiled(_PRINTED).sub("", text)
        if "O" in text and "\nObservation" in text:
            text = compiled(_REACT).sub("", text)
        return text

    def _tool_tags(self, text: str, later: ExtractionChain) -> Iterator[Tag]:
        removable = self.removable_tags(later)
        replies = _REPLIES - later.answer_tags - removable
        last: Tag | None = None
        for tag in find_tags(text, removable | replies):
            if tag.name not in replies or _is_tool_reply(text, tag, last):
                last = tag
                yield tag
            elif last and last.closes and not tag.closes:
                last = None  # The model's own block has begun, so no reply can follow the call.


def _finishing_calls(name: str, block: str) -> str:
    calls = finishing_calls(block) if _is_call(name) else []
    return "\n".join(block[call.start : call.end] for call in calls)


def _is_tool_reply(text: str, tag: Tag, last: Tag | None) -> bool:
    """Whether `tag` opens a block straight after a call, or closes the block that `last` opened."""
    if last is None:
        return False
    if tag.closes:
        return not last.closes and last.name == tag.name
    is_adjacent = compiled(r"\s*+").fullmatch(text, last.end, tag.start)
    return last.closes and _is_call(last.name) and bool(is_adjacent)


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
