"""The differences between two policies as switches: all off is the first, all on the second."""

from collections.abc import Iterator, Sequence
from difflib import SequenceMatcher
from itertools import islice
from typing import Any, NamedTuple

from normeval.metrics.standard import STANDARD_METRICS
from normeval.policy.model import STEP_SECTIONS, Policy
from normeval.scoring.scorer import Scorer
from normeval.steps.base import Step
from normeval.steps.engine.chain import LookAheadStep
from normeval.steps.engine.pipeline import TextFunction
from normeval.steps.text.whitespace import CollapseWhitespace

_MOST_SCORERS = 2**12


class Slot(NamedTuple):
    """A place in the chain of steps, and what runs there when its switch is off and on."""

    section: str
    off: tuple[Step, ...]
    on: tuple[Step, ...]
    # Empty where both policies have the same, so that there is no switch.
    name: str = ""
    # The same steps as they run in their own policies, where they may look ahead.
    off_stages: tuple[TextFunction, ...] = ()
    on_stages: tuple[TextFunction, ...] = ()

    @property
    def change(self) -> str:
        return "changed" if self.off and self.on else "added" if self.on else "removed"


class Rule(NamedTuple):
    """A difference in how texts are compared: fields of the policy, or one of `scoring`."""

    name: str
    fields: dict[str, Any]
    scoring: dict[str, Any]


def without_steps(policy: Policy) -> Policy:
    return policy.replace(**dict.fromkeys(STEP_SECTIONS, ()))


class Switchboard:
    """Subsets of switches are bit masks. Bit n is slot n, and the rules' bits follow the slots'."""

    def __init__(self, start: Policy, end: Policy, no_answer: Sequence[str]) -> None:
        self.start, self.end, self._no_answer = start, end, no_answer
        self.slots = [slot for section in STEP_SECTIONS for slot in _slots(section, start, end)]
        self.rules = list(_rules(start, end))
        self.names = [slot.name for slot in self.slots] + [rule.name for rule in self.rules]
        self.switches = [n for n, name in enumerate(self.names) if name]
        self.everything = sum(1 << n for n in self.switches)
        self.rule_bits = self.everything >> len(self.slots) << len(self.slots)
        # The slots that extract come first.
        self.extracting = sum(slot.section != "steps" for slot in self.slots)
        self.phrases = (*start.scoring.no_answer, *end.scoring.no_answer, *no_answer)
        self.tidying = _tidying(self.slots)
        self._scorers: dict[int, Scorer] = {}

    @property
    def changes(self) -> dict[str, str]:
        """What each switch does, by name. A step that only moves has two."""
        changes: dict[str, str] = {}
        for slot in self.slots:
            changes[slot.name] = "moved" if slot.name in changes else slot.change
        changes.pop("", None)
        return changes | {rule.name: "changed" for rule in self.rules}

    def scorer(self, subset: int) -> Scorer:
        """It has all the columns of `end`."""
        if subset not in self._scorers:
            if len(self._scorers) > _MOST_SCORERS:
                self._scorers.clear()
            policy = self._policy(subset)
            lacking = [own for own in self.end.metrics if own not in policy.metrics]
            self._scorers[subset] = Scorer(policy, self._no_answer, lacking)
        return self._scorers[subset]

    def _policy(self, subset: int) -> Policy:
        fields: dict[str, Any] = dict.fromkeys(STEP_SECTIONS, ())
        for n, slot in enumerate(self.slots):
            fields[slot.section] += slot.on if subset >> n & 1 else slot.off
        scoring = self.start.scoring
        for n, rule in enumerate(self.rules, len(self.slots)):
            if subset >> n & 1:
                fields |= rule.fields
                scoring = scoring.model_copy(update=rule.scoring)
        return self.start.replace(**fields, scoring=scoring)


def _slots(section: str, start: Policy, end: Policy) -> list[Slot]:
    old, new = getattr(start, section), getattr(end, section)
    slots = list(_aligned(section, old, new))
    names = [slot.name for slot in slots if slot.name]
    # A step that looks ahead is changed by any change to the steps after it.
    if section != "steps" and any(map(_is_changed_by_later, _tails(slots))):
        slots = [Slot(section, old, new, "+".join(dict.fromkeys(names)))]
    off, on = iter(start.stages(section)), iter(end.stages(section))
    return [
        slot._replace(
            off_stages=tuple(islice(off, len(slot.off))), on_stages=tuple(islice(on, len(slot.on)))
        )
        for slot in slots
    ]


def _tails(slots: list[Slot]) -> Iterator[list[Slot]]:
    return (slots[n:] for n in range(len(slots)))


def _is_changed_by_later(tail: list[Slot]) -> bool:
    first, *later = tail
    looks_ahead = not first.name and isinstance(first.on[0], LookAheadStep)
    return looks_ahead and any(slot.name for slot in later)


def _aligned(section: str, old: Sequence[Step], new: Sequence[Step]) -> Iterator[Slot]:
    matcher = SequenceMatcher(None, [s.name for s in old], [s.name for s in new], autojunk=False)
    for tag, old_start, old_end, new_start, new_end in matcher.get_opcodes():
        gone, come = old[old_start:old_end], new[new_start:new_end]
        if tag == "equal":
            for before, after in zip(gone, come, strict=True):
                name = after.id if before.options() != after.options() else ""
                yield Slot(section, (before,), (after,), name)
        else:
            yield from (Slot(section, (step,), (), step.id) for step in gone)
            yield from (Slot(section, (), (step,), step.id) for step in come)


def _rules(start: Policy, end: Policy) -> Iterator[Rule]:
    for key, value in end.scoring:
        if value != getattr(start.scoring, key):
            yield Rule(f"scoring.{key}", {}, {key: value})
    differing = {
        key: getattr(end, key)
        for key in ("metrics", "accept")
        if start.behaviour()[key] != end.behaviour()[key]
    }
    # A verdict that rests on a further metric cannot be had without it.
    are_apart = {start.accept.metric, end.accept.metric} <= set(STANDARD_METRICS)
    for keys in [[key] for key in differing] if are_apart else filter(None, [list(differing)]):
        yield Rule("+".join(keys), {key: differing[key] for key in keys}, {})


def _tidying(slots: Sequence[Slot]) -> int | None:
    """The last `collapse_whitespace` of `steps`, if it is being added.

    Other steps leave spaces behind for it, whose credit it must not claim.
    """
    for n, slot in reversed(list(enumerate(slots))):
        if slot.section == "steps" and any(isinstance(s, CollapseWhitespace) for s in slot.on):
            return None if slot.off else n
    return None
