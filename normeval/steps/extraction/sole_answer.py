"""A gate for rewards: the model must commit to one answer, and mark it."""

from normeval.steps.engine.chain import ExtractionChain, LookAheadStep
from normeval.steps.engine.compiling import compiled
from normeval.steps.extraction.marks import as_seen_by, restates
from normeval.steps.extraction.sums import result_of
from normeval.steps.registry import register_step

_ALTERNATIVE = r"(?i)\W{0,10}(?:or|maybe|perhaps|alternatively)\b"


@register_step
class RequireOneAnswer(LookAheadStep):
    """Leave nothing, unless the steps that follow find exactly one marked answer.

    They say what a mark is: a tag, a box, a JSON field or a lead-in. The same answer may be marked
    more than once, but no "or" may follow it.
    """

    name = "require_one_answer"
    examples = (({}, "Oslo, with no mark"),)

    @property
    def only_extracts(self) -> bool:
        return True

    def extract(self, text: str, later: ExtractionChain) -> str:
        marks = []
        for step, seen in as_seen_by(later, text):
            for mark in step.marks(seen):
                if compiled(_ALTERNATIVE).match(seen, mark.end):
                    return ""
                marks.append(mark)
        if not marks:
            return ""
        given = later(text)
        # With no firm mark, the loose ones must agree.
        answers = {mark.answer for mark in marks if mark.is_firm} or {mark.answer for mark in marks}
        agree = (restates(later(result_of(answer)), given) for answer in answers)
        return text if all(agree) else ""
