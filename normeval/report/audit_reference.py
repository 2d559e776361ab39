"""The reference of finding codes. `python -m normeval.report.audit_reference` prints it."""

from collections.abc import Iterator

from normeval.auditing.codes import CODES, SCOPES, Example
from normeval.report.blocks import Table, label, quoted
from normeval.report.markup import to_markdown

_INTRODUCTION = """\
# Finding codes

<!-- Generated: python -m normeval.report.audit_reference > docs/findings.md -->

`normeval audit` and `normeval explain` report these codes; [Auditing](auditing.md) explains them.
An example gives the prediction first, and is under `squad-official` unless it says otherwise.\
"""


def reference() -> str:
    return "\n\n".join(_sections()) + "\n"


def _sections() -> Iterator[str]:
    yield _INTRODUCTION
    columns = list(map(label, ["Code", "Severity", "Meaning", "Example", "Cure"]))
    for scope, meaning in SCOPES.items():
        rows = [
            [name, code.severity, code.meaning, _example(code.example), code.cure]
            for name, code in CODES.items()
            if code.scope == scope
        ]
        yield from (f"## {scope}", meaning, to_markdown([Table(columns, rows)]))


def _example(example: Example) -> str:
    gold = "no gold" if example.gold is None else quoted(example.gold)
    policy = example.policy
    if not isinstance(policy, str):
        policy = f"{policy['extends']} with {policy['description']}"
    under = "" if policy == "squad-official" else f", under {policy}"
    return f"{quoted(example.prediction)} for {gold}{under}"


if __name__ == "__main__":
    print(reference(), end="")
