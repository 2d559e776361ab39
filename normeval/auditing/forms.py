"""Every form that some texts can take when each step may be on or off."""

from collections.abc import Iterable, Sequence

from normeval.steps.base import Step
from normeval.steps.pipeline import apply_steps_to_batch

# Past this many characters the forms are no longer listed ahead, only found when asked for.
_MOST_CHARACTERS = 2**22


class Forms:
    """What each step does to each form. `changes[n]` holds the forms that step n alters."""

    def __init__(self, steps: Sequence[Step], texts: Iterable[str]) -> None:
        self._steps = steps
        self.changes: list[dict[str, str]] = []
        self._all = set(texts)
        size = sum(map(len, self._all))
        for step in steps:
            if size + 16 * len(self._all) > _MOST_CHARACTERS:
                break
            forms = list(self._all)
            results = apply_steps_to_batch([step], forms)
            changed = {old: new for old, new in zip(forms, results, strict=True) if old != new}
            self.changes.append(changed)
            self._all.update(changed.values())
            size += sum(map(len, changed.values()))
        self.complete = len(self.changes) == len(steps)

    def after(self, position: int, texts: tuple[str, ...]) -> tuple[str, ...]:
        if position < len(self.changes):
            return tuple(map(self.changes[position].get, texts, texts))
        return tuple(map(self._steps[position], texts))

    def reached_from(self, texts: Iterable[str]) -> set[str]:
        forms = set(texts)
        for changed in self.changes:
            forms.update([changed[form] for form in forms if form in changed])
        return forms

    def able_to_vanish(self, abstentions: Iterable[str]) -> set[str]:
        """The forms that some choice of steps makes blank, or equal to an abstention."""
        found = self.reached_from(abstentions) | {form for form in self._all if not form.strip()}
        for changed in reversed(self.changes):
            found.update([old for old, new in changed.items() if new in found])
        return found
