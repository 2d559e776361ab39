// A row of the list, shut and open, and the text by which a search finds it.
const line = (label, ...content) => element("p", "", fixed("b", label), " ", ...content);
const predictionOf = (row) => row.prediction && row.prediction.join("");
const isAboutGolds = (row) => row.prediction === undefined;

function trace(row, { title, outcome, gold, stages, culprits }) {
  const cells = (step, ...texts) => [step, ...(isAboutGolds(row) ? [] : [texts[0]]), texts[1]];
  const tableRow = (className, ...content) =>
    element("tr", className, ...cells(...content).map((cell) => element("td", "", cell)));
  const given = (text, whenNull) => (isLong(text) ? fixed("i", "as above") : answer(text, whenNull));
  const steps = stages.map(([step, ...changes]) =>
    tableRow(culprits.includes(step) ? "culprit" : "", step, ...changes.map(change)));
  return element(
    "table", "trace",
    element("caption", "", element("b", "", title), " ", outcome ?? ""),
    element("tr", "", ...cells("After step", "Prediction", "Gold").map((text) => fixed("th", text))),
    tableRow("", fixed("span", "as given"), given(predictionOf(row)), given(gold, "unanswerable")),
    ...steps,
  );
}

function tags(row, wanted) {
  const fits = (filters) => Object.entries(filters).every(([name, value]) => !wanted[name] || wanted[name] === value);
  return row.tags.filter(([, , , filters]) => fits(filters)).map(([style, badge, name]) =>
    element("span", "tag", element("span", `badge ${style}`, badge), element("span", "name", name)));
}

function summary(row, wanted) {
  const [prediction, gold] = [predictionOf(row), answer(row.traces[0].gold, "unanswerable")];
  const texts = isAboutGolds(row)
    ? [element("span", "muted", "gold "), gold]
    : [isLong(prediction) ? glimpse(row.prediction) : answer(prediction), fixed("span", " for "), gold];
  return element(
    "summary", "",
    element("span", "tags", ...tags(row, wanted)),
    element("span", "texts", ...texts),
    element("span", "muted place", `id ${row.id}, ${row.group.place}`),
  );
}

function working(row, address) {
  const link = fixed("a", "Link to this row");
  link.href = address;
  const longGolds = [...new Set(row.traces.map(({ gold }) => gold).filter(isLong))];
  const golds = row.golds.filter((gold) => !longGolds.includes(gold));
  return element(
    "div", "working",
    row.question ? line("Question", row.question) : "",
    isLong(predictionOf(row)) ? longAnswer("Prediction", row.prediction) : "",
    ...longGolds.map((gold) => longAnswer("Gold", [gold])),
    row.golds.length > 1 && golds.length
      ? line(longGolds.length ? "Other golds" : "Golds", ...golds.flatMap((gold) => [answer(gold), " "]))
      : "",
    ...row.notes.map(([label, text]) => line(label, text)),
    ...row.traces.map((each) => trace(row, each)),
    element("p", "permalink", link),
  );
}

const folded = (text) => text.normalize("NFKD").replace(/\p{M}/gu, "").replace(/\s+/g, " ").toLowerCase();

function shownTexts(node) {
  if (node.nodeType === Node.TEXT_NODE) return [node.nodeValue];
  if (node.matches(".fixed, .glimpse")) return [];
  // A phrase may run across the marks in an answer.
  return node.matches(".answer") ? [node.textContent] : [...node.childNodes].flatMap(shownTexts);
}

// It is read from the row as it is shown, so that the search and the screen cannot drift apart.
function searchedText(row) {
  return (row.searched ??= [summary(row, {}), working(row, "")].flatMap(shownTexts).map(folded).join("\n"));
}

// Words, and phrases in straight or curly quotes. A closing quote may not be typed yet.
function searchTerms(search = "") {
  const terms = folded(search).matchAll(/["“„]([^"“”]*)["“”]?|['‘](.+?)['’](?!\S)|\S+/g);
  return [...terms].map(([word, double, single]) => (double ?? single ?? word).trim()).filter(Boolean);
}
