"""Two runs compared."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import partial
from typing import Any

from normeval.api.arguments import Phrases, Policies, listed_policies, phrases
from normeval.api.compared_runs import ComparedRun, compared_runs
from normeval.api.outcomes import Outcome
from normeval.base.errors import InputError
from normeval.policy.catalogue import DEFAULT_LENIENT, shipped_policies
from normeval.policy.loader import PolicyLike, load_policy
from normeval.policy.model import Policy
from normeval.report.blocks import Block
from normeval.report.changes import change_blocks, change_data
from normeval.report.markup import to_markdown
from normeval.report.score_data import envelope
from normeval.scoring.changes import Change, Side, change_between, drops
from normeval.scoring.evaluator import Evaluator
from normeval.scoring.scorer import Scorer


class Comparison(Outcome[Change]):
    """A `Change` for each policy. Index it by policy, or by (new system, policy)."""

    def __init__(
        self, results: Sequence[Change], warnings: Sequence[str], notes: Sequence[str]
    ) -> None:
        super().__init__(results, warnings)
        self.notes = tuple(notes)

    def drops(self, limits: Mapping[str, float]) -> list[str]:
        """A sentence for each fall past its limit in points, such as {"f1": 1}. Empty if none."""
        return drops(self.results, limits)

    def to_dict(self) -> dict[str, Any]:
        return envelope(list(map(change_data, self.results)), self.warnings)

    def _more_formats(self) -> dict[str, Callable[[], str]]:
        return {"markdown": lambda: to_markdown(self._blocks(wide=True))}

    def _blocks(self, wide: bool) -> Iterable[Block]:
        return change_blocks(self.results, wide)


def compare(
    old: Any,
    new: Any,
    policies: Policies = None,
    *,
    answers: Any = None,
    metric: str | None = None,
    lenient: PolicyLike | None = None,
    no_answer: Phrases = (),
    jobs: int | None = 1,
    progress: Callable[[float], None] | None = None,
    **reading: Any,
) -> Comparison:
    """What changed from one run to another, with a paired test and the questions concerned.

    `old` and `new` are each a path or what `read` returned, or both are lists parallel to
    `answers`. `reading` holds options of `read` for the paths, such as `gold` and `samples`.
    The rest match `normeval compare`.
    """
    abstentions = phrases(no_answer)
    judge = None if lenient is None else load_policy(lenient)
    if judge and judge.select:
        raise InputError(f"'{judge.name}' selects by a column. Name one policy as the lenient one.")
    runs = compared_runs(old, new, answers, reading)
    asked = None if policies is None else listed_policies(policies)
    stored = None if abstentions else _stored_policies(runs, asked)
    notes = [note for run in runs for note in run.notes]
    if stored:
        notes.append("The scores are those stored in the files.")
        sides = [run.as_stored(names) for run, names in zip(runs, stored, strict=True)]
    else:
        if any(run.stored for run in runs):
            notes.append("Both runs are scored anew; stored scores are not used.")
        chosen = _policies_named_in(runs) if asked is None else asked
        evaluator_for = partial(Evaluator, no_answer=abstentions)
        sides = [
            run.scored(chosen, evaluator_for, jobs, progress and partial(_half, progress, done))
            for done, run in enumerate(runs)
        ]
    found = [
        change_between(before, after, metric, Scorer(judge or _lenient_for(after), abstentions))
        for before, after in _pairs(runs, *sides)
    ]
    warnings = [text for run in runs for text in run.warnings]
    warnings += [text for _, own in found for text in own]
    changes = [change for change, _ in found]
    return Comparison(changes, list(dict.fromkeys(warnings)), list(dict.fromkeys(notes)))


def _lenient_for(side: Side) -> Policy:
    """A policy that compares lists, or has a verdict, knows its answers better than another."""
    own = side.rules
    if own and not own.select and (own.has_verdict or any(m.reads_parts for m in own.metrics)):
        return own
    return load_policy(DEFAULT_LENIENT)


def _half(progress: Callable[[float], None], done: int, share: float) -> None:
    progress((done + share) / 2)


def _stored_policies(
    runs: Sequence[ComparedRun], asked: list[PolicyLike] | None
) -> list[list[str]] | None:
    """For each run, the policies whose stored scores to compare. None if they will not do."""
    old, new = (run.stored for run in runs)
    if not (old and new) or any(run.has_other_golds for run in runs):
        return None
    shared = [name for name in new.policies if name in old.policies]
    if asked is not None:
        names = [name for name in asked if isinstance(name, str) and name in shared]
        return [names, names] if names and names == asked else None
    if shared:
        return [shared, shared]
    if len(old.policies) == len(new.policies) == 1:
        return [old.policies, new.policies]
    raise InputError(f"{old.label} and {new.label} share no policy. Name one with -p.")


def _policies_named_in(runs: Sequence[ComparedRun]) -> list[PolicyLike] | None:
    names = {name: run.stored for run in runs if run.stored for name in run.stored.policies}
    for name, stored in names.items():
        if name not in shipped_policies():
            raise InputError(
                f"{stored.label} was scored under '{name}', which is not a shipped policy. "
                "Pass its file with -p, so that both runs are scored alike."
            )
    return list(names) or None


def _pairs(
    runs: Sequence[ComparedRun], old: Mapping[str, list[Side]], new: Mapping[str, list[Side]]
) -> Iterator[tuple[Side, Side]]:
    """Where the files hold several systems, each is compared with its namesake."""
    several = len(old) > 1 or len(new) > 1
    if several and old.keys() != new.keys():
        raise InputError(
            f"The old run holds {', '.join(old)} and the new one {', '.join(new)}. Compare files "
            "with the same systems, or pick one from each with --rows, given twice."
        )
    for system, sides in new.items():
        before = old[system] if several else next(iter(old.values()))
        labels = [f"{run.name}:{system}" if several else run.name for run in runs]
        for first, second in zip(before, sides, strict=True):
            yield replace(first, system=labels[0]), replace(second, system=labels[1])
