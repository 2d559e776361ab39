"""The parts of the docs that come from the code, between `<!-- generated: NAME -->` marks."""

import html
import re
from itertools import groupby
from pathlib import Path

import normeval
from normeval.auditing.findings.codes import CODES, SCOPES
from normeval.auditing.identify.space import space
from normeval.base.registry import is_built_in
from normeval.metrics.options import Scoring
from normeval.policy.catalogue import purposes
from normeval.readers.layouts.registry import TOOLS
from normeval.report.blocks import DataTable, Heading, Paragraph, label, quoted
from normeval.report.render.markup import to_markdown
from normeval.report.views.policies import (
    component_blocks,
    component_list,
    option_table,
    policy_list,
)

EXAMPLES = Path(__file__).parent.parent / "docs" / "examples"


def generate(name):
    if name.startswith("file "):
        path = EXAMPLES / name.removeprefix("file ")
        # `py` rather than `python`, as these files have tests of their own.
        return f"```{path.suffix[1:]}\n{path.read_text()}```"
    return re.sub(r"\\`(.+?)\\`", code_span, to_markdown(PARTS[name]()))


def code_span(match):
    """Our own descriptions mark code with backticks, which the renderer has escaped as text."""
    return "`" + html.unescape(re.sub(r"\\([^|])", r"\1", match[1])) + "`"


def reference(noun, kinds):
    built_in = {name: kind for name, kind in kinds.items() if is_built_in(kind)}
    yield component_list(noun, built_in)
    for kind in built_in.values():
        yield from component_blocks(kind)


def policies():
    def ids(name):
        listed = [] if name.endswith("*") else normeval.load_policy(name).components
        return ", ".join(f"`{item.id}`" for item in listed)

    columns = list(map(label, ["Policy", "Description", "Steps and metrics, by id"]))
    for purpose, rows in groupby(policy_list().rows, lambda row: row[0]):
        yield Heading(purpose)
        yield DataTable(columns, [[f"`{name}`", text, ids(name)] for _, name, text in rows])


def tools():
    rows = [
        [tool.title, f"`{tool.name}`", f"`{tool.usage}`", " ".join(tool.__doc__.split())]
        for tool in TOOLS.all().values()
        if is_built_in(tool)
    ]
    yield DataTable(list(map(label, ["Tool", "--layout", "Arguments", "What is read"])), rows)


def scorer_choices():
    rows = [[name, "; ".join(choice["options"])] for name, choice in space()["choices"].items()]
    yield DataTable([label("Choice"), label("Options")], rows)


def scorer_sources():
    names = (name for names in purposes().values() for name in names if not name.endswith("*"))
    loaded = map(normeval.load_policy, names)
    rows = [
        [
            f"`{p.name}`",
            p.reference.source,
            re.sub("(?<=^[0-9a-f]{10}).*", "", p.reference.version),
            ", ".join(p.reference.metrics),
        ]
        for p in loaded
        if p.reference
    ]
    yield DataTable(list(map(label, ["Policy", "Source", "Version", "Official metrics"])), rows)


def findings():
    columns = list(map(label, ["Code", "Severity", "Meaning", "Example", "Cure"]))
    for scope, meaning in SCOPES.items():
        rows = [
            [f"`{name}`", code.severity, code.meaning, finding_example(code.example), code.cure]
            for name, code in CODES.items()
            if code.scope == scope
        ]
        yield from (Heading(scope), Paragraph(meaning), DataTable(columns, rows))


def finding_example(example):
    gold = "no gold" if example.gold is None else quoted(example.gold)
    policy = example.policy
    if not isinstance(policy, str):
        policy = f"{policy['extends']} with {policy['description']}"
    under = "" if policy == "squad-official" else f", under {policy}"
    return f"{quoted(example.prediction)} for {gold}{under}"


PARTS = {
    "findings": findings,
    "steps": lambda: reference("Step", normeval.list_steps()),
    "metrics": lambda: reference("Metric", normeval.list_metrics()),
    "tools": tools,
    "scorer choices": scorer_choices,
    "policies": policies,
    "scorer sources": scorer_sources,
    "scoring options": lambda: [option_table(Scoring)],
}
