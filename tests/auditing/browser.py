"""The page in headless Chromium. A script is added to a copy of it, and acts as a user would."""

import html
import json
import os
import re
import shutil
import subprocess

import pytest

FLAGS = """--headless --disable-gpu --disable-quic --no-first-run --disable-background-networking
--disable-component-update --disable-sync --virtual-time-budget=60000"""
USER = """<script>
const one = (selector) => document.querySelector(selector);
const all = (selector) => [...document.querySelectorAll(selector)];
const texts = (selector) => all(selector).map((node) => node.textContent);
const names = () => texts(".row .name");
const cells = (selector) => all(selector).map((row) => [...row.cells].map((c) => c.textContent));
const once = (target, type) => new Promise((done) => target.addEventListener(type, done));
function enter(id, value, type) {
  const control = document.getElementById(id);
  control.value = value;
  control.dispatchEvent(new Event(type));
  return names();
}
const search = (text) => enter("search", text, "input");
const choose = (id, value) => enter(id, value, "change");
const click = (node) => node.dispatchEvent(new MouseEvent("click", {bubbles: true}));
const unfold = (details) => (click(details.firstChild), once(details, "toggle"));
const back = () => (history.back(), once(window, "hashchange"));
async function follow(link) {
  const moves = link.getAttribute("href") !== location.hash;
  click(link);
  if (moves) await once(window, "hashchange");
}
(async () => { ACTIONS })().catch(String).then((seen) => {
  top.postMessage(JSON.stringify(seen), "*");
});
</script></body>"""
# Chromium's own window cannot be made as narrow as a phone.
FRAME = """<!doctype html><body><script>
onmessage = ({data}) => (document.body.dataset.seen = data);
</script><iframe src="page.html{address}" width="{width}" height="800"></iframe>"""


def program(name):
    if path := shutil.which(name):
        return path
    return (pytest.fail if os.environ.get("CI") == "true" else pytest.skip)(
        f"{name} is not on PATH"
    )


class Browser:
    def __init__(self, folder):
        self.folder = folder
        self.command = [
            program("chromium"),
            *FLAGS.split(),
            f"--user-data-dir={folder / 'profile'}",
        ]
        if hasattr(os, "geteuid") and os.geteuid() == 0:
            self.command.append("--no-sandbox")

    def visit(self, audit, actions, address="", width=1100):
        """What the script `actions` returns."""
        script = USER.replace("ACTIONS", actions)
        self._write("page.html", audit.render("html").replace("</body>", script))
        frame = FRAME.replace("{address}", html.escape(address)).replace("{width}", str(width))
        dom = self._run("--dump-dom", self._write("frame.html", frame))
        return json.loads(html.unescape(re.search(r'<body data-seen="([^"]*)"', dom)[1]))

    def printed(self, audit):
        """The text that is on A4 paper."""
        page = audit.render("html").replace("</head>", "<style>@page { size: A4 }</style></head>")
        pdf = self.folder / "page.pdf"
        self._run(f"--print-to-pdf={pdf}", "--no-pdf-header-footer", self._write("page.html", page))
        return subprocess.check_output([program("pdftotext"), "-layout", pdf, "-"]).decode()

    def _write(self, name, text):
        (self.folder / name).write_text(text, "utf-8")
        return (self.folder / name).as_uri()

    def _run(self, *arguments):
        command = [*self.command, *arguments]
        return subprocess.run(command, capture_output=True, check=True, timeout=120).stdout.decode()
