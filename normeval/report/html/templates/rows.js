// A row of the list. Users' text reaches the page only as text nodes, never as markup.
function element(tag, className, ...children) {
  const node = document.createElement(tag);
  node.className = className;
  node.append(...children);
  return node;
}

function answer(text, whenNull = "no prediction") {
  if (!text) return element("span", "muted", text === null ? whenNull : "empty");
  return element("bdi", "answer", text);
}

// Words that stand in every row, which a search would therefore find in every row.
const fixed = (tag, text) => element(tag, "fixed", text);
const line = (label, ...content) => element("p", "", fixed("b", label), " ", ...content);

function trace(row, { title, outcome, gold, stages, culprits }) {
  const cells = (step, ...texts) => [step, ...(row.prediction === undefined ? [] : [texts[0]]), texts[1]];
  const tableRow = (className, ...content) =>
    element("tr", className, ...cells(...content).map((cell) => element("td", "", cell)));
  const steps = stages.map(([step, ...texts]) => tableRow(
    culprits.includes(step) ? "culprit" : "", step,
    ...texts.map((text) => (text === null ? fixed("i", "unchanged") : answer(text)))));
  return element(
    "table", "trace",
    element("caption", "", element("b", "", title), " ", outcome ?? ""),
    element("tr", "", ...cells("After step", "Prediction", "Gold").map((text) => fixed("th", text))),
    tableRow("", fixed("span", "as given"), answer(row.prediction), answer(gold, "unanswerable")),
    ...steps,
  );
}

// A long prediction must leave room for its gold.
const beginning = (text) => text && text.replace(/^(.{60}).{4,}/su, "$1…");

function summary(row) {
  const gold = answer(row.traces[0].gold, "unanswerable");
  const texts = row.prediction === undefined
    ? [element("span", "muted", "gold "), gold]
    : [answer(beginning(row.prediction)), fixed("span", " for "), gold];
  return element(
    "summary", "",
    element("span", "tags", ...row.tags.map(([kind, badge, name]) => element(
      "span", "tag", element("span", `badge ${kind}`, badge), element("span", "name", name)))),
    element("span", "texts", ...texts),
    element("span", "muted place", `id ${row.id}, ${row.heap.place}`),
  );
}

function working(row, address) {
  const link = fixed("a", "Link to this row");
  link.href = address;
  return element(
    "div", "working",
    row.question ? line("Question", row.question) : "",
    row.golds.length > 1 ? line("Golds", ...row.golds.flatMap((gold) => [answer(gold), " "])) : "",
    ...row.notes.map(([label, text]) => line(label, text)),
    ...row.traces.map((each) => trace(row, each)),
    element("p", "permalink", link),
  );
}

const folded = (text) => text.normalize("NFKD").replace(/\p{M}/gu, "").toLowerCase();

// It is read from the row as it is shown, so that the search and the screen cannot drift apart.
function searchedText(row) {
  const words = (node) => node.classList?.contains("fixed") ? []
    : node.nodeValue ?? [...node.childNodes].flatMap(words);
  return (row.searched ??= folded([summary(row), working(row, "")].flatMap(words).join("\n")));
}
