"""The docs' examples run as shown, and their generated parts are current.

Run with UPDATE_DOCS=1 to rewrite generated parts and the outputs of console blocks.
"""

import doctest
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from tests import generated_docs

ROOT = Path(__file__).parent.parent
README = ROOT / "README.md"
PAGES = [README, *sorted((ROOT / "docs").rglob("*.md"))]
GUIDES = sorted(set((ROOT / "docs").glob("*.md")) - {ROOT / "docs" / "glossary.md"})
UPDATE = bool(os.environ.get("UPDATE_DOCS"))
BLOCK = re.compile(r"^```(console|pycon|python)\n(.*?)^```$", re.MULTILINE | re.DOTALL)
COMMAND = re.compile(r"^\$ ((?:.*\\\n)*.*)\n((?:(?!\$ ).*\n)*)", re.MULTILINE)
# Signatures name the versions of Unicode and of libraries, which vary with the installation.
VERSIONS = re.compile(r"\|(unicode|regex|babel|text2num|pint):[\w.]+")
# As when `head` has read enough.
CLOSED_PIPE = 141


def each(pages):
    return pytest.mark.parametrize("page", pages, ids=lambda page: str(page.relative_to(ROOT)))


def shell(command):
    path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
    environment = os.environ | {"PATH": path, "COLUMNS": "80"}
    done = subprocess.run(
        ["bash", "-e", "-o", "pipefail", "-c", command],
        env=environment,
        capture_output=True,
        text=True,
    )
    output = done.stderr + done.stdout
    assert done.returncode in (expected_status(output), CLOSED_PIPE), f"$ {command}\n{output}"
    return output


def expected_status(output):
    """An example may fail only where the page shows why."""
    if re.search(r"^error: ", output, re.MULTILINE):
        return 2
    return 1 if re.search(r"^failed: ", output, re.MULTILINE) else 0


def shows(expected, actual):
    expected, actual = (VERSIONS.sub(r"|\1", text).strip() + "\n" for text in (expected, actual))
    return doctest.OutputChecker().check_output(expected, actual, doctest.ELLIPSIS)


def run_command(match):
    command, expected = match.groups()
    actual = shell(command)
    if shows(expected, actual):
        return match.group()
    assert UPDATE, f"$ {command}\n{actual}"
    return f"$ {command}\n{actual}"


@each([page for page in PAGES if BLOCK.search(page.read_text())])
def test_examples(page, tmp_path, monkeypatch):
    shutil.copytree(ROOT / "docs" / "examples", tmp_path / "docs" / "examples")
    # The README's commands start from the top of a clone; the others from the examples.
    monkeypatch.chdir(tmp_path if page == README else tmp_path / "docs" / "examples")
    names = {}

    def run_block(match):
        language, body = match.groups()
        if language == "console":
            return f"```console\n{COMMAND.sub(run_command, body)}```"
        if language == "python":
            exec(body, names)
        else:
            test = doctest.DocTestParser().get_doctest(body, names, page.name, str(page), 0)
            runner = doctest.DocTestRunner(optionflags=doctest.ELLIPSIS)
            assert not runner.run(test, clear_globs=False).failed
            names.update(test.globs)
        return match.group()

    text = BLOCK.sub(run_block, page.read_text())
    if UPDATE:
        page.write_text(text)


def assert_current(page, generate):
    def fill(match):
        return f"{match[1]}\n{generate(match[2])}\n{match[3]}"

    text = page.read_text()
    pattern = r"(<!-- generated: (.+?) -->).*?(<!-- end -->)"
    current = re.sub(pattern, fill, text, flags=re.DOTALL)
    if UPDATE:
        page.write_text(current)
    assert page.read_text() == current


@each([page for page in PAGES if "<!-- generated" in page.read_text()])
def test_generated_parts(page):
    assert_current(page, generated_docs.generate)


@each([page for page in PAGES if "<!-- real data" in page.read_text()])
def test_tables_made_from_real_data(page, data):
    def fill(match):
        command = f"NORMEVAL_DATA='{data}'; {{ {match[2]} }} 2>/dev/null"
        table = next(part for part in shell(command).split("\n\n") if part.startswith("|"))
        return f"{match[1]}\n{table}\n<!-- end -->"

    pattern = r"(```sh\n([^`]*)```\n\n<!-- real data -->).*?<!-- end -->"
    current, count = re.subn(pattern, fill, page.read_text(), flags=re.DOTALL)
    if UPDATE:
        page.write_text(current)
    assert count
    assert page.read_text() == current


def anchors(page):
    headings = re.findall(r"^#+ (.+)", page.read_text(), flags=re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def links(page):
    """The file and the anchor of each link that stays in the project."""
    prose = re.sub(r"```.*?```|`[^`]*`", "", page.read_text(), flags=re.DOTALL)
    for name, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)", prose):
        yield (page.parent / name if name else page).resolve(), anchor


@each([*PAGES, ROOT / "CHANGELOG.md"])
def test_links_lead_somewhere(page):
    for target, anchor in links(page):
        assert target.exists()
        assert not anchor or anchor in anchors(target), (target.name, anchor)


def test_every_page_is_in_an_index():
    indexes = [page for page in PAGES if page.name == "README.md"]
    listed = {target for index in indexes for target, _ in links(index)}
    assert [page for page in PAGES if page != README and page.resolve() not in listed] == []


@each(GUIDES)
def test_a_guide_is_short_and_opens_with_an_example(page):
    text = page.read_text()
    assert len(text.split()) < 1000
    assert "```" in text.partition("\n## ")[0]


def test_the_page_on_inputs_has_the_options_that_the_page_on_commands_leaves_out():
    text = (ROOT / "docs" / "reference" / "inputs.md").read_text()
    assert [flag for flag in generated_docs.input_options() if f"`{flag}`" not in text] == []
