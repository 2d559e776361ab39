// The address holds the whole state. The menus and the list are drawn from it, and only from it.
const PAGE = 50;
// It marks a step of the history. Back to such a step returns to where the reader then was.
const SEEN = "seen";
const number = (n) => n.toLocaleString("en");
const counted = (n) => `${number(n)} row${n === 1 ? "" : "s"}`;
const total = (groups) => groups.reduce((sum, group) => sum + group.count, 0);
const tabs = [...byId("views").children];
const menus = [...byId("filters").querySelectorAll("select")];
const { strings, groups } = data;
let matching = [];

// In a row, a number stands for one of the strings.
function unpacked(value) {
  if (typeof value === "number") return strings[value];
  if (Array.isArray(value)) return value.map(unpacked);
  return value && Object.fromEntries(Object.entries(value).map(([key, part]) => [key, unpacked(part)]));
}

for (const group of groups) group.rows = group.rows.map((row) => ({ ...unpacked(row), group }));

function state() {
  const parameters = new URLSearchParams(location.hash.slice(1));
  // The address of a result says nothing of the list.
  const given = parameters.has("result") ? {} : Object.fromEntries(parameters);
  return { ...given, view: (tabs.find((tab) => tab.dataset.view === given.view) ?? tabs[0]).dataset.view };
}

const address = (wanted) => `#${new URLSearchParams(Object.entries(wanted).filter(([, value]) => value))}`;
const filters = (wanted) => menus.map((menu) => menu.id).filter((name) => wanted[name]);

function fitting(wanted) {
  const names = filters(wanted);
  return groups.filter((group) => group.view === wanted.view &&
    group.filters.some((own) => names.every((name) => own[name] === wanted[name])));
}

function drawTabs(wanted) {
  const { system, dataset, policy, search } = wanted;
  for (const tab of tabs) {
    tab.href = address({ view: tab.dataset.view, system, dataset, policy, search });
    tab.ariaCurrent = String(tab.dataset.view === wanted.view);
  }
}

function drawMenus(wanted) {
  const offered = fitting({ view: wanted.view }).flatMap((group) => group.filters);
  for (const menu of menus) {
    const chosen = wanted[menu.id] ?? "";
    const values = [...new Set([...offered.map((own) => own[menu.id]), chosen])].filter(Boolean);
    menu.replaceChildren(new Option("all", ""), ...values.map((value) => new Option(value, value)));
    menu.value = chosen;
    menu.parentElement.hidden = values.length < 2 && !chosen;
  }
  // Setting it while it is typed in would move the caret.
  if (byId("search").value !== (wanted.search ?? "")) byId("search").value = wanted.search ?? "";
  byId("clear").disabled = !filters(wanted).length && !wanted.search;
}

function item(row, wanted) {
  const details = element("details", "row", summary(row, wanted));
  const fill = () => details.childElementCount > 1 || details.append(working(row, address({ ...wanted, open: row.key })));
  if (row.key === wanted.open) {
    details.open = true;
    details.classList.add("linked");
    fill();
  }
  details.addEventListener("toggle", fill);
  details.firstChild.addEventListener("click", () => {
    const { open, ...rest } = state();
    if (!details.open || open === row.key) {
      history.replaceState(SEEN, "", address({ ...rest, open: details.open ? "" : row.key }));
    }
  });
  return details;
}

function drawStatus(wanted) {
  const fit = fitting(wanted);
  const kept = fit.reduce((sum, group) => sum + group.rows.length, 0);
  const [shown, left] = [byId("list").childElementCount, total(fit) - kept];
  const chosen = filters(wanted).map((name) => `${name} ${wanted[name]}`).join(", ");
  const found = searchTerms(wanted.search).length ? `, of which ${number(matching.length)} found by the search` : "";
  const more = shown < matching.length ? ` The first ${number(shown)} are shown.` : "";
  byId("status").textContent = `${counted(total(fit))}${chosen && ` with ${chosen}`}${found}.${more}`;
  byId("left-out").hidden = !left;
  byId("left-out").textContent = left
    ? `To stay small, the page holds ${number(kept)} of these and leaves out ${number(left)}${found && ", which were not searched"}.`
    : "";
  byId("lost").hidden = !wanted.open || matching.some((row) => row.key === wanted.open);
  byId("more").hidden = shown === matching.length;
}

function showUpTo(count, wanted) {
  byId("list").append(...matching.slice(byId("list").childElementCount, count).map((row) => item(row, wanted)));
  drawStatus(wanted);
}

function draw() {
  const wanted = state();
  const sought = searchTerms(wanted.search);
  matching = fitting(wanted).flatMap((group) => group.rows)
    .filter((row) => sought.every((term) => searchedText(row).includes(term)));
  drawTabs(wanted);
  drawMenus(wanted);
  for (const note of all("[data-about]")) note.hidden = note.dataset.about !== wanted.view;
  byId("list").replaceChildren();
  showUpTo(Math.max(PAGE, 1 + matching.findIndex((row) => row.key === wanted.open)), wanted);
}

function choose(wanted, how = "pushState") {
  history[how](SEEN, "", address({ ...wanted, open: "" }));
  draw();
}

// One search is one step of the history, however many keys it takes. Emptying it is another.
function search(text) {
  const before = state();
  if (text !== (before.search ?? "")) choose({ ...before, search: text }, before.search && text ? "replaceState" : "pushState");
}

for (const menu of menus) menu.addEventListener("change", () => choose({ ...state(), [menu.id]: menu.value }));
byId("search").addEventListener("input", ({ target }) => search(target.value));
// Not every browser empties the box by itself.
byId("search").addEventListener("keydown", ({ key, isComposing }) => {
  if (key === "Escape" && !isComposing) search("");
});
// These two buttons may be gone once they are pressed, so they hand the focus on.
byId("clear").addEventListener("click", () => {
  choose({ view: state().view });
  byId("search").focus();
});
byId("more").addEventListener("click", () => {
  const shown = byId("list").childElementCount;
  showUpTo(shown + PAGE, state());
  byId("list").children[shown].firstChild.focus();
});
