// The address holds the whole state. The menus and the list are drawn from it, and only from it.
const PAGE = 50;
// It marks a step of the history. Back to such a step returns to where the reader then was.
const SEEN = "seen";
const number = (n) => n.toLocaleString("en");
const counted = (n) => `${number(n)} row${n === 1 ? "" : "s"}`;
const total = (heaps) => heaps.reduce((sum, heap) => sum + heap.count, 0);
const tabs = [...byId("views").children];
const menus = [...byId("filters").querySelectorAll("select")];
const { strings, heaps } = JSON.parse(byId("data").textContent);
let matching = [];

// In a row, a number stands for one of the strings.
function unpacked(value) {
  if (typeof value === "number") return strings[value];
  if (Array.isArray(value)) return value.map(unpacked);
  return value && Object.fromEntries(Object.entries(value).map(([key, part]) => [key, unpacked(part)]));
}

for (const heap of heaps) heap.rows = heap.rows.map((row) => ({ ...unpacked(row), heap }));

function state() {
  const given = Object.fromEntries(new URLSearchParams(location.hash.slice(1)));
  return { ...given, view: (tabs.find((tab) => tab.dataset.view === given.view) ?? tabs[0]).dataset.view };
}

const address = (wanted) => `#${new URLSearchParams(Object.entries(wanted).filter(([, value]) => value))}`;
const filters = (wanted) => menus.map((menu) => menu.id).filter((name) => wanted[name]);
const words = (wanted) => folded(wanted.search ?? "").split(/\s+/).filter(Boolean);

function fitting(wanted) {
  const names = filters(wanted);
  return heaps.filter((heap) => heap.view === wanted.view &&
    heap.marks.some((mark) => names.every((name) => mark[name] === wanted[name])));
}

function drawTabs(wanted) {
  const { system, dataset, policy, search } = wanted;
  for (const tab of tabs) {
    tab.href = address({ view: tab.dataset.view, system, dataset, policy, search });
    tab.ariaCurrent = String(tab.dataset.view === wanted.view);
  }
}

function drawMenus(wanted) {
  const marks = fitting({ view: wanted.view }).flatMap((heap) => heap.marks);
  for (const menu of menus) {
    const chosen = wanted[menu.id] ?? "";
    const values = [...new Set([...marks.map((mark) => mark[menu.id]), chosen])].filter(Boolean);
    menu.replaceChildren(new Option("all", ""), ...values.map((value) => new Option(value, value)));
    menu.value = chosen;
    menu.parentElement.hidden = values.length < 2 && !chosen;
  }
  // Setting it while it is typed in would move the caret.
  if (byId("search").value !== (wanted.search ?? "")) byId("search").value = wanted.search ?? "";
  byId("clear").disabled = !filters(wanted).length && !wanted.search;
}

function item(row, wanted) {
  const details = element("details", "row", summary(row));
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
  const held = fit.reduce((sum, heap) => sum + heap.rows.length, 0);
  const [shown, left] = [byId("list").childElementCount, total(fit) - held];
  const chosen = filters(wanted).map((name) => `${name} ${wanted[name]}`).join(", ");
  const found = words(wanted).length ? `, of which ${number(matching.length)} found by "${wanted.search}"` : "";
  const more = shown < matching.length ? ` The first ${number(shown)} are shown.` : "";
  byId("status").textContent = `${counted(total(fit))}${chosen && ` with ${chosen}`}${found}.${more}`;
  byId("left-out").hidden = !left;
  byId("left-out").textContent = left
    ? `To stay small, the page holds ${number(held)} of these and leaves out ${number(left)}${found && ", which were not searched"}.`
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
  const sought = words(wanted);
  matching = fitting(wanted).flatMap((heap) => heap.rows)
    .filter((row) => sought.every((word) => searchedText(row).includes(word)));
  drawTabs(wanted);
  drawMenus(wanted);
  for (const note of all("[data-about]")) note.hidden = note.dataset.about !== wanted.view;
  byId("list").replaceChildren();
  showUpTo(Math.max(PAGE, 1 + matching.findIndex((row) => row.key === wanted.open)), wanted);
}

function change(wanted, how = "pushState") {
  history[how](SEEN, "", address({ ...wanted, open: "" }));
  draw();
}

const showList = () => (all(".linked")[0] ?? byId("rows")).scrollIntoView();

function follow() {
  draw();
  if (location.hash && history.state !== SEEN) showList();
  history.replaceState(SEEN, "");
}

for (const menu of menus) menu.addEventListener("change", () => change({ ...state(), [menu.id]: menu.value }));
// One search is one step of the history, however many keys it takes.
byId("search").addEventListener("input", ({ target }) =>
  change({ ...state(), search: target.value }, state().search ? "replaceState" : "pushState"));
byId("clear").addEventListener("click", () => change({ view: state().view }));
byId("more").addEventListener("click", () => showUpTo(byId("list").childElementCount + PAGE, state()));
addEventListener("hashchange", follow);
// A link to the present address changes nothing, but should still lead to the list.
addEventListener("click", ({ target }) => {
  if (target.closest("a")?.getAttribute("href") === location.hash) showList();
});
follow();
