"""Policies, steps, metrics and layouts, described for people."""

from collections.abc import Iterator, Mapping
from difflib import SequenceMatcher
from inspect import cleandoc
from itertools import chain
from typing import Literal, get_args, get_origin

from pydantic import BaseModel
from pydantic.fields import FieldInfo
from pydantic_core import to_jsonable_python

from normeval.auditing.policy_check import PolicyCheck
from normeval.base.components import Component
from normeval.base.errors import counted
from normeval.metrics.base import Metric
from normeval.metrics.measuring import Measurer
from normeval.metrics.options import Scoring
from normeval.metrics.row import Row
from normeval.policy.catalogue import benchmark_policies, purposes, shipped_policies
from normeval.policy.file_format import as_yaml, component_as_data
from normeval.policy.loader import load_shipped
from normeval.policy.model import COMPONENT_SECTIONS, Policy
from normeval.readers.layouts.base import Tool
from normeval.report.blocks import (
    Block,
    Bullets,
    DataTable,
    Heading,
    Paragraph,
    Verbatim,
    label,
    quoted,
)
from normeval.steps.base import Step

_LONGEST_LINE = 76
_CONTEXT_LINES = 2


def brief_policy_list() -> Iterator[Block]:
    """One screen: a line for each policy that is not a benchmark's."""
    benchmarks = benchmark_policies()
    general = set(shipped_policies()).difference(benchmarks)
    rows = [
        [name, _first_sentence(load_shipped(name).description)]
        for name in chain(*purposes().values())
        if name in general
    ]
    yield DataTable([label(""), label("")], rows)
    more = f"adds {len(benchmarks)} that reproduce published scorers"
    yield Paragraph(f"`normeval policy list --benchmarks` {more}.")


def policy_list() -> DataTable:
    """Every shipped policy, by purpose."""
    rows = [
        [purpose, name, _summary(name)] for purpose, names in purposes().items() for name in names
    ]
    return DataTable(
        [label("Purpose"), label("Policy"), label("Description")], rows, sectioned=True
    )


def _summary(name: str) -> str:
    if not name.endswith("*"):
        return load_shipped(name).description
    stem = name.removesuffix("*")
    members = (own.removeprefix(stem) for own in shipped_policies() if own.startswith(stem))
    return f"One language: {', '.join(members)}."


def check_blocks(check: PolicyCheck) -> Iterator[Block]:
    failed = len(check.failures) + len(check.known_failures)
    passed = f"{check.tests - failed} of {check.tests} tests passed"
    if check.known_failures:
        passed += f", with {counted(len(check.known_failures), 'known failure')}"
    yield Paragraph(f"{check.policy}: {passed if check.tests else 'it has no tests'}.")
    items = [f"Failed: {text}" for text in check.failures]
    if items := items + [f"Warning: {text}" for text in check.warnings]:
        yield Bullets(items)


def policy_diff(first: Policy, second: Policy) -> str:
    """Both policies' behaviour, line by line, with - and + where they differ."""
    lines = [f"--- {first.signature}", f"+++ {second.signature}"]
    if first.digest == second.digest:
        return "\n".join([*lines, "They behave alike."])
    for section in (*COMPONENT_SECTIONS, "select", "scoring", "accept"):
        if changes := _diff(*(list(_section(policy, section)) for policy in (first, second))):
            lines += [f"  {section}:", *changes]
    return "\n".join(lines)


def _diff(before: list[str], after: list[str]) -> list[str]:
    lines = []
    for tag, start, end, other_start, other_end in SequenceMatcher(
        None, before, after
    ).get_opcodes():
        if tag == "equal":
            same = before[start:end]
            if (hidden := len(same) - 2 * _CONTEXT_LINES) > 1:
                same[_CONTEXT_LINES:-_CONTEXT_LINES] = [f"... {hidden:,} equal lines"]
            lines += [f"    {line}" for line in same]
        else:
            lines += [f"-   {line}" for line in before[start:end]]
            lines += [f"+   {line}" for line in after[other_start:other_end]]
    return lines


def _section(policy: Policy, section: str) -> Iterator[str]:
    value = getattr(policy, section)
    if section == "select":
        if value:
            yield f"by: {value.by}"
            for key, branch in [*value.policies.items(), ("default", value.default)]:
                yield f"{key}: {branch.name} (sha:{branch.digest})" if branch else f"{key}: none"
    elif isinstance(value, tuple):
        for step in value:
            yield from _entry_lines(component_as_data(step))
    else:
        for key, option in value.options().items():
            yield from _entry_lines({key: option})


def _entry_lines(entry: object) -> Iterator[str]:
    """One line if it is short, else a line for each key, so that long tables differ by row."""
    if not isinstance(entry, dict):
        yield as_yaml(entry, one_line=True)
        return
    [(key, value)] = entry.items()
    line = as_yaml(entry, one_line=True)[1:-1]
    if len(line) <= _LONGEST_LINE or not isinstance(value, dict):
        yield line
        return
    yield as_yaml(key, one_line=True) + ":"
    for name, option in value.items():
        yield from ("  " + line for line in _entry_lines({name: option}))


def component_list(noun: str, kinds: Mapping[str, type[Component]]) -> DataTable:
    rows = [[name, _first_sentence(_paragraphs(kind)[0])] for name, kind in kinds.items()]
    return DataTable([label(noun), label("What it does")], rows)


def component_blocks(kind: type[Step] | type[Metric]) -> Iterator[Block]:
    yield Heading(kind.name)
    yield from map(Paragraph, _paragraphs(kind))
    if (table := option_table(kind)).rows:
        yield table
    for options, outcome in _examples(kind):
        entry = as_yaml({kind.name: options}, one_line=True)[1:-1] if options else kind.name
        yield Verbatim([f"- {entry}", f"  {outcome}"])


def _examples(kind: type[Step] | type[Metric]) -> Iterator[tuple[Mapping[str, object], str]]:
    """The options of each example, and what comes of it."""
    if issubclass(kind, Step):
        for options, text in kind.examples:
            yield options, f"{quoted(text)} -> {quoted(kind.model_validate(options)(text))}"
    else:
        for options, text, golds in kind.examples:
            scores = _scores(kind.model_validate(options), Row(text, golds, text, golds))
            yield options, f"{quoted(text)} for {' '.join(map(quoted, golds))} -> {scores}"


def _scores(metric: Metric, row: Row) -> str:
    measurer = Measurer(Scoring.model_construct(), (), [metric])
    return ", ".join(f"{name} {measurer.best(name, row):.4g}" for name in metric.column_names)


def layout_list(layouts: Mapping[str, type[Tool]]) -> DataTable:
    rows = [[name, layout.title] for name, layout in layouts.items()]
    return DataTable([label("Layout"), label("Files")], rows)


def layout_blocks(layout: type[Tool]) -> Iterator[Block]:
    yield Heading(layout.name)
    yield from map(Paragraph, _paragraphs(layout))
    if layout.usage:
        yield Verbatim([f"normeval score {layout.usage}"])


def option_table(model: type[BaseModel]) -> DataTable:
    rows = [
        [name, _default(field), " ".join(filter(None, [_choices(field), field.description]))]
        for name, field in model.model_fields.items()
        if name != "id"
    ]
    return DataTable([label("Option"), label("Default"), label("Meaning")], rows)


def _paragraphs(kind: type) -> list[str]:
    text = cleandoc(kind.__doc__ or "No description.")
    return [" ".join(paragraph.split()) for paragraph in text.split("\n\n")]


def _first_sentence(text: str) -> str:
    return text.partition(". ")[0].rstrip(".") + "."


def _default(field: FieldInfo) -> str:
    if field.is_required():
        return "required"
    return as_yaml(to_jsonable_python(field.get_default(call_default_factory=True)), one_line=True)


def _choices(field: FieldInfo) -> str:
    kinds = (field.annotation, *get_args(field.annotation))
    values = [value for kind in kinds if get_origin(kind) is Literal for value in get_args(kind)]
    return f"({', '.join(map(str, values))})" if values else ""
