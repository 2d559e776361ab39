"""Whose turn a text is: the model's own, another speaker's, or one that the model made up."""

import re

from normeval.base.compiling import compiled
from normeval.steps.base import Step
from normeval.steps.registry import register_step

_ROLES = "system|developer|user|human|assistant|model|tool|ipython|observation|function"
_OWN_ROLES = ("assistant", "model", "chatbot", "answer", "/inst", "/tool_results")
# In each header, the one group that takes part is the role.
_TOKEN_HEADER = rf"""(?x)
    < (?: (?: \|im_start\|> | start_of_turn> | \|turn> | seed:bos> ) [ ]? (\w++) (?:<\|im_sep\|>)?
        | \|start\|> ([\w.-]++) (?:<\|message\|>)?
        | \|(?:start_header_id|header_start|start_of_role)\|> (\w++) <\|\w++\|>
        | [|｜] (?i:({_ROLES}|chatbot)) (?:_TOKEN)? [|｜]> )
  | \[ (/?INST | /?TOOL_RESULTS) \]
    # What is left of a header when special tokens are skipped in decoding.
  | user\r?\n (?=<tool_response>) ()
  | </tool_response> \s*+ (assistant) \r?\n
"""
# What is left of Llama's headers. They look like prose, so they count only with an `ipython` turn.
_GLUED_HEADER = r"(ipython|assistant)\r?\n\r?\n"
_WORD_HEADER = rf"""(?mxi)
    ^ (?:\#{{1,6}}[ ])? \*{{0,2}} ((?!model|function|observation)(?:{_ROLES}))
    (?: \*{{0,2}} : \*{{0,2}} | \r?\n )
"""

_QUESTION_LINE = r"""(?x) \n (?:
    [ \t]*+ (?:\#{1,6}[ ])? \*{0,2}
        (?: Q | Human | User | USER | 问题 | 問題 | 質問 | 질문 | 问 | 問 | प्रश्न | سؤال | السؤال
          | (?i:question|frage|pregunta|pergunta|domanda|vraag|вопрос|pytanie|soru) (?:[ ]\d{1,3})?
        ) \*{0,2} [ ]? [:：]
    # In "Q2: $5 million" and "Avenue Q: The Musical", the label alone proves nothing.
  | [Qq] (?: \d{0,3}: | \d{0,3}\.[ ] ) (?= [^\n?]*+ \? ) )
"""
_INLINE_QUESTION = r"Q(?<=\sQ)(?:uestion)?:(?=[^\n:?]{1,300}+(?:\?|(?<=\sA):|(?<=\sAnswer):))"
_END_TOKEN = r"""(?x)
    < (?: \| (?: im_end | endoftext | end_of_text | eot_id | eom_id | eot | end | return
               | END_OF_TURN_TOKEN ) \|
        | /s | end_of_turn | turn\| | (?:seed:)?eos | ｜end▁of▁sentence｜ ) >
"""


@register_step
class ExtractLastTurn(Step):
    """Keep the last assistant turn of a chat transcript.

    Turns are marked by a chat template's tokens, such as ChatML's, Llama's, Gemma's or Mistral's.
    Plain `User:` and `Assistant:` lines count only if the text opens with one; anywhere else, the
    model has run on.
    """

    name = "extract_last_turn"
    examples = (
        ({}, "<|im_start|>user\nBergen?<|im_end|><|im_start|>assistant\nOslo"),
        ({}, "User: Capital?\nAssistant: Bergen\nUser: Sure?\nAssistant: Oslo"),
    )

    def __call__(self, text: str) -> str:
        headers = _headers(text)
        if not headers:
            return text
        end = len(text)
        for header in reversed(headers):
            if header[header.lastindex or 0].lower() in _OWN_ROLES:
                return text[header.end() : end].strip()
            end = header.start()
        return text[:end].strip()


def _headers(text: str) -> list[re.Match[str]]:
    if ("<" in text or "[" in text) and (found := list(compiled(_TOKEN_HEADER).finditer(text))):
        return found
    if "ipython" in text and compiled(r"ipython\r?\n\r?\n").search(text):
        return list(compiled(_GLUED_HEADER).finditer(text))
    if compiled(_WORD_HEADER).match(text, len(text) - len(text.lstrip())):
        found = list(compiled(_WORD_HEADER).finditer(text))
        # "System: the nervous system" is no transcript.
        return found if len(found) > 1 else []
    return []


@register_step
class RemoveContinuation(Step):
    """Cut the text where the model runs on into another turn.

    A turn starts with `Q:`, `Question:`, `Human:` or `User:`, or after an end token such as
    `<|im_end|>`. A question at the very start is an echo of the prompt, and stays.
    """

    name = "remove_continuation"
    revision = 2
    examples = (({}, "Oslo\nQ: And of Sweden?\nA: Stockholm"),)

    def __call__(self, text: str) -> str:
        if ":" not in text and "<" not in text and "：" not in text:
            return text
        after_first_character = len(text) - len(text.lstrip("*# \t\r\n")) + 1
        starts = [
            turn.start()
            for sign, pattern in (
                ("\n", _QUESTION_LINE),
                ("Q", _INLINE_QUESTION),
                ("<", _END_TOKEN),
            )
            if sign in text and (turn := compiled(pattern).search(text, after_first_character))
        ]
        return text[: min(starts)].rstrip() if starts else text
