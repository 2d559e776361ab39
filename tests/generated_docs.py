"""The parts of the docs that come from the code, between `<!-- generated: NAME -->` marks."""

import html
import re
from itertools import groupby
from pathlib import Path

import typer

import normeval
from normeval.auditing.findings.codes import CODES, SCOPES
from normeval.auditing.identify.space import space
from normeval.base.registry import is_built_in
from normeval.cli.app import app
from normeval.metrics.options import Scoring
from normeval.policy.catalogue import purposes
from normeval.readers.layouts.registry import TOOLS
from normeval.report.blocks import DataTable, Heading, Paragraph, Verbatim, label, quoted
from normeval.report.render.markup import to_markdown
from normeval.report.views.policies import component_blocks, option_table, policy_list
from normeval.verdict.catalogue import GUARDS, TOLERANCES
from normeval.verdict.reasons import REASONS

EXAMPLES = Path(__file__).parent.parent / "docs" / "examples"
SECTIONS = {"extract": "extraction", "extract_gold": "", "steps": "steps", "metrics": ""}
SHORTEST_SHARED_LIST = 4


def generate(name):
    if name.startswith("file "):
        path = EXAMPLES / name.removeprefix("file ")
        # `py` rather than `python`, as these files have tests of their own.
        return f"```{path.suffix[1:]}\n{path.read_text()}```"
    if name == "steps":
        return "\n\n".join([step_index(), markdown(components(normeval.list_steps()))])
    return markdown(PARTS[name]())


def markdown(blocks):
    return re.sub(r"\\`(.+?)\\`", code_span, to_markdown(blocks))


def code_span(match):
    """Our own descriptions mark code with backticks, which the renderer has escaped as text."""
    return "`" + html.unescape(re.sub(r"\\([^|])", r"\1", match[1])) + "`"


def table(headings, rows):
    return DataTable(list(map(label, headings)), rows)


def built_in(kinds):
    return [kind for kind in kinds.values() if is_built_in(kind)]


def components(kinds):
    """Each step or metric as its command shows it, with its examples in one block."""
    for kind in built_in(kinds):
        blocks = list(component_blocks(kind))
        yield from (block for block in blocks if not isinstance(block, Verbatim))
        examples = (block for block in blocks if isinstance(block, Verbatim))
        yield Verbatim([line for example in examples for line in example.lines])


def step_index():
    families = {"text": [], "values": [], "extraction": [], "benchmarks": []}
    for kind in built_in(normeval.list_steps()):
        families[kind.__module__.split(".")[2]].append(f"[{kind.name}](#{kind.name})")
    return "\n".join(f"- **{name.title()}:** {', '.join(own)}" for name, own in families.items())


def policies():
    printed = {}

    def section(policy, key):
        """Its ids. The longest list printed before, if it has all of that, is only named."""
        ids = [item.id for item in getattr(policy, key)]
        shared = [own for own in printed if [name for name in ids if name in own] == list(own)]
        longest = max(shared, key=len, default=())
        named = [printed[longest]] if longest else []
        if len(ids) >= SHORTEST_SHARED_LIST:
            printed.setdefault(tuple(ids), f"{policy.name}'s {SECTIONS[key]}")
        others = ", ".join(f"`{name}`" for name in ids if name not in longest)
        return " plus ".join(filter(None, [*named, others]))

    def listed(name):
        if name.endswith("*"):
            return ""
        policy = normeval.load_policy(name)
        return "; ".join(filter(None, (section(policy, key) for key in SECTIONS)))

    for purpose, rows in groupby(policy_list().rows, lambda row: row[0]):
        yield Heading(purpose)
        cells = [[f"`{name}`", text, listed(name)] for _, name, text in rows]
        yield table(["Policy", "Description", "Steps and metrics"], cells)


def leaf_commands(path=(), command=None):
    command = command or typer.main.get_command(app)
    if not hasattr(command, "commands"):
        yield " ".join(path), command
        return
    for name in command.list_commands(None):
        yield from leaf_commands((*path, name), command.get_command(None, name))


def options_of(command):
    return [option for option in command.params if option.param_type_name == "option"]


def input_options():
    """The flags that all the commands which read predictions share."""
    flags = [{option.opts[0] for option in options_of(each)} for _, each in leaf_commands()]
    return set.intersection(*(own for own in flags if "--layout" in own))


def option_row(command, option):
    usage, _ = option.get_help_record(typer.Context(command))
    # Typer's brackets around choices vary with its version.
    usage = re.sub(r"[<\[](\S+\|\S+)[>\]]", r"\1", usage)
    default = f" [default: {option.default}]" if option.default else ""
    return f"`{usage}`", option.help + default


def argument_usage(argument):
    name = argument.metavar if argument.required else f"[{argument.metavar}]"
    return name + "..." * (argument.nargs == -1)


def commands():
    elsewhere, described = input_options(), set()
    for name, command in leaf_commands():
        arguments = [
            argument_usage(own) for own in command.params if own.param_type_name == "argument"
        ]
        usage = " ".join(["normeval", name, *arguments]).replace("NAME|PATH", "POLICY")
        yield Heading(name)
        yield Paragraph(f"`{usage}`: {' '.join(command.help.split())}")
        rows = {
            option.opts[0]: option_row(command, option)
            for option in options_of(command)
            if option.opts[0] not in elsewhere
        }
        if new := [row for row in rows.values() if row not in described]:
            yield table(["Option", "Meaning"], new)
        if shared := [f"`{flag}`" for flag, row in rows.items() if row in described]:
            yield Paragraph(f"As above: {', '.join(shared)}.")
        described.update(new)


def declaration_row(declared):
    return [f"`{declared.name}`", declared.description, *(f"`{text}`" for text in declared.example)]


def tolerances():
    rows = list(map(declaration_row, TOLERANCES.values()))
    yield table(["Tolerance", "Overlooks", "Prediction", "Gold"], rows)


def guards():
    rows = [[*declaration_row(guard), f"`{guard.reason}`"] for guard in GUARDS.values()]
    yield table(["Guard", "Refuses", "Prediction", "Gold", "Reason"], rows)


def reasons():
    yield table(["Code", "Meaning"], [[f"`{code}`", text] for code, text in REASONS.items()])


def tools():
    rows = [
        [tool.title, f"`{tool.name}`", f"`{tool.usage}`", " ".join(tool.__doc__.split())]
        for tool in built_in(TOOLS.all())
    ]
    yield table(["Tool", "--layout", "Arguments", "What is read"], rows)


def scorer_choices():
    rows = [[name, "; ".join(choice["options"])] for name, choice in space()["choices"].items()]
    yield table(["Choice", "Options"], rows)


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
    yield table(["Policy", "Source", "Version", "Official metrics"], rows)


def findings():
    headings = ["Code", "Severity", "Meaning", "Example", "Cure"]
    for scope, meaning in SCOPES.items():
        rows = [
            [f"`{name}`", code.severity, code.meaning, finding_example(code.example), code.cure]
            for name, code in CODES.items()
            if code.scope == scope
        ]
        yield from (Heading(scope), Paragraph(meaning), table(headings, rows))


def finding_example(example):
    gold = "no gold" if example.gold is None else quoted(example.gold)
    policy = example.policy
    if not isinstance(policy, str):
        policy = f"{policy['extends']} with {policy['description']}"
    under = "" if policy == "squad-official" else f", under {policy}"
    return f"{quoted(example.prediction)} for {gold}{under}"


PARTS = {
    "findings": findings,
    "commands": commands,
    "metrics": lambda: components(normeval.list_metrics()),
    "tolerances": tolerances,
    "guards": guards,
    "reasons": reasons,
    "tools": tools,
    "scorer choices": scorer_choices,
    "policies": policies,
    "scorer sources": scorer_sources,
    "scoring options": lambda: [option_table(Scoring)],
}
