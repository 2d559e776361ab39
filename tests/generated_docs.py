"""The parts of the docs that come from the code, between `<!-- generated: NAME -->` marks."""

import html
import re
from pathlib import Path

import normeval
from normeval.auditing.findings.codes import CODES, SCOPES
from normeval.metrics.options import Scoring
from normeval.report.blocks import Heading, Paragraph, Table, label, quoted
from normeval.report.markup import to_markdown
from normeval.report.policies import option_table, step_blocks, step_list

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


def steps():
    built_in = {
        name: step
        for name, step in normeval.list_steps().items()
        if step.__module__.startswith("normeval.")
    }
    yield step_list(built_in)
    for step in built_in.values():
        yield from step_blocks(step)


def policies():
    def ids(steps):
        return ", ".join(f"`{step.id}`" for step in steps)

    rows = [
        [
            f"`{policy.name}`",
            policy.description,
            (f"Extract: {ids(policy.extract)}. Then: " if policy.extract else "")
            + ids(policy.steps),
            f"`{policy.digest}`",
        ]
        for policy in map(normeval.load_policy, normeval.list_policies())
    ]
    yield Table(list(map(label, ["Policy", "Description", "Steps, by id", "Digest"])), rows)


def scorer_sources():
    loaded = map(normeval.load_policy, normeval.list_policies())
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
    yield Table(list(map(label, ["Policy", "Source", "Version", "Official metrics"])), rows)


def findings():
    columns = list(map(label, ["Code", "Severity", "Meaning", "Example", "Cure"]))
    for scope, meaning in SCOPES.items():
        rows = [
            [f"`{name}`", code.severity, code.meaning, finding_example(code.example), code.cure]
            for name, code in CODES.items()
            if code.scope == scope
        ]
        yield from (Heading(scope), Paragraph(meaning), Table(columns, rows))


def finding_example(example):
    gold = "no gold" if example.gold is None else quoted(example.gold)
    policy = example.policy
    if not isinstance(policy, str):
        policy = f"{policy['extends']} with {policy['description']}"
    under = "" if policy == "squad-official" else f", under {policy}"
    return f"{quoted(example.prediction)} for {gold}{under}"


PARTS = {
    "findings": findings,
    "steps": steps,
    "policies": policies,
    "scorer sources": scorer_sources,
    "scoring options": lambda: [option_table(Scoring)],
}
