"""The text of a new policy file."""

from normeval.policy.file_format import as_yaml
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


def scaffold(name: str, extends: str, parent: Policy) -> str:
    inherited = [f"#   {item.id}" for item in parent._components]
    return _TEMPLATE.format(
        name=as_yaml(name, one_line=True),
        extends=as_yaml(extends, one_line=True),
        inherited="\n".join(inherited) or "#   (none)",
    )
