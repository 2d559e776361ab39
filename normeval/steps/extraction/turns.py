"""Whose turn a text is: the model's own, another speaker's, or one that the model made up."""

import re
from itertools import pairwise

from normeval.base.compiling import compiled
from normeval.language.withdrawals import SECOND_THOUGHT
from normeval.language.words import word_set
from normeval.steps.base import Step
from normeval.steps.engine.chain import ExtractionChain, LookAheadStep
from normeval.steps.extraction.marks import firm_marks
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
# What is left of ChatML's headers. They count only as a pair, with text before and between them.
_BARE_HEADER = r"\n(user|tool|assistant)\r?(?:\n|\Z)"
_WORD_HEADER = rf"""(?mxi)
    ^ (?:\#{{1,6}}[ ])? \*{{0,2}} ((?!model|function|observation)(?:{_ROLES}))
    (?: \*{{0,2}} : \*{{0,2}} | \r?\n )
"""

_QUESTION_LINE = r"""(?x) \n (?!\n) (?:
    [ \t]*+ (?:\#{1,6}[ ])? \*{0,2}
        (?: Q | Human | User | USER | 问题 | 問題 | 質問 | 질문 | 问 | 問 | प्रश्न | سؤال | السؤال
          | (?i:question|frage|pregunta|pergunta|domanda|vraag|вопрос|pytanie|soru) (?:[ ]\d{1,3})?
        ) \*{0,2} [ ]? [:：]
    # In "Q2: $5 million" and "Avenue Q: The Musical", the label alone proves nothing.
  | [Qq] (?: \d{0,3}: | \d{0,3}\.[ ] ) (?= [^\n?]*+ \? ) )
"""
_INLINE_QUESTION = r"Q(?<=\sQ)(?:uestion)?:(?=[^\n:?]{1,300}+(?:\?|(?<=\sA):|(?<=\sAnswer):))"
# A reply may use these for its own parts, so they start a new item only once it has answered.
_TASK_LABELS = word_set(
    "problem exercise task puzzle riddle aufgabe problème exercice problema ejercicio задача 题目"
)
_ITEM_LABELS = _TASK_LABELS | word_set(
    "question example prompt input instruction query passage context claim premise sentence 例题"
)
_ITEM_LABEL = "|".join(f"{label.title()}|{label.upper()}" for label in sorted(_ITEM_LABELS))
_ITEM_LINE = rf"""(?x) \n (?!\n) [ \t\#*\[]{{0,12}}+ (?=\w)
    (?: (?P<label> {_ITEM_LABEL} | Q | (?:Next|New|Another)[ ](?i:question|problem|example|task) )
        (?P<number> [ ]?\#?\d{{1,3}} )? [*\]]{{0,2}} (?: [ ]?[:：] | (?(number)[.)\r\n]|\r?\n) )
      | \d{{1,3}} [.)] [ ] (?= [^\n?]*+ (?: \? | \n\(?A[.)] ) )
      | (?= (?:[A-Z][a-z]++:[ ])? (?:Wh(?:at|o|ich|en|ere)|How) [ ] [^\n?]*+ \?
            \r?\n (?:Answer|A): ) )
"""
_FINAL_MARK = r"(?i)final[ _]answer|####[ ]?[-$]?\d"
# A few-shot completion, whose prompt supplied the lead-in, and not a greeting or a heading.
_BARE_ANSWER = r"""(?ix) \s*+
    (?! (?: sure | ok | okay | certainly | alright | let | here | of[ ]course
          | solution | analysis | summary | overview | step )\b )
    [^\s:\#*!]++ (?:[ ][^\s:!]++){0,2} \s*+
"""
_REPLY_LINE = r"\n(?:Output|Solution|Response|A):"
# "Problem: I forgot the tax" is about the reply itself.
_ABOUT_ITSELF = r"[\s*]*+(?:I|[Ww]e|[Tt]h(?:is|at)|[Mm]y)\b"
_CONTEXT = 200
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
    model has run on. Bare `user` and `assistant` lines are what decoding left of a template.
    """

    name = "extract_last_turn"
    revision = 2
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


def _may_hold_token(text: str) -> bool:
    """Plain search is much faster than the pattern, and fastest for a single character."""
    if "[" in text and ("INST]" in text or "TOOL_RESULTS]" in text):
        return True
    return "<" in text and any(map(text.__contains__, ("|", "｜", "_", ":bos>")))


def _headers(text: str) -> list[re.Match[str]]:
    if _may_hold_token(text) and (found := list(compiled(_TOKEN_HEADER).finditer(text))):
        return found
    if "ipython" in text and compiled(r"ipython\r?\n\r?\n").search(text):
        return list(compiled(_GLUED_HEADER).finditer(text))
    if "\n" in text and "\nassistant" in text and (found := _bare_headers(text)):
        return found
    if compiled(_WORD_HEADER).match(text, len(text) - len(text.lstrip())):
        found = list(compiled(_WORD_HEADER).finditer(text))
        # "System: the nervous system" is no transcript.
        return found if len(found) > 1 else []
    return []


def _bare_headers(text: str) -> list[re.Match[str]]:
    found = list(compiled(_BARE_HEADER).finditer(text))
    has_pair = any(
        first[1] != "assistant" and second[1] == "assistant" for first, second in pairwise(found)
    )
    return found if has_pair else []


@register_step
class RemoveContinuation(LookAheadStep):
    """Cut the text where the model runs on into another turn.

    A turn starts with `Q:`, `Question:`, `Human:` or `User:`, or after an end token such as
    `<|im_end|>`. A question at the very start is an echo of the prompt, and stays. After an
    answer, `Problem:`, `Example:`, a numbered question and the like start a turn too.
    """

    name = "remove_continuation"
    revision = 4
    examples = (({}, "Oslo\nQ: And of Sweden?\nA: Stockholm"),)

    def extract(self, text: str, later: ExtractionChain) -> str:
        end = continuation_start(text, later)
        return text[:end].rstrip() if end < len(text) else text


def continuation_start(text: str, later: ExtractionChain) -> int:
    """Where the model runs on, or the text's length. `later` says what an answer is."""
    own = text[: _next_turn(text)]
    return _next_item(own, later) if "\n" in own else len(own)


def _next_turn(text: str) -> int:
    if ":" not in text and "<" not in text and "：" not in text:
        return len(text)
    after_first_character = len(text) - len(text.lstrip("*# \t\r\n")) + 1
    starts = [
        turn.start()
        for sign, pattern in (("\n", _QUESTION_LINE), ("Q", _INLINE_QUESTION), ("<", _END_TOKEN))
        if sign in text and (turn := compiled(pattern).search(text, after_first_character))
    ]
    return min(starts, default=len(text))


def _next_item(text: str, later: ExtractionChain) -> int:
    last_uses: dict[str, int] = {}
    indent = len(text) - len(text.lstrip())
    for line in compiled(_ITEM_LINE).finditer(f"\n{text}"):
        start, label = max(line.start() - 1, 0), (line["label"] or "").lower()
        is_echo = start <= indent and label and not line["number"]
        if is_echo:
            continue
        end = line.end() - 1
        if label in last_uses:
            is_done = _closes_item(text[last_uses[label] : start], line, later)
        else:
            is_done = _has_answered(text[:start], text[end:], later)
        if is_done and not _reconsiders(text[end : end + _CONTEXT]):
            return start
        last_uses[label] = start
    return len(text)


def _closes_item(part: str, repeated: re.Match[str], later: ExtractionChain) -> bool:
    """Whether the `part` under a label answers the question, given the label's next use.

    A reply may work through several examples or numbered problems, each with an answer. But it has
    only one `Problem:`, and one final answer.
    """
    is_only_one = (repeated["label"] or "").lower() in _TASK_LABELS and not repeated["number"]
    may_close = is_only_one or compiled(_FINAL_MARK).search(part)
    return bool(may_close) and any(mark.answer for mark in firm_marks(later, part))


def _has_answered(before: str, after: str, later: ExtractionChain) -> bool:
    if compiled(_BARE_ANSWER).fullmatch(before):
        return bool(compiled(_REPLY_LINE).search(after)) or any(firm_marks(later, after))
    return any(mark.answer for mark in firm_marks(later, before))


def _reconsiders(text: str) -> bool:
    return bool(compiled(_ABOUT_ITSELF).match(text) or compiled(SECOND_THOUGHT).search(text))
