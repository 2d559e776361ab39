"""Words with which a model announces its answer, or runs on into a question of its own."""

import re

from normeval.steps.base import Step
from normeval.steps.compiling import compiled
from normeval.steps.extraction import plain_latex
from normeval.steps.registry import register_step

_NEXT_TURN = r"""(?mx)
    ^[ \t]*+ (?:\#{1,6}[ ])? \*{0,2}
        (?: Q | (?i:question) (?:[ ]\d{1,3})? | Human | User | USER ) \*{0,2} [ ]? [:：]
    # In "Q2: $5 million" and "Avenue Q: The Musical", the label alone proves nothing.
  | ^[Qq] (?: \d{0,3}: | \d{0,3}\.[ ] ) (?= [^\n?]*+ \? )
  | (?<=\s) Q(?:uestion)?: (?= [^\n:?]{1,300}+ (?: \? | (?<=\sA): | (?<=\sAnswer): ) )
  | <\| (?: im_end | endoftext | end_of_text | eot_id | end ) \|> | </s> | <end_of_turn> | <eos>
"""

_LEAD_IN = r"""(?imx)
    # Only at the start of a clause, which rules out "I doubt the answer is" and "Wrong answer:".
    (?: ^ [^\w\n]{0,8} | [.!?,;:—][ ]{1,2}
      | \b (?: so | thus | therefore | hence | and | but | then | here(?:['’]s|[ ]is) ) [ ]
      | \b I[ ](?:think|believe|would[ ]say) (?:[ ]that)? [ ]
      | [ ] (?<!wrong[ ]) (?<!incorrect[ ]) (?<!the[ ]) (?= final[ ]answer: | (?-i:Answer:) ) )
    # With these capitals it is a title.
    (?! (?-i:The[ ]Answer(?![ ]is)) )
    (?: (?:the|my|our)[ ] )? (?: (?P<final>final)[ ] | (?:correct|right|short|best|exact)[ ] )?
    answer
    (?: (?:[ ]to[ ](?:the|this|that|your)[ ]question)? [ ] (?P<verb>is|would[ ]be)
            (?: [ ]?: | (?=\s) )
            # These talk about the answer without giving it.
            (?![ ](?: not | neither | based | found | stated | supported | well.known )\b)
      | [ ]?[:：] | [ ][-–—](?=[ ]) | [ \t\r]*+(?=\n) )
"""
_SHORT_LEAD_IN = r"(?m)(?:^[ \t]*+|\?[ ])A(?:ssistant)?:(?=\s)"
_FORMULA = r"\$\$?([^$]++)\$\$?\.?|\\[(\[](.+)\\[)\]]\.?"
_LONGEST_PHRASE = 5

# A full stop before a capital, unless it follows an initial or a likely abbreviation; or a reason.
_SENTENCE_END = r"""(?x)
    \. (?<!\b[^\W\d]\.) (?<!\b[A-Z][a-z]\.) (?<!\b[A-Z][a-z]{2}\.) (?<!\bvs\.) (?<!\.\.)
    (?<!\b(?:Prof|Capt|Bros|Corp|Dept|Univ)\.)
    # A second thought belongs to the answer.
    (?: [ ]++(?=[A-Z])(?!(?:Or|Wait|Actually)\b) | \s*+\Z )
  | ,?[ ]because[ ]
"""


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
        turn = compiled(_NEXT_TURN).search(text, after_first_character)
        return (turn and text[: turn.start()].rstrip()) or text


@register_step
class ExtractFinalAnswer(Step):
    """Keep what follows a lead-in such as `Answer:`, `A:` or `The answer is`.

    The last lead-in that says "final" counts, or else the last of all. The answer ends with its
    line, or with its paragraph if it starts on a new line. After "is", or if it is a short phrase,
    it ends with its sentence.
    """

    name = "extract_final_answer"
    examples = (
        ({}, "Let me see.\nFinal answer: Oslo\nIt lies on a fjord."),
        ({}, "So the answer is St. Louis. I hope that helps."),
    )

    def __call__(self, text: str) -> str:
        # Twice, for "Final answer: The answer is Oslo".
        answer = _announced(text)
        return (answer and _announced(answer)) or answer or _without_dollars(text)


def _announced(text: str) -> str:
    """The answer that a lead-in announces, or nothing."""
    lead_in = _find_lead_in(text)
    if not lead_in:
        return ""
    rest = text[lead_in.end() :]
    answer = rest.partition("\n")[0].strip()
    if not answer or answer.endswith(","):
        answer = compiled(r"\n[ \t\r]*+\n").split(rest.strip(), maxsplit=1)[0].rstrip()
    if answer.endswith(":"):
        return rest.strip()
    sentence = compiled(_SENTENCE_END).split(answer, maxsplit=1)[0]
    is_phrase = len(sentence.split()) <= _LONGEST_PHRASE and "\n" not in answer
    if is_phrase or lead_in.groupdict().get("verb"):
        answer = sentence
    return _without_dollars(answer)


def _without_dollars(answer: str) -> str:
    """An answer that is one formula, without LaTeX's marks around it."""
    formula = compiled(_FORMULA).fullmatch(answer)
    return (formula and plain_latex(formula[1] or formula[2])) or answer


def _find_lead_in(text: str) -> re.Match[str] | None:
    if "answer" in text.lower():
        end = len(text.rstrip(" \t\r\n.…"))
        if found := [match for match in compiled(_LEAD_IN).finditer(text) if match.end() < end]:
            return max(reversed(found), key=lambda match: bool(match["final"]))
    # Beside a "B:", an "A:" is one of several choices.
    if ":" in text and not compiled(r"\bB:").search(text):
        return compiled(_SHORT_LEAD_IN).search(text)
    return None
