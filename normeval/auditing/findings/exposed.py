"""Golds that are damaged, or that a policy damages, whatever was predicted."""

import re
from collections.abc import Iterator

from normeval.auditing.findings.edits import Clue, Edit, skeleton
from normeval.auditing.findings.merges.lost_marks import lost_marks
from normeval.auditing.findings.merges.marks import MeaningfulMark
from normeval.auditing.findings.respelling import without_respelling
from normeval.language.scripts import UNSPACED
from normeval.policy.model import Policy
from normeval.steps.engine.pipeline import trace_steps

# Every gold whose value a step can change has one of these. Most golds have none.
_MAY_HOLD_A_VALUE = re.compile(r"[^\w\s]\d|[+#<>=*^]|-(?!\w)|[^\x00-\x7f]")
# Joined digits beyond this length, as in 19141918, are no answer that a system would give.
_PLAUSIBLE_DIGITS = 4

# UTF-8 for Latin, Greek and Cyrillic letters and for punctuation, as Windows-1252 shows it.
_TRAIL = "[\x80-\xbf€‚ƒ„…†‡ˆ‰Š‹ŒŽ‘’“”•–—˜™š›œžŸ]"
_MISDECODED = re.compile(
    f"(?<![A-Z]{{2}})[Â-Å]{_TRAIL}|(?:[ÎÏÐÑØÙ]{_TRAIL}){{2}}|[à-ï]{_TRAIL}{{2}}|\ufffd"
)
_UNSPACED_LETTER = re.compile(rf"(?![\W\d])[{UNSPACED}]")


def exposed_clues(policy: Policy, gold: str, normalized: str) -> Iterator[Clue]:
    if not gold.isascii():
        yield from _script_clues(policy, gold, normalized)
    if not normalized.strip() and gold.strip():
        stages = zip(policy.steps, trace_steps(policy.steps, gold), strict=True)
        step = next(step.id for step, text in stages if not text.strip())
        yield Clue.quoting("gold-emptied", step, "Nothing is left of {}.", gold)
    elif gold != normalized and _MAY_HOLD_A_VALUE.search(gold):
        yield from _changed_value(policy, gold, normalized)


def _script_clues(policy: Policy, gold: str, normalized: str) -> Iterator[Clue]:
    if damaged := _MISDECODED.search(gold):
        yield Clue.quoting("gold-misdecoded", None, "{} is a sign of a wrong encoding.", damaged[0])
    if policy.scoring.tokens == "words" and (token := _unspaced_token(normalized)):
        yield Clue.quoting("gold-unspaced", None, "{} counts as one token.", token)


def _unspaced_token(normalized: str) -> str | None:
    tokens = normalized.split()
    return next((token for token in tokens if len(_UNSPACED_LETTER.findall(token)) > 1), None)


def _changed_value(policy: Policy, gold: str, normalized: str) -> Iterator[Clue]:
    if gold.lower() == normalized:
        return
    texts = [gold, *trace_steps(policy.steps, gold)]
    for step, before, after in zip(policy.steps, texts, texts[1:], strict=False):
        edit = without_respelling(Edit(step.id, ("", before), ("", after)))
        if mark := next(filter(_holds_value, lost_marks(edit.before[1], edit.after[1])), None):
            code, message = "gold-value-changed", "{} would accept {}."
            yield Clue.quoting(code, step.id, message, gold, normalized, about=(mark.text,))
            return


def _holds_value(mark: MeaningfulMark) -> bool:
    if mark.code == "digits-joined":
        return len(skeleton(mark.text)) <= _PLAUSIBLE_DIGITS
    if mark.code == "separator-assumed":
        return "." in mark.text  # A comma that was read as decimal has kept its value.
    if mark.code == "symbol-lost":
        return mark.key not in "-/" or mark.text.endswith("-")  # O- counts; N-S and m/s do not.
    return mark.code in ("decimal-lost", "sign-lost")
