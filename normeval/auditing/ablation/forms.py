"""Every form that some texts can take when each switch may be on or off."""

from collections.abc import Collection, Iterable, Sequence

from normeval.auditing.ablation.switches import Slot
from normeval.steps.engine.pipeline import TextFunction, apply_steps, apply_steps_to_batch

# Past this many characters the forms are no longer listed ahead, only found when asked for.
_MOST_CHARACTERS = 2**22

Texts = tuple[str, ...]


class Forms:
    """What each slot does to each form. Without `texts`, forms are found as they are asked for."""

    def __init__(self, slots: Sequence[Slot], texts: Iterable[str] = ()) -> None:
        self._slots = slots
        # For each slot, the forms that it alters when off, and when on.
        self._changes: list[tuple[dict[str, str], dict[str, str]]] = []
        self._found: dict[tuple[int, int, str], str] = {}
        self._all = set(texts)
        size = sum(map(len, self._all))
        for slot in slots if self._all else ():
            if size + 16 * len(self._all) > _MOST_CHARACTERS:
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
        if not (steps := slot.on_stages if is_on else slot.off_stages):
            return texts
        for text in texts:
            if (position, is_on, text) not in self._found:
                self._found[position, is_on, text] = apply_steps(steps, text)
        return tuple(self._found[position, is_on, text] for text in texts)

    def forget(self) -> None:
        """Drop the forms that were found on request."""
        self._found.clear()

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
    results = apply_steps_to_batch(steps, forms)
    return (
        {old: new for old, new in zip(forms, results, strict=True) if old != new} if steps else {}
    )
