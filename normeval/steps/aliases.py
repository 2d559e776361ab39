"""Aliases and acronyms, replaced by their canonical forms."""

import re
import unicodedata
from collections.abc import Iterator, Mapping, Sequence
from functools import cache, cached_property
from pathlib import Path
from typing import Any, Literal, Self

from pydantic import Field, ValidationInfo, model_validator

from normeval.errors import excerpt
from normeval.lexicon.words import word_set
from normeval.steps.alias_files import read_alias_file
from normeval.steps.base import Step
from normeval.steps.compiling import compiled
from normeval.steps.locales import ascii_words, shipped_table
from normeval.steps.registry import register_step
from normeval.steps.typography import PLAIN_DASHES, PLAIN_QUOTES
from normeval.steps.words import WordTable

Case = Literal["auto", "sensitive", "insensitive"]
Table = Mapping[str, Sequence[str]]

_PLAIN = PLAIN_QUOTES | PLAIN_DASHES
# Where a lower-cased `us` is no pronoun, and `un` no French article.
_UNCASED_ACRONYM = r"""(?ix)
    ^ us (?= [ /-] (?!(?:and|or|all|both|two|too|against|versus|vs|in|to|the|an?|is|are)\b) \w )
    | \b us (?= [ ] (?:army|navy|air[ ]force|marine|military|government|congress|senate|supreme
                      |constitution|president|department|state|open|dollar|citizen|gallon) )
    | ^ un $
"""


@register_step
class Aliases(Step):
    """Replace each alias with its canonical form: whole words, the longest match first.

    Hyphens count as spaces, and `U.S.A.` as `USA`. An alias with two meanings is refused.
    """

    name = "aliases"
    examples = (
        ({"table": {"myocardial infarction": ["MI", "heart attack"]}}, "MI, Heart attack, 5 mi"),
        ({"common": True}, "US, usa, U.S. and us"),
    )

    table: WordTable = Field(
        default={}, description="`canonical: [aliases]`. It overrides `common` where they clash."
    )
    file: str | None = Field(
        default=None,
        description="A table to add, relative to the policy: YAML, or CSV with the canonical form "
        "first and aliases in the other columns. Its content, not its path, enters the digest.",
    )
    common: bool = Field(
        default=False, description="Include about 90 English short forms, such as NATO and `&`."
    )
    case: Case = Field(
        default="auto",
        description="With `auto`, an alias of one or two letters, or an acronym that spells an "
        "ordinary word (`US`, `WHO`, `ALL`), must match in case. Others need not.",
    )

    @model_validator(mode="before")
    @classmethod
    def _inline_file(cls, options: Any, info: ValidationInfo) -> Any:
        if not (isinstance(options, dict) and isinstance(options.get("file"), str)):
            return options
        inline = options.get("table", {})
        if not (
            isinstance(inline, dict) and all(type(v) in (list, tuple) for v in inline.values())
        ):
            return options
        context = info.context or {"directory": Path(), "files": []}
        path = context["directory"] / options["file"]
        context["files"].append(path)
        table = read_alias_file(path)
        for canonical, aliases in inline.items():
            table[canonical] = [*aliases, *table.get(canonical, [])]
        return {**options, "table": table, "file": None}

    @model_validator(mode="after")
    def _is_usable(self) -> Self:
        if not (self.table or self.common):
            raise ValueError("there are no aliases. Give a `table`, a `file` or `common: true`")
        if self.table:
            self._index  # noqa: B018 (building it finds the aliases with two meanings)
        return self

    def __call__(self, text: str) -> str:
        index = self._index
        if (
            text.isascii()
            and index.clues.isdisjoint(ascii_words(text))
            and not index.has_mark(text)
        ):
            return text
        if self.common:
            text = compiled(_UNCASED_ACRONYM).sub(lambda match: ".".join(match[0]) + ".", text)
        return index.replace(text)

    @cached_property
    def _index(self) -> "_Index":
        return _Index(self.table, shipped_table("aliases") if self.common else {}, self.case)


class _Index:
    """Aliases by their tokens, so that the time to look one up does not grow with the table."""

    def __init__(self, table: Table, defaults: Table, case: Case) -> None:
        self._case = case
        self._exact: dict[str, str] = {}
        self._any_case: dict[str, str] = {}
        # The most tokens that an alias has, by its first token.
        self._lengths: dict[str, int] = {}
        # A text that holds an alias holds one of these words, or else a mark or dotted letters.
        self.clues: set[bytes] = set()
        self._marks: set[str] = set()
        self._add_table(table)
        self._add_defaults(defaults, table)
        marks = "".join(f"|{re.escape(mark)}" for mark in sorted(self._marks))
        self.has_mark = re.compile(rf"\.(?<=\b\w\.){marks}").search

    def _add_table(self, table: Table) -> None:
        meanings: dict[str, str] = {}
        for canonical, aliases in table.items():
            for alias in (canonical, *aliases):
                if (other := meanings.setdefault(alias, canonical)) != canonical:
                    raise _two_meanings(alias, other, canonical)
                self._add(alias, canonical)

    def _add_defaults(self, defaults: Table, table: Table) -> None:
        for canonical, aliases in defaults.items():
            # Where the user's table has another name for the same thing, the defaults follow it.
            own_names = [alias for alias in aliases if alias in table]
            name = self._find(_tokens(canonical)) or next(iter(own_names), canonical)
            for alias in (canonical, *aliases):
                if not self._find(_tokens(alias)):
                    self._add(alias, name)

    def _add(self, alias: str, canonical: str) -> None:
        tokens = _tokens(alias)
        if not tokens:
            raise ValueError(f"the alias {excerpt(alias)} has no word or symbol. Remove it")
        # A canonical phrase stands for itself, so that no alias is found inside it.
        if alias == canonical and len(tokens) == 1:
            self._exact.setdefault(tokens[0], canonical)
            return
        key = " ".join(tokens)
        if self._case == "sensitive" or (self._case == "auto" and _needs_its_case(key)):
            other = self._exact.setdefault(key, canonical)
        else:
            other = self._any_case.setdefault(key.casefold(), canonical)
        if other != canonical:
            raise _two_meanings(alias, other, canonical)
        first = tokens[0].casefold()
        self._lengths[first] = max(self._lengths.get(first, 0), len(tokens))
        if words := ascii_words(key.casefold()):
            self.clues.add(max(reversed(words), key=lambda word: (word != b"the", len(word))))
        elif key.isascii():
            self._marks.add(key[0])

    def _find(self, tokens: Sequence[str]) -> str | None:
        key = " ".join(tokens)
        return self._exact.get(key) or self._any_case.get(key.casefold())

    def replace(self, text: str) -> str:
        pieces, done = [], 0
        for start, end, canonical in self._matches(text):
            # & may touch its neighbours, but "and" may not.
            before = " " * text[start - 1 : start].isalnum()
            pieces += [text[done:start], before, canonical, " " * text[end : end + 1].isalnum()]
            done = end
        return "".join(pieces) + text[done:]

    def _matches(self, text: str) -> Iterator[tuple[int, int, str]]:
        found = list(_token_pattern().finditer(text))
        tokens = list(map(_plain_token, found))
        is_shouted = self._case == "auto" and text.isupper()
        done = 0
        for first, token in enumerate(tokens):
            if first < done or not (longest := self._lengths.get(token.casefold())):
                continue
            for last in range(min(first + longest, len(tokens)), first, -1):
                canonical = self._find(tokens[first:last])
                start, end = found[first].start(), found[last - 1].end()
                # In DOCTOR WHO the capitals say nothing.
                if is_shouted and last == first + 1 and _is_word_after_word(found[first]):
                    continue
                if canonical and _stands_alone(text, start, end):
                    yield start, end, canonical
                    done = last
                    break


def _two_meanings(alias: str, first: str, second: str) -> ValueError:
    return ValueError(
        f"the alias {excerpt(alias)} has two meanings, {excerpt(first)} and {excerpt(second)}. "
        "Keep it under one of them, or under neither"
    )


@cache
def _token_pattern() -> re.Pattern[str]:
    letter = r"[^\W\d_]"
    dotted = rf"{letter}(?:\.{letter}\b)++\.?|{letter}(?:\. {letter}(?=\.|$))++\.?"
    sign = r"(?<=\w)[-−](?![\w-])"  # As in HER2-.
    return re.compile(rf"(?P<dotted>{dotted})|\w[\w\u0300-\u036f]*|[^\s\w‐-―−-]|{sign}")


def _tokens(text: str) -> list[str]:
    return list(map(_plain_token, _token_pattern().finditer(text)))


def _plain_token(match: re.Match[str]) -> str:
    token = match[0]
    if match.lastgroup:
        # The dots show an acronym, whatever its case.
        return token.replace(".", "").replace(" ", "").upper()
    return token if token.isascii() else unicodedata.normalize("NFKC", token.translate(_PLAIN))


def _stands_alone(text: str, start: int, end: int) -> bool:
    """False for part of a larger name: the C of C++, US of US$, ER of ER-, t of don't."""
    before, after = text[max(start - 2, 0) : start], text[end : end + 2]
    if not text[start].isalnum():
        return True
    if any(unicodedata.category(mark)[0] == "M" for mark in before[-1:] + after[:1]):
        return False
    is_ending = text[start:end] in ("s", "t", "d", "m") and before[-1:] in ("'", "’")
    goes_on = r"[+#$]| ?[-+]\d|[-−](?![\w-])|\.(?:com?|org|net)"
    return not (is_ending or re.match(goes_on, text[end : end + 4]))


def _is_word_after_word(token: re.Match[str]) -> bool:
    before = token.string[max(token.start() - 2, 0) : token.start()]
    return before[:1].isalpha() and before[1:] == " " and token[0].lower() in _ordinary_words()


def _needs_its_case(key: str) -> bool:
    is_short = len(key) <= 2 and key.isalpha()
    return is_short or (key.isupper() and key.lower() in _ordinary_words())


@cache
def _ordinary_words() -> frozenset[str]:
    return word_set(shipped_table("ordinary_words"))
