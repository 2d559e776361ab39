"""The differences between two policies as switches: all off is the first, all on the second."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from difflib import SequenceMatcher
from itertools import islice
from typing import NamedTuple

from normeval.auditing.ablation.trial import StageCache
from normeval.metrics.standard import STANDARD_METRICS
from normeval.policy.model import STEP_SECTIONS, Policy
from normeval.scoring.scorer import Scorer
from normeval.steps.base import Step
from normeval.steps.engine.chain import LookAheadStep
from normeval.steps.engine.pipeline import TextFunction, advance_batch
from normeval.steps.text.whitespace import CollapseWhitespace

_MOST_SCORERS = 2**12

# Past this many characters the forms are no longer listed ahead, only found when asked for.
_MOST_CHARACTERS = 2**22
_OVERHEAD_PER_FORM = 16

Texts = tuple[str, ...]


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
        if self.off and self.on:
            return "changed"
        return "added" if self.on else "removed"


class Rule(NamedTuple):
    """A difference in how texts are compared: fields of the policy, or one of `scoring`."""

    name: str
    fields: dict[str, object]
    scoring: dict[str, object]


def without_steps(policy: Policy) -> Policy:
    return policy.replace(**dict.fromkeys(STEP_SECTIONS, ()))


class Switches:
    """Subsets of switches are bit masks. Bit n is slot n, and the rules' bits follow the slots'."""

    def __init__(self, start: Policy, end: Policy, no_answer: Sequence[str]) -> None:
        self.start, self.end, self._no_answer = start, end, no_answer
        self.slots = [slot for section in STEP_SECTIONS for slot in _slots(section, start, end)]
        self.rules = list(_rules(start, end))
        self.names = [slot.name for slot in self.slots] + [rule.name for rule in self.rules]
        self.positions = [n for n, name in enumerate(self.names) if name]
        self.everything = sum(1 << n for n in self.positions)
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
        """The variant with these switches on. It has all the columns of `end`."""
        if subset not in self._scorers:
            if len(self._scorers) > _MOST_SCORERS:
                self._scorers.clear()
            policy = self._policy(subset)
            lacking = [own for own in self.end.metrics if own not in policy.metrics]
            self._scorers[subset] = Scorer(policy, self._no_answer, lacking)
        return self._scorers[subset]

    def _policy(self, subset: int) -> Policy:
        steps: dict[str, tuple[Step, ...]] = dict.fromkeys(STEP_SECTIONS, ())
        for n, slot in enumerate(self.slots):
            steps[slot.section] += slot.on if subset >> n & 1 else slot.off
        fields: dict[str, object] = dict(steps)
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
    if not differing:
        return
    for keys in [[key] for key in differing] if are_apart else [list(differing)]:
        yield Rule("+".join(keys), {key: differing[key] for key in keys}, {})


def _tidying(slots: Sequence[Slot]) -> int | None:
    """The last `collapse_whitespace` of `steps`, if it is being added.

    Other steps leave spaces behind for it, whose credit it must not claim.
    """
    for n, slot in reversed(list(enumerate(slots))):
        if slot.section == "steps" and any(isinstance(s, CollapseWhitespace) for s in slot.on):
            return None if slot.off else n
    return None


class Forms:
    """Every form that `texts` can take when each switch may be on or off.

    Without `texts`, forms are found as they are asked for.
    """

    def __init__(self, slots: Sequence[Slot], texts: Iterable[str] = ()) -> None:
        self._slots = slots
        # For each slot, the forms that it alters when off, and when on.
        self._changes: list[tuple[dict[str, str], dict[str, str]]] = []
        self._on_request = StageCache()
        self._all = set(map(str, texts))
        size = sum(map(len, self._all))
        for slot in slots if self._all else ():
            if size + _OVERHEAD_PER_FORM * len(self._all) > _MOST_CHARACTERS:
                break
            forms = list(self._all)
            off = _changed(slot.off_stages, forms)
            self._changes.append((off, _changed(slot.on_stages, forms) if slot.name else off))
            for changed in self._changes[-1]:
                self._all.update(changed.values())
                size += sum(map(len, changed.values()))
        self.complete = len(self._changes) == len(slots)

    def after(self, position: int, is_on: int, texts: Texts) -> Texts:
        if position < len(self._changes):
            return tuple(map(self._changes[position][is_on].get, texts, texts))
        slot = self._slots[position]
        stages = slot.on_stages if is_on else slot.off_stages
        return tuple(self._on_request.advance(stages, texts))

    def forget(self) -> None:
        """Drop the forms that were found on request."""
        self._on_request = StageCache()

    def spares(self, position: int, texts: Collection[str]) -> bool:
        """Whether a slot is known to leave all these texts alone, on or off."""
        if position >= len(self._changes):
            return False
        off, on = self._changes[position]
        return on.keys().isdisjoint(texts) and (not off or off.keys().isdisjoint(texts))

    def fragile(self, abstentions: Iterable[str], extracting: int) -> set[str]:
        """The forms that extraction alters, or some switches make blank or an abstention."""
        changes = [changed for pair in self._changes for changed in pair]
        found = set(abstentions)
        for changed in changes:
            found.update([changed[form] for form in found if form in changed])
        found |= {form for form in self._all if not form.strip()}
        for changed in reversed(changes):
            found.update([old for old, new in changed.items() if new in found])
        return found.union(*changes[: 2 * extracting])


def _changed(steps: Sequence[TextFunction], forms: list[str]) -> dict[str, str]:
    if not steps:
        return {}
    results = advance_batch(steps, forms)
    return {old: new for old, new in zip(forms, results, strict=True) if old != new}
