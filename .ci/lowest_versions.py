"""Print pip constraints that pin each library to the oldest version that pyproject.toml allows."""

import re
import sys
import tomllib
from pathlib import Path

project = tomllib.loads((Path(__file__).parent.parent / "pyproject.toml").read_text())["project"]
extras = project["optional-dependencies"]
for_users = re.findall(r"[\w-]+(?=[],])", extras["all"][0])
for requirement in project["dependencies"] + [item for name in for_users for item in extras[name]]:
    lowest = re.match(r"([\w.-]+).*?[>=~]=\s*([\w.]+)", requirement)
    if not lowest:
        sys.exit(f"{requirement} states no lowest version.")
    print(f"{lowest[1]}=={lowest[2]}")
