"""From a function to the policy that agrees with it, if there is one."""

import unicodedata
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cache, partial
from itertools import chain, islice
from typing import Any, NamedTuple

from normeval.auditing.identify.space import shipped_scorers
from normeval.auditing.probing.clues import clues_of
from normeval.auditing.probing.hazards import Hazard, hazards_of
from normeval.auditing.probing.inputs import LEFT, RIGHT, all_inputs, first_inputs
from normeval.auditing.probing.proposals import Proposer
from normeval.auditing.probing.rules import (
    EMPTY_PAIRS,
    EQUALITY,
    PLAIN_PAIRS,
    ComparisonRule,
    fitting_rules,
)
from normeval.auditing.probing.search import Steps, StepSearch
from normeval.auditing.probing.subjects import (
    Case,
    Comparing,
    PairSubject,
    Subject,
    TextSubject,
    Value,
    agree,
)
from normeval.base.errors import NormevalError, PolicyError
from normeval.base.user_functions import UserFunction
from normeval.policy.catalogue import DEFAULT_POLICY
from normeval.policy.file_format import component_as_data
from normeval.policy.functions import column_for
from normeval.policy.loader import load_policy, load_shipped
from normeval.policy.model import Policy
from normeval.scoring.scorer import Scorer
from normeval.steps.engine.pipeline import apply_steps

_MOST_ROUNDS = 12
_COUNTEREXAMPLES_A_ROUND = 12
_DIFFERENCES_SHOWN = 8
_MOST_FIRST_CASES = 600
_LONGEST_TO_SHRINK = 200
_TEST_PAIRS = (
    ("The Eiffel Tower.", "eiffel tower"),
    ("OSLO", "oslo"),
    (" New  York", "New York"),
    ("well-known", "well known"),
    ("“Oslo”", "Oslo"),
    ("1.5", "15"),
    ("北京", "東京"),
    ("in Oslo", "Oslo"),
    ("Oslo", "Oslo"),
    ("Oslo", "Bergen"),
)

# What a policy gives for a case.
_Scoring = Callable[..., Value]


class Difference(NamedTuple):
    case: Case
    function: Value | None
    policy: Value


@dataclass(frozen=True)
class Imported:
    function: UserFunction
    # How many inputs the function answered, and on how many of them `policy` differs.
    inputs: int
    misses: int
    # The keys of a policy file: one that agrees, or else the nearest.
    policy: dict[str, Any]
    counterexample: Difference | None
    same_as: str | None
    # For a function of two texts: its rule, if it is a known one, and the column that has it.
    rule: ComparisonRule | None
    # From `squad-official`, the shortest first.
    differences: list[Difference]
    hazards: list[Hazard]


class _Attempt(NamedTuple):
    steps: Steps
    rule: ComparisonRule
    inputs: int
    wrong: list[Case]


def import_function(
    function: UserFunction, texts: Sequence[str], pairs: Sequence[Case]
) -> Imported:
    """`texts` and `pairs` are the user's own answers, on which the policy must agree too."""
    return _Importer(function, texts, pairs).run()


class _Importer:
    def __init__(self, function: UserFunction, texts: Sequence[str], pairs: Sequence[Case]) -> None:
        self._function = function
        self._subject = _subject(function)
        self._clues = clues_of(function.function, partial(_exercise, function))
        self._texts = list(dict.fromkeys([*all_inputs(self._clues), *texts]))
        first = list(self._subject.cases(first_inputs(self._clues)))
        if not self._subject.answered(first):
            raise PolicyError(next(iter(self._subject.failures.values())))
        self._first = first[:: len(first) // _MOST_FIRST_CASES + 1]
        self._first += EMPTY_PAIRS if function.compares else []
        own_pairs = [*PLAIN_PAIRS, *EMPTY_PAIRS, *pairs] if function.compares else []
        self._cases = self._subject.answered([*own_pairs, *self._subject.cases(self._texts)])

    def run(self) -> Imported:
        function = self._function
        rules = fitting_rules(self._subject, column_for(function)) if function.compares else []
        best = self._best_of(rules or [EQUALITY])
        shipped = self._shipped_twin(best)
        if shipped and best.wrong:
            best = self._attempt(shipped.steps, best.rule)
        scoring = self._scoring(best.steps, best.rule)
        return Imported(
            function,
            best.inputs,
            len(best.wrong),
            self._policy_keys(best, shipped),
            next(iter(self._differences(best.wrong, scoring)), None),
            shipped.name if shipped else None,
            best.rule if rules else None,
            self._differences_from_squad(),
            hazards_of(self._subject, function.compares),
        )

    def _best_of(self, rules: Iterable[ComparisonRule]) -> _Attempt:
        attempts: list[_Attempt] = []
        for rule in islice(rules, 3):
            attempts.append(self._search(rule))
            if not attempts[-1].wrong:
                break
        return min(attempts, key=lambda attempt: len(attempt.wrong))

    def _search(self, rule: ComparisonRule) -> _Attempt:
        """Search on a few cases, try the result on all, and add those on which it is wrong."""
        search = StepSearch(self._subject, self._comparing(rule), self._first)
        proposer = Proposer(self._subject, self._clues)
        squad = load_shipped(DEFAULT_POLICY).steps
        squad = tuple(search.built((step.name, step.options()) for step in squad))
        steps, seen, attempts = min([(), squad], key=search.loss), list[str](), []
        for _ in range(_MOST_ROUNDS):
            named = search.built(proposer.named_steps(seen))
            steps = search.improve(steps, named)
            if search.loss(steps):
                steps = search.improve(steps, named + search.built(proposer.patterns()))
            attempts.append(attempt := self._attempt(steps, rule))
            if not attempt.wrong or search.loss(steps):
                break
            found = self._differences(attempt.wrong, self._scoring(steps, rule))
            cases = [own.case for own in found[:_COUNTEREXAMPLES_A_ROUND]]
            cases += attempt.wrong[:: len(attempt.wrong) // _COUNTEREXAMPLES_A_ROUND + 1]
            search.add_cases(cases)
            seen += (text[:_LONGEST_TO_SHRINK] for case in cases for text in case)
        return min(attempts, key=lambda attempt: len(attempt.wrong))

    def _comparing(self, rule: ComparisonRule) -> Comparing:
        return rule.comparing() if self._function.compares else str

    def _scoring(self, steps: Steps, rule: ComparisonRule) -> _Scoring:
        normalize, compare = cache(partial(apply_steps, steps)), self._comparing(rule)
        return lambda *case: compare(*map(normalize, case))

    def _attempt(self, steps: Steps, rule: ComparisonRule) -> _Attempt:
        challenges = self._subject.challenges(self._texts, partial(apply_steps, steps))
        cases = list(dict.fromkeys([*self._cases, *self._subject.answered(challenges)]))
        return _Attempt(
            steps, rule, len(cases), list(self._wrong(cases, self._scoring(steps, rule)))
        )

    def _wrong(self, cases: Iterable[Case], scoring: _Scoring) -> Iterator[Case]:
        for case in cases:
            value = self._subject.value(*case)
            if value is not None and not agree(value, scoring(*case)):
                yield case

    def _differences(self, wrong: list[Case], scoring: _Scoring) -> list[Difference]:
        """One of each kind, cut down to what it takes, the shortest and plainest first."""

        def plainness(case: Case) -> tuple[bool, int, bool]:
            text = "".join(case)
            return not text.isprintable(), len(text), not text.isascii()

        def is_wrong(case: Case) -> bool:
            return any(self._wrong([case], scoring))

        kinds: dict[object, Case] = {}
        for case in sorted(wrong, key=plainness):
            kinds.setdefault(_kind(case, self._subject.value(*case), scoring(*case)), case)
        shrunk = dict.fromkeys(_shrunk(case, is_wrong) for case in islice(kinds.values(), 40))
        found: dict[object, Difference] = {}
        for case in sorted(shrunk, key=plainness):
            difference = Difference(case, self._subject.value(*case), scoring(*case))
            found.setdefault(_kind(*difference), difference)
        return list(found.values())

    def _differences_from_squad(self) -> list[Difference]:
        is_graded = any(self._subject.value(*own) not in (0, 1) for own in self._cases[:100])
        scoring = self._shipped_scoring(
            load_shipped(DEFAULT_POLICY), "f1" if is_graded else "exact_match"
        )
        wrong = list(self._wrong(self._cases, scoring))
        return self._differences(wrong, scoring)[:_DIFFERENCES_SHOWN]

    def _shipped_scoring(self, policy: Policy, column: str) -> _Scoring:
        if not self._function.compares:
            return policy.normalize
        scorer, place = Scorer(policy), policy.columns.index(column)
        return lambda prediction, gold: float(scorer.measure(prediction, [gold])[place])

    def _shipped_twin(self, best: _Attempt) -> Policy | None:
        """The first shipped policy that agrees on every input."""
        if self._function.compares and (best.wrong or best.rule.metric):
            return None
        for policy in sorted(shipped_scorers(()), key=lambda own: not _has_only_steps(own)):
            filled = {name for metric in policy.metrics for name in metric.column_names}
            has_own_rule = policy.scoring.quirks or best.rule.column in filled
            if policy.extract or policy.extract_gold or has_own_rule:
                continue
            try:
                scoring = self._shipped_scoring(policy, best.rule.column)
                if not any(self._wrong(chain(self._first, self._cases), scoring)):
                    return policy
            except NormevalError:  # It needs an extra that is not installed.
                continue
        return None

    def _policy_keys(self, best: _Attempt, shipped: Policy | None) -> dict[str, Any]:
        keys: dict[str, Any] = {"steps": _entries(best.steps)}
        if self._function.compares:
            keys |= best.rule.keys()
            if best.rule.column != "exact_match":
                keys["accept"] = {"metric": best.rule.column}
        elif shipped and _has_only_steps(shipped):
            keys = {"extends": shipped.name}
        return keys | ({} if best.wrong else {"tests": self._tests(load_policy(keys))})

    def _tests(self, policy: Policy) -> dict[str, list[list[str]]]:
        """What the function says of some pairs, among them one for each step where there is one."""
        pairs = list(_TEST_PAIRS)
        for place in range(len(policy.steps)):
            others = policy.replace(steps=policy.steps[:place] + policy.steps[place + 1 :])
            texts = (text for text in self._texts if text.isprintable() and policy.normalize(text))
            needing = (text for text in texts if others.normalize(text) != policy.normalize(text))
            pairs += ((text, policy.normalize(text)) for text in islice(needing, 1))
        yes, no = ("accept", "reject") if self._function.compares else ("match", "differ")
        tests: dict[str, list[list[str]]] = {yes: [], no: []}
        for pair in dict.fromkeys(pairs):
            if self._function.compares and (value := self._subject.value(*pair)) is not None:
                tests[yes if value == 1 else no].append(list(pair))
            elif not self._function.compares and None not in map(self._subject.value, pair):
                tests[yes if self._subject.merges(*pair) else no].append(list(pair))
        return tests


def _has_only_steps(policy: Policy) -> bool:
    return not any(part for key, part in policy.behaviour().items() if key != "steps")


def _subject(function: UserFunction) -> Subject:
    return PairSubject(function) if function.compares else TextSubject(function)


def _exercise(function: UserFunction) -> None:
    subject = _subject(function)
    subject.answered(subject.cases(["", "The Answer: 1.5", f"{LEFT}, {RIGHT}", "12", "北京"]))


def _kind(case: Case, function: Value | None, policy: Value) -> object:
    """Cases of one kind likely have one cause."""
    if isinstance(function, str) and isinstance(policy, str):
        ours, theirs = Counter(function), Counter(policy)
        sides = ["".join(ours - theirs), "".join(theirs - ours)]
        return tuple(frozenset(map(_sort_of_character, side)) for side in sides)
    if not all(case):
        return function == 1, tuple(map(bool, case))
    return function == 1, frozenset(map(_sort_of_character, "".join(case)))


def _sort_of_character(character: str) -> tuple[bool, str]:
    category = unicodedata.category(character)
    return character.isascii(), category if category[0] == "L" else category[0]


def _shrunk(case: Case, is_wrong: Callable[[Case], bool]) -> Case:
    """The case without the characters that it does not need. Both texts may lose one at once."""
    if sum(map(len, case)) > _LONGEST_TO_SHRINK:
        return case
    while True:
        shorter: list[Case] = [tuple(text[1:] for text in case), tuple(text[:-1] for text in case)]
        for side, text in enumerate(case):
            cuts = (text[:place] + text[place + 1 :] for place in range(len(text)))
            shorter += ((*case[:side], cut, *case[side + 1 :]) for cut in cuts)
        # The empty text is a case of its own, and would hide the cause of this one.
        found = next((own for own in shorter if all(own) and is_wrong(own)), None)
        if found is None:
            return case
        case = found


def _entries(steps: Steps) -> list[object]:
    entries: list[object] = []
    counts = Counter[str]()
    for step in steps:
        counts[step.name] += 1
        id = step.name if counts[step.name] == 1 else f"{step.name}_{counts[step.name]}"
        entries.append(component_as_data(step.model_copy(update={"id": id})))
    return entries
