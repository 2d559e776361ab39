"""Every tolerance and guard by name, in the order in which they run.

To add one, declare it in the module of its family, and write tests/verdict/cases/NAME.yaml.
"""

from types import ModuleType
from typing import TypeVar

from normeval.verdict.declarations import Declaration, Guard, Tolerance
from normeval.verdict.guards import assertions, details, parts, quantities, rivals
from normeval.verdict.tolerances import names, numbers, whole_answers, words

D = TypeVar("D", bound=Declaration)


def _declared(kind: type[D], *families: ModuleType) -> dict[str, D]:
    members = (member for family in families for member in vars(family).values())
    return {member.name: member for member in members if isinstance(member, kind)}


TOLERANCES = _declared(Tolerance, words, numbers, names, whole_answers)
# The first guard that rejects a match gives the reason.
GUARDS = _declared(Guard, assertions, rivals, quantities, details, parts)
