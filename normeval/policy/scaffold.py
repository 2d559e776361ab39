"""The text of a new policy file."""

import os
from pathlib import Path

from normeval.policy.catalogue import shipped_policies
from normeval.policy.file_format import as_yaml
from normeval.policy.loader import load_policy
from normeval.policy.model import Policy

_TEMPLATE = """\
# Run the tests below:  normeval policy check FILE
# See the steps:        normeval steps
name: {name}
description: Say here which answers count as equal, and why.
extends: {extends}

# The inherited steps, by id:
{inherited}

# To change them, uncomment what you need.
# before:        # ahead of the inherited steps; `after` follows them
#   - aliases: {{id: my_terms, table: {{New York City: [NYC]}}}}
# configure:     # new options for an inherited step
#   STEP_ID: {{OPTION: VALUE}}
# without: [STEP_ID]

# [prediction, gold] pairs. Quote numbers, and words such as 'no'.
tests:
  match:
    - [Oslo, Oslo]
  differ:
    - [Oslo, Bergen]
"""


def check_name(name: str) -> None:
    load_policy({"name": name, "steps": []})  # Refuses a name that is not allowed.


def reference_to(parent: Policy, folder: Path) -> str | None:
    """What a file in `folder` writes after `extends`. None if the parent is in no file."""
    if not parent.path:
        return None
    if parent.path in shipped_policies().values():
        return parent.path.stem
    relative = Path(os.path.relpath(parent.path, folder)).as_posix()
    return f"./{relative}" if relative in shipped_policies() else relative


def scaffold(name: str, extends: str, parent: Policy) -> str:
    inherited = [f"#   {item.id}" for item in parent.components]
    return _TEMPLATE.format(
        name=as_yaml(name, one_line=True),
        extends=as_yaml(extends, one_line=True),
        inherited="\n".join(inherited) or "#   (none)",
    )
