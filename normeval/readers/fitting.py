"""What a policy asks of a source: columns that agree, and golds that are letters."""

import json
import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING, NamedTuple, TypeVar, cast

from normeval.base.errors import InputError, RowError, excerpt
from normeval.policy.model import Policy, selection_key
from normeval.readers.fields.paths import OPTIONS
from normeval.readers.fields.spelled_lists import listed_in
from normeval.readers.formats.names import OPTION_LISTS, named
from normeval.readers.sources import BufferedSource
from normeval.scoring.batch import Batch, Mapper, Source
from normeval.scoring.selection import split_by_branch

if TYPE_CHECKING:  # Importing the extraction steps would slow every start.
    from normeval.steps.extraction.choices import ExtractChoice

T = TypeVar("T")

# A few texts pass for letters by chance, as "C" or "DC" does.
_LEAST_SHARE_OF_LETTERS = 0.2


def optional_fields(policies: Iterable[Policy | None]) -> list[str]:
    """What to read for `fitted`, in a file that has it."""
    branches = (branch for policy in policies if policy for branch in policy.branches)
    return [OPTIONS] if any(map(_choice_step, branches)) else []


def fitted(source: Source, policies: Sequence[Policy]) -> Source:
    """The source as these policies need it, or an error if it cannot suit them."""
    for policy in policies:
        _check_selection(source, policy)
    choosing = [policy for policy in policies if optional_fields([policy])]
    if not choosing:
        return source
    policy = choosing[0]
    golds = _kind_of_golds(source, policy)
    if golds.options and golds.known >= golds.total / 2:
        if len(choosing) < len(policies):
            raise InputError(
                f"{source.name}: '{policy.name}' needs the golds as letters, and the other "
                "policies need the options' texts. Score under it in a run of its own."
            )
        return _Lettered(source, partial(_with_letters, policy, golds.options > golds.letters))
    if golds.letters < _LEAST_SHARE_OF_LETTERS * golds.total:
        raise InputError(
            f"{source.name}: '{policy.name}' compares letters, but the golds are such as "
            f"{excerpt(golds.example)}. Name a column of letters with --gold-field, add the "
            "options' texts as a list in a column `choices`, or use another policy."
        )
    return source


def _check_selection(source: Source, policy: Policy) -> None:
    if not (policy.select and isinstance(source, BufferedSource)):
        return
    by = policy.select.by
    for (ours, theirs), id in source.disagreements.get(by, {}).items():
        if selection_key(ours) != selection_key(theirs):
            raise InputError(
                f"{source.name}, row {excerpt(id)}: {by} is {excerpt(ours)} beside the prediction "
                f"and {excerpt(theirs)} beside the gold, and '{policy.name}' selects by it. Check "
                "that the files belong together, or remove the column from one."
            )


class _Golds(NamedTuple):
    """How many golds are letters, how many are options' texts, and how many are either."""

    total: int
    letters: int
    options: int
    known: int
    # One that is no letter.
    example: str


def _kind_of_golds(source: Source, policy: Policy) -> _Golds:
    """Read only as far as it takes to see that most golds are letters or options."""
    total = letters = options = known = 0
    example = ""
    for batch in source.batches():
        try:
            rows = list(_choice_rows(policy, batch))
        except RowError as error:
            raise RowError(f"{source.name}, {error}") from None
        for row in rows:
            for gold in batch.answers[row.position]:
                is_letter, letter = row.is_letter(gold), row.letter_of(gold)
                total += 1
                letters += is_letter
                options += bool(letter) and letter != gold
                known += is_letter or bool(letter)
                example = example or ("" if is_letter else gold)
        if known > total / 2:
            break
    return _Golds(total, letters, options, known, example)


class _ChoiceRow(NamedTuple):
    position: int
    policy: Policy
    step: "ExtractChoice"
    options: list[str]

    def is_letter(self, gold: str) -> bool:
        chosen = self.step(self.policy.gold_extraction(gold)).split()
        return bool(chosen) and set(chosen) <= set(self.step.letters)

    def letter_of(self, gold: str) -> str:
        """That of the first option with this text, or nothing."""
        lettered = list(zip(self.step.letters, self.options, strict=False))
        texts = [_without_label(letter, text) for letter, text in lettered]
        # Options may differ in case alone, as Co and CO do.
        for form in (str.strip, _loosely):
            for (letter, _), text in zip(lettered, texts, strict=True):
                if form(text) == form(gold):
                    return letter
        return ""


def _choice_rows(policy: Policy, batch: Batch) -> Iterator[_ChoiceRow]:
    names = [OPTIONS] if OPTIONS in batch.fields else named(batch.fields, OPTION_LISTS)
    for number, positions in split_by_branch(policy, batch):
        branch = policy.branches[number]
        if step := _choice_step(branch):
            for row in positions:
                options = _options_in(batch.fields[names[0]][row]) if names else []
                yield _ChoiceRow(row, branch, step, options)


def _choice_step(policy: Policy) -> "ExtractChoice | None":
    steps = (step for step in policy.extract if step.name == "extract_choice")
    return cast("ExtractChoice | None", next(steps, None))


def _options_in(field: str | None) -> list[str]:
    """From a list, a record with `text`, or a map from letters."""
    try:
        value = json.loads(field or "", parse_int=str, parse_float=str)
    except (ValueError, RecursionError):
        value = None
    if type(value) is dict and all(len(key) == 1 for key in value):
        value = [value[key] for key in sorted(value)]
    is_plain = type(value) is list and not any(type(item) is dict for item in value)
    return list(map(str, value if is_plain else listed_in(field or "") or ()))


def _without_label(letter: str, option: str) -> str:
    return re.sub(rf"^\s*\(?{letter}(?:\)|[.:]\s)", "", option)


def _loosely(text: str) -> str:
    return " ".join(text.casefold().split())


def _with_letters(policy: Policy, texts_lead: bool, batch: Batch) -> Batch:
    """`texts_lead` decides a gold that could be either, such as the blood group B."""
    answers = list(batch.answers)
    for row in _choice_rows(policy, batch):
        letters = []
        for gold in answers[row.position]:
            letter, is_letter = row.letter_of(gold), row.is_letter(gold)
            if not (letter or is_letter):
                raise RowError(
                    f"row {batch.ids[row.position]}: the gold {excerpt(gold)} is neither a letter "
                    f"nor one of the options {excerpt(row.options)}. Correct it."
                )
            letters.append(letter if letter and (texts_lead or not is_letter) else gold)
        answers[row.position] = letters
    return replace(batch, answers=answers)


class _Lettered(Source):
    """A source with other golds. All else, such as its warnings, is the original's."""

    def __init__(self, source: Source, convert: Callable[[Batch], Batch]) -> None:
        self._source, self._convert = source, convert

    def __getattr__(self, name: str) -> object:
        return getattr(self._source, name)

    def batches(self) -> Iterator[Batch]:
        return map(self._convert, self._source.batches())

    def map(self, work: Callable[[Batch], T], mapper: Mapper) -> Iterator[T]:
        return self._source.map(partial(_in_turn, self._convert, work), mapper)


def _in_turn(convert: Callable[[Batch], Batch], work: Callable[[Batch], T], batch: Batch) -> T:
    return work(convert(batch))
