"""The page in a headless browser. A script is added to a copy of it, and acts as a user would.

The browser shows one frame, which asks a server on loopback for each page to visit and posts back
what the script returned. So Chromium and Firefox are driven alike, and need no driver.
"""

import json
import os
import shutil
import signal
import subprocess
from contextlib import contextmanager, suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from queue import Empty, Queue
from threading import Thread

import pytest

BROWSERS = ["chromium", "firefox"]
PATIENCE = 180
CHROMIUM_FLAGS = """--headless --disable-gpu --disable-quic --no-first-run --disable-sync
--disable-background-networking --disable-component-update"""
FIREFOX_SETTINGS = {
    "app.normandy.enabled": False,
    "app.update.disabledForTesting": True,
    "browser.newtabpage.enabled": False,
    "browser.region.update.enabled": False,
    "browser.safebrowsing.malware.enabled": False,
    "browser.safebrowsing.phishing.enabled": False,
    "browser.startup.homepage_override.mstone": "ignore",
    "datareporting.healthreport.uploadEnabled": False,
    "datareporting.policy.dataSubmissionEnabled": False,
    # A script changes the address faster than a user could.
    "dom.navigation.navigationRateLimit.count": 0,
    "dom.push.connection.enabled": False,
    "extensions.update.enabled": False,
    "media.gmp-manager.updateEnabled": False,
    "network.captive-portal-service.enabled": False,
    "network.connectivity-service.enabled": False,
    # Whatever the other settings miss finds no host.
    "network.dns.disabled": True,
    "network.proxy.type": 0,
    "network.trr.mode": 5,
    "toolkit.telemetry.enabled": False,
}
USER = """<script>
const one = (selector) => document.querySelector(selector);
const all = (selector) => [...document.querySelectorAll(selector)];
const texts = (selector) => all(selector).map((node) => node.textContent);
const names = () => texts(".row .name");
const cells = (selector) => all(selector).map((row) => [...row.cells].map((c) => c.textContent));
const once = (target, type) => new Promise((done) => target.addEventListener(type, done));
const pause = () => new Promise((done) => setTimeout(done));
function enter(id, value, type) {
  const control = document.getElementById(id);
  control.value = value;
  control.dispatchEvent(new Event(type));
  return names();
}
const search = (text) => enter("search", text, "input");
const choose = (id, value) => enter(id, value, "change");
const click = (node) =>
  node.dispatchEvent(new MouseEvent("click", {bubbles: true, cancelable: true}));
const unfold = (details) => (click(details.firstElementChild), once(details, "toggle"));
const back = () => (history.back(), once(window, "hashchange"));
async function follow(link) {
  const moves = link.getAttribute("href") !== location.hash;
  link.focus();
  click(link);
  await (moves ? once(window, "hashchange") : pause());
}
// Until the page has loaded, a new address would replace the last in the history.
once(window, "load").then(pause).then(async () => { ACTIONS })
  .then((seen) => ({seen}), (error) => ({error: String(error)}))
  .then((outcome) => top.postMessage(JSON.stringify(outcome), "*"));
</script></body>"""
# A browser's own window cannot be made as narrow as a phone.
FRAME = """<!doctype html><body><script>
async function visitNext(seen) {
  const visit = await (await fetch("/next", {method: "POST", body: seen})).json();
  if (!visit) return visitNext("");
  const frame = Object.assign(document.createElement("iframe"), {height: 800}, visit);
  document.body.replaceChildren(frame);
}
onmessage = ({data}) => visitNext(data);
onload = () => visitNext("");
</script>"""


def program(*names):
    if path := next(filter(None, map(shutil.which, names)), None):
        return path
    stop = pytest.fail if os.environ.get("CI") == "true" else pytest.skip
    return stop(f"{names[0]} is not on PATH")


def chromium(profile):
    is_root = hasattr(os, "geteuid") and os.geteuid() == 0
    flags = [*CHROMIUM_FLAGS.split(), f"--user-data-dir={profile}", *["--no-sandbox"] * is_root]
    return [program("chromium"), *flags]


def firefox(profile):
    settings = (f"user_pref({json.dumps(own)[1:-1]});" for own in FIREFOX_SETTINGS.items())
    (profile / "user.js").write_text("\n".join(settings))
    return [program("firefox-esr", "firefox"), "--headless", "--no-remote", "--profile", profile]


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        self.reply(self.server.page if self.path == "/page" else FRAME)

    def do_POST(self):
        if seen := self.rfile.read(int(self.headers["Content-Length"])):
            self.server.seen.put(json.loads(seen))
        visit = None
        with suppress(Empty):
            visit = self.server.visits.get(timeout=1)
        self.reply(json.dumps(visit))

    def reply(self, text):
        with suppress(ConnectionError):
            self.send_response(200)
            self.send_header("Content-Type", "text/html; charset=utf-8")
            self.send_header("Cache-Control", "no-store")
            self.end_headers()
            self.wfile.write(text.encode())

    def log_message(self, *_):
        pass


class Site(ThreadingHTTPServer):
    def __init__(self):
        super().__init__(("127.0.0.1", 0), Handler)
        self.page, self.visits, self.seen = "", Queue(), Queue()

    def visit(self, audit, actions, address="", width=1100):
        """What the script `actions` returns."""
        self.page = audit.render("html").replace("</body>", USER.replace("ACTIONS", actions))
        self.visits.put({"src": f"/page{address}", "width": width})
        outcome = self.seen.get(timeout=PATIENCE)
        assert "error" not in outcome, outcome["error"]
        return outcome["seen"]


@contextmanager
def opened(name, profile):
    """A function that visits pages in that browser."""
    command = {"chromium": chromium, "firefox": firefox}[name](profile)
    with Site() as site:
        Thread(target=site.serve_forever, daemon=True).start()
        process = subprocess.Popen(
            [*command, f"http://127.0.0.1:{site.server_port}/"],
            stdout=subprocess.DEVNULL,
            stderr=subprocess.DEVNULL,
            start_new_session=True,
        )
        try:
            yield site.visit
        finally:
            os.killpg(process.pid, signal.SIGKILL)
            process.wait()
            site.shutdown()


@pytest.fixture(scope="module", params=BROWSERS)
def visit(request, tmp_path_factory):
    with opened(request.param, tmp_path_factory.mktemp("profile")) as function:
        yield function


def printed(audit, folder):
    """The text that Chromium puts on A4 paper."""
    page, pdf = folder / "page.html", folder / "page.pdf"
    sized = audit.render("html").replace("</head>", "<style>@page { size: A4 }</style></head>")
    page.write_text(sized, "utf-8")
    printing = [f"--print-to-pdf={pdf}", "--no-pdf-header-footer", page.as_uri()]
    command = [*chromium(folder / "profile"), *printing]
    subprocess.run(command, capture_output=True, check=True, timeout=PATIENCE)
    return subprocess.check_output([program("pdftotext"), "-layout", pdf, "-"]).decode()
