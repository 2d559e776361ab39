"""The page, in headless Chromium. A script is added to a copy of it, and acts as a user would."""

import html
import json
import os
import re
import shutil
import subprocess

import pytest

import normeval
from normeval.report.audit_page import MOST_FINDINGS

FLAGS = """--headless --disable-gpu --disable-quic --no-first-run --disable-background-networking
--disable-component-update --disable-sync --virtual-time-budget=5000 --dump-dom"""
USER = """<script>
const all = (selector) => [...document.querySelectorAll(selector)];
const texts = (selector) => all(selector).map((node) => node.textContent);
function enter(id, value, type) {
  const control = document.getElementById(id);
  control.value = value;
  control.dispatchEvent(new Event(type));
  return texts(".finding .name");
}
const search = (text) => enter("search", text, "input");
const choose = (id, value) => enter(id, value, "change");
const unfold = (details) => new Promise((done) => {
  details.addEventListener("toggle", done);
  details.querySelector("summary").click();
});
(async () => { ACTIONS })().catch(String).then((seen) => {
  document.body.dataset.seen = JSON.stringify(seen);
});
</script></body>"""
MARKUP = [
    "</script><script>window.ran = 1</script>",
    '<img src=x onerror="window.ran = 1">',
    "{{ 7 * 7 }} {% raw %}",
    "<!--<script> &amp;",
]


@pytest.fixture
def visit(tmp_path):
    chromium = shutil.which("chromium")
    if not chromium:
        (pytest.fail if os.environ.get("CI") == "true" else pytest.skip)("chromium is not on PATH")

    def run(audit, actions):
        page = tmp_path / "page.html"
        text = audit.render("html").replace("</body>", USER.replace("ACTIONS", actions))
        page.write_text(text, "utf-8")
        as_root = hasattr(os, "geteuid") and os.geteuid() == 0
        command = [chromium, *FLAGS.split(), f"--user-data-dir={tmp_path / 'profile'}"]
        command += [*(["--no-sandbox"] if as_root else []), page.as_uri()]
        dom = subprocess.run(command, capture_output=True, check=True, timeout=120).stdout.decode()
        return json.loads(html.unescape(re.search(r'<body data-seen="([^"]*)"', dom)[1]))

    return run


def test_markup_stays_text(visit, tmp_path):
    rows = [
        {"id": text, "question": text, "prediction": f"{text} x 8", "answers": [f"{text} x -8"]}
        for text in MARKUP
    ]
    path = tmp_path / "run.jsonl"
    path.write_text("\n".join(map(json.dumps, rows)), "utf-8")
    audit = normeval.audit(normeval.read([path, path], names=MARKUP[:2]), by="question")
    seen = visit(
        audit,
        """for (const details of all(".finding")) await unfold(details);
        return {ran: window.ran ?? 0, images: all("img").length, scripts: all("script").length,
                answers: texts(".answer"), title: texts("h1"), opened: all(".trace").length};""",
    )
    assert (seen["ran"], seen["images"], seen["scripts"]) == (0, 0, 3)
    assert {row["prediction"] for row in rows} <= set(seen["answers"])
    assert seen["title"] == [", ".join(MARKUP[:2])]
    assert seen["opened"] == sum(len(result.findings) for result in audit)


def test_search_filters_and_traces(visit):
    predictions, golds = ["The 15", "who", "four"], ["1.5", "WHO", "4"]
    seen = visit(
        normeval.audit(predictions, golds, ["squad-official", "squad-numeric"]),
        """const seen = {search: search("FOUR"), nothing: search("zebra"), everything: search("")};
        seen.warnings = choose("severity", "warning");
        seen.credited = choose("scope", "credited");
        seen.second = choose("result", "1");
        document.querySelector("a[data-code=decimal-lost]").click();
        seen.linked = texts(".finding .name");
        await unfold(all(".finding")[0]);
        seen.trace = all(".trace tr").map((row) => [...row.cells].map((cell) => cell.textContent));
        seen.culprit = texts(".culprit td:first-child");
        return seen;""",
    )
    assert seen == {
        "search": ["missed-number"],
        "nothing": [],
        "everything": [
            "decimal-lost",
            "case-lost",
            "case-lost",
            "gold-value-changed",
            "missed-number",
        ],
        "warnings": ["case-lost", "case-lost", "gold-value-changed"],
        "credited": ["case-lost", "case-lost"],
        "second": ["case-lost"],
        "linked": ["decimal-lost"],
        "trace": [
            ["After step", "Prediction", "Gold"],
            ["as given", "The 15", "1.5"],
            ["lowercase", "the 15", "unchanged"],
            ["remove_punctuation", "unchanged", "15"],
            ["remove_articles", "  15", "unchanged"],
            ["collapse_whitespace", "15", "unchanged"],
        ],
        "culprit": ["remove_punctuation"],
    }


def test_each_bar_of_the_waterfall_starts_where_the_last_ended(visit):
    edges = visit(
        normeval.audit(["oslo", "Oslo.", "Oslo!", "the Oslo", "x"], ["Oslo"] * 5),
        """return all(".waterfall td:nth-child(3) .bar:not(.idle)")
            .map((bar) => bar.getBoundingClientRect()).map((box) => [box.left, box.right]);""",
    )
    (start, _), *steps, total = edges
    unit = (total[1] - start) / 4
    expected = [start, start + unit, start + unit, start + 3 * unit, start + 3 * unit, total[1]]
    assert [edge for step in steps for edge in step] == pytest.approx(expected, abs=1)


def test_a_large_audit_makes_a_small_page_that_says_what_it_left_out(visit):
    rows = [(f"{n}", f"-{n}") if n % 20 == 0 else (f"w{n}", f"w{n}") for n in range(1, 100_000)]
    audit = normeval.audit(*zip(*rows, ("apple", "Apple"), strict=True))
    total = len(audit.results[0].findings)
    assert total == 2 * 4999 + 1
    assert len(audit.render("html")) < 2_000_000
    seen = visit(
        audit,
        """const seen = {notice: texts("#left-out")[0], first: all(".finding").length};
        document.getElementById("more").click();
        return {...seen, more: all(".finding").length, last: search("apple")};""",
    )
    assert f"{MOST_FINDINGS:,} of {total:,} findings" in seen["notice"]
    assert (seen["first"], seen["more"], seen["last"]) == (50, 100, ["case-folded"])


def test_the_command_writes_one_page_that_needs_nothing_else(cli, tmp_path):
    path, page = tmp_path / "run.jsonl", tmp_path / "audit.html"
    path.write_text('{"prediction": "8", "answers": ["-8"]}', "utf-8")
    assert cli("audit", path, "--html", page, "--fail-on", "error").exit_code == 1
    text = page.read_text("utf-8")
    assert "sign-lost" in text
    assert not re.search(r'https?:|src=|<link|@import|url\(|href="(?!#)', text)
