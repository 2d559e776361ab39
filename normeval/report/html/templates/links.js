// A link leads to a result, to the list or to one row, and takes the keyboard's focus along.
// By address: the link by which the reader last left it, which gets the focus again on Back.
const exits = new Map();

// Programs differ in which characters of an address they escape.
const canonical = (parameters) => String(new URLSearchParams(parameters));
const linkedResult = () => all(".result").find(({ id }) => canonical(id) === canonical(location.hash.slice(1)));

function goTo(place, focused) {
  place.scrollIntoView();
  focused.focus({ preventScroll: true });
}

function showTarget() {
  const [result, row] = [linkedResult(), all(".linked")[0]];
  if (result) {
    for (const other of all(".result")) other.open = other === result;
    fitTables();
    goTo(result, result.firstElementChild);
  } else if (row) {
    goTo(row, row.firstChild);
  } else {
    // From a list's tab, the filters come next. From elsewhere, the rows do.
    goTo(byId("rows"), tabs.includes(document.activeElement) ? document.activeElement : byId("status"));
  }
}

function follow() {
  draw();
  const [result, exit] = [linkedResult(), exits.get(location.hash)];
  if (history.state !== SEEN) {
    if (location.hash) showTarget();
  } else if (result && !result.open) {
    showTarget();
  } else {
    exit?.focus({ preventScroll: true });
  }
  history.replaceState(SEEN, "");
}

addEventListener("hashchange", follow);
addEventListener("click", (event) => {
  const link = event.target.closest("a[href^='#']");
  const opensElsewhere = event.ctrlKey || event.metaKey || event.shiftKey;
  if (!link || opensElsewhere) return;
  if (link.getAttribute("href") !== location.hash) {
    exits.set(location.hash, link);
  } else {
    // A link to the present address changes nothing, but should still lead there.
    event.preventDefault();
    showTarget();
  }
});
follow();
