"""Words with which a model announces its answer, or runs on into a question of its own."""

import re
from functools import cache

from normeval.steps.base import Step
from normeval.steps.extraction import plain_latex
from normeval.steps.registry import register_step

_NEXT_TURN = r"""(?mx)
    ^[ \t]*+ (?:\#{1,6}[ ])? \*{0,2}
        (?: Q | (?i:question) (?:[ ]\d{1,3})? | Human | User | USER ) \*{0,2} [ ]? [:：]
    # Within a line, as in "Avenue Q: The Musical", the label alone proves nothing.
  | (?<=\s) Q(?:uestion)?: (?= [^\n:?]{1,300}+ (?: \? | (?<=\sA): | (?<=\sAnswer): ) )
  | <\| (?: im_end | endoftext | end_of_text | eot_id | end ) \|> | </s> | <end_of_turn> | <eos>
"""

_LEAD_IN = r"""(?imx)
    # Only at the start of a clause, which rules out "I doubt the answer is" and "Wrong answer:".
    (?: ^ [^\w\n]{0,8} | [.!?,;:—][ ]{1,2}
      | \b (?: so | thus | therefore | hence | and | but | then ) [ ]
      | \b I[ ](?:think|believe|would[ ]say) (?:[ ]that)? [ ]
      | (?<=\s) (?=final[ ]answer:) )
    # The Answer, with that capital and nothing between, is a title.
    (?! (?-i:The[ ]Answer) )
    (?: (?:the|my|our)[ ] )? (?: (?P<final>final)[ ] | (?:correct|right|short|best|exact)[ ] )?
    answer
    (?: (?:[ ]to[ ](?:the|this|that|your)[ ]question)? [ ] (?P<verb>is|would[ ]be)
            (?: [ ]?: | (?=\s) ) (?![ ](?:not|based|neither)\b)
      | [ ]?[:：] | [ ][-–—=](?=[ ]) | [ \t\r]*+(?=\n) )
"""

# A full stop before a capital, unless it follows an initial or a likely abbreviation.
_SENTENCE_END = r"""(?x)
    \. (?<!\b[^\W\d]\.) (?<!\b[A-Z][a-z]\.) (?<!\b[A-Z][a-z]{2}\.) (?<!\bvs\.) (?<!\.\.)
    (?<!\b(?:Prof|Capt|Bros|Corp|Dept|Univ)\.) (?: [ ]++(?=[A-Z]) | \s*+\Z )
"""

_compiled = cache(re.compile)


@register_step
class RemoveContinuation(Step):
    """Cut the text where the model runs on into another turn.

    A turn starts with `Q:`, `Question:`, `Human:` or `User:`, or after an end token such as
    `<|im_end|>`. A question at the very start is an echo of the prompt, and stays.
    """

    name = "remove_continuation"
    examples = (({}, "Oslo\nQ: And of Sweden?\nA: Stockholm"),)

    def __call__(self, text: str) -> str:
        if ":" not in text and "<" not in text and "：" not in text:
            return text
        after_first_character = len(text) - len(text.lstrip("*# \t\r\n")) + 1
        turn = _compiled(_NEXT_TURN).search(text, after_first_character)
        return (turn and text[: turn.start()].rstrip()) or text


@register_step
class ExtractFinalAnswer(Step):
    """Keep what follows a lead-in such as `Answer:`, `A:` or `The answer is`.

    The last lead-in that says "final" counts, or else the last of all. The answer ends with its
    line or, after "is", with its sentence. One that starts on a new line ends with its paragraph.
    """

    name = "extract_final_answer"
    examples = (
        ({}, "Let me see.\nFinal answer: Oslo\nIt lies on a fjord."),
        ({}, "So the answer is St. Louis. I hope that helps."),
    )

    def __call__(self, text: str) -> str:
        # Twice, for "Final answer: The answer is Oslo".
        answer = _announced(text)
        return (answer and _announced(answer)) or answer or text


def _announced(text: str) -> str:
    """The answer that a lead-in announces, or nothing."""
    lead_in = None
    if "answer" in text.lower():
        end = len(text.rstrip(" \t\r\n.…"))
        found = [match for match in _compiled(_LEAD_IN).finditer(text) if match.end() < end]
        lead_in = max(reversed(found), key=lambda match: bool(match["final"]), default=None)
    # Beside a "B:", an "A:" is one of several choices.
    if not lead_in and "A:" in text and not _compiled(r"\bB:").search(text):
        lead_in = _compiled(r"(?m)(?:^[ \t]*+|\?[ ])A:(?=\s)").search(text)
    if not lead_in:
        return ""
    rest = text[lead_in.end() :]
    answer = rest.partition("\n")[0].strip()
    if not answer:
        answer = _compiled(r"\n[ \t\r]*+\n").split(rest.strip(), maxsplit=1)[0].rstrip()
    if answer.endswith(":"):
        return rest.strip()
    if lead_in.groupdict().get("verb"):
        answer = _compiled(_SENTENCE_END).split(answer, maxsplit=1)[0]
    formula = _compiled(r"(?s)\$\$?([^$]++)\$\$?\.?|\\[(\[](.+)\\[)\]]\.?").fullmatch(answer)
    return plain_latex(formula[1] or formula[2]) if formula else answer
