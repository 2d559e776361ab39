"""Aliases and acronyms, replaced by their canonical forms."""

import re
from functools import cached_property
from pathlib import Path
from typing import Self

from pydantic import Field, ValidationInfo, model_validator

from normeval.base.compiling import compiled
from normeval.steps.base import Step
from normeval.steps.engine.shortcuts import Scanner, is_short, word_mask
from normeval.steps.locales import shipped_table
from normeval.steps.registry import register_step
from normeval.steps.text.alias_files import read_alias_file
from normeval.steps.text.alias_index import AliasIndex, Case
from normeval.steps.text.words import WordTable

# Where a lower-cased `us` is no pronoun, and `un` no French article.
_UNCASED_ACRONYMS = Scanner(
    r"""(?ix)
    ^ us (?= [ /-] (?!(?:and|or|all|both|two|too|against|versus|vs|in|to|the|an?|is|are)\b) \w )
    | \b (?a:us) (?= [ ] (?:army|navy|air[ ]force|marine|military|government|congress|senate|supreme
                      |constitution|president|department|state|open|dollar|citizen|gallon) )
    | ^ un $
    """,
    lambda text: [0, *map(re.Match.start, compiled(b"us(?<= us) ").finditer(word_mask(text)))],
)


@register_step
class Aliases(Step):
    """Replace each alias with its canonical form: whole words, the longest match first.

    Hyphens count as spaces, and `U.S.A.` as `USA`. An alias with two meanings is refused.

    In Chinese, Japanese and Korean text an alias needs no spaces around it. To keep it from
    matching inside a longer Chinese name, list that name with no aliases.
    """

    name = "aliases"
    revision = 2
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
    def _inline_file(cls, options: object, info: ValidationInfo) -> object:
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
        if is_short(text) and not index.may_hold_alias(text):
            return text
        if self.common:
            text = _UNCASED_ACRONYMS.sub(lambda match: ".".join(match[0]) + ".", text)
        return index.replace(text)

    @cached_property
    def _index(self) -> AliasIndex:
        return AliasIndex(self.table, shipped_table("aliases") if self.common else {}, self.case)
