"""What a model says to itself before it answers."""

from pydantic import Field

from normeval.steps.engine.chain import ExtractionChain
from normeval.steps.engine.compiling import compiled
from normeval.steps.extraction.blocks import BlockStep, answer_tags
from normeval.steps.extraction.dialects import TAG_NAMES, TagName, find_tags, without_blocks
from normeval.steps.registry import register_step

_FINAL_CHANNEL = r"<\|channel\|>\s*+final\b[^<]{0,40}+(?:<\|constrain\|>[^<]{0,40}+)?<\|message\|>"
_CHANNEL_END = r"<\|(?:return|end|call|start|channel)\|>"
# Decoding without special tokens glues the names of roles and channels to the text.
_GLUED_OPENING = r"\s*+(?:(analysis(?=[^\W_])|commentary to=)|final(?=[A-Z\d]))"
# Pairs that are no tags, and what closes them.
_PHRASES = (
    ("<|channel>thought", "<channel|>"),
    ("Thinking...", "...done thinking."),
    ("Here is my thought process:", "Here is my response:"),
    ("Here are my reasoning steps:", "[BEGIN FINAL RESPONSE]"),
)
_REPLY_TAGS = frozenset(("solution", "response", "output", "text"))


@register_step
class RemoveReasoning(BlockStep):
    """Remove reasoning blocks, and all of gpt-oss's harmony channels but the final one.

    A block is written `<think>`, `<seed:think>`, `[THINK]`, `◁think▷` or `<|begin_of_thought|>`.
    One that is never closed runs to the end of the text. A closing tag on its own ends a block
    that the prompt opened, so all that precedes it goes.
    """

    name = "remove_reasoning"
    revision = 2
    examples = (
        ({}, "<think>Bergen?</think>Oslo"),
        ({}, "Not Bergen.[/THINK] Oslo"),
        ({}, "analysisBergen? No.assistantfinalOslo"),
        ({}, "<think>Perhaps Oslo, or"),
    )

    tags: tuple[TagName, ...] = Field(
        default=(
            *("think", "thinking", "thought", "thoughts", "reason", "reasoning", "analysis"),
            *("reflection", "scratchpad", "inner_monologue"),
        ),
        min_length=1,
        description=TAG_NAMES,
    )

    def extract(self, text: str, later: ExtractionChain) -> str:
        text = _after_phrases(_final_channel(text))
        if "<" not in text and "[" not in text and "◁" not in text:
            return text
        reply = without_blocks(text, find_tags(text, self.names(later)))
        if reply == text:
            return text
        # Some dialects put the reply in a block of its own, after that of the reasoning.
        tags = list(find_tags(reply, _REPLY_TAGS - answer_tags(later)))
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
    for opener, closer in _PHRASES:
        if start.startswith(opener):
            _, closed, reply = text.rpartition(closer)
            # A reply may well open with "Thinking...".
            if closed or not opener.endswith("..."):
                return reply.partition("[END FINAL RESPONSE]")[0].strip() if closed else ""
    return text
