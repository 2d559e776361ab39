"""Run every command of the installed normeval once, on a copy of the docs' examples."""

import shlex
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

from typer.main import get_command

from normeval.cli.app import app

CALLS = [
    "--version",
    "score answers.jsonl -p squad-official -p llm -p drop --ci --fail-under f1=50",
    "score answers.jsonl --per-example rows.csv --format json",
    "compare rows.csv answers.jsonl --fail-on-drop f1=0",
    "audit answers.jsonl --html report.html",
    "calibrate judged.jsonl --label correct -p llm",
    "calibrate quiz.jsonl --labels quiz-labels.csv --tune tuned.yaml",
    "sample answers.jsonl -n 5 --output drawn.csv",
    "label answers.jsonl --model judge --output labels.jsonl --dry-run",
    "identify answers.jsonl --reported f1=66.67",
    "explain 15 1.5 -p open-domain",
    "normalize 'The Eiffel Tower.' -p multilingual",
    "steps",
    "steps numbers",
    "layouts",
    "metrics",
    "metrics anls",
    "score answers.jsonl -p docvqa -p list-answers -p mkqa-fr",
    "policy list",
    "policy show llm",
    "policy diff squad-official triviaqa",
    "policy new mine",
    "policy check mine.yaml cardiology.yaml",
    "policy freeze cardiology.yaml",
    "policy import scorer.py:normalize",
    "policy schema",
]


def commands(group):
    for name in group.list_commands(None):
        command = group.get_command(None, name)
        if hasattr(command, "commands"):
            yield from (f"{name} {inner}" for inner in commands(command))
        else:
            yield name


def main():
    names = list(commands(get_command(app)))
    problems = [
        f"No call runs `normeval {name}`. Add one to {Path(__file__).name}."
        for name in names
        if not any(f"{call} ".startswith(f"{name} ") for call in CALLS)
    ]
    program = Path(sys.executable).with_name("normeval")
    with tempfile.TemporaryDirectory() as folder:
        shutil.copytree(Path(__file__).parent.parent / "docs/examples", folder, dirs_exist_ok=True)
        Path(folder, "scorer.py").write_text("def normalize(text):\n    return text.lower()\n")
        for call in [*CALLS, *(f"{name} --help" for name in names)]:
            done = subprocess.run(
                [program, *shlex.split(call)], cwd=folder, capture_output=True, text=True
            )
            if done.returncode or not done.stdout:
                problems.append(f"normeval {call}: status {done.returncode}\n{done.stderr}")
    sys.exit("\n".join(problems) or None)


if __name__ == "__main__":
    main()
