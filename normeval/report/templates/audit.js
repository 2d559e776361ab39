"use strict";
// Users' text reaches the page only as text nodes, never as markup.
const PAGE = 50;
const FILTERS = ["result", "severity", "scope", "code"];
const SEARCHED = ["id", "question", "prediction", "gold", "step", "code"];
const byId = (id) => document.getElementById(id);
const findings = JSON.parse(byId("data").textContent);
const results = [...byId("result").options].slice(1).map((option) => option.text);
const haystacks = findings.map((item) => SEARCHED.map((key) => item[key]).join("\n").toLowerCase());
let matching = [];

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

function trace(finding) {
  const row = (className, tag, ...cells) =>
    element("tr", className, ...cells.map((cell) => element(tag, "", cell)));
  return element(
    "table", "trace",
    row("", "th", "After step", "Prediction", "Gold"),
    row("", "td", "as given", answer(finding.prediction), answer(finding.gold)),
    ...finding.trace.map(([step, ...texts]) =>
      row(step === finding.step ? "culprit" : "", "td", step,
        ...texts.map((text) => answer(text, "unchanged")))),
  );
}

function working(finding) {
  const line = (label, text) => element("p", "", element("b", "", label), " ", text);
  return element(
    "div", "working",
    element("p", "", finding.message),
    finding.question ? line("Question", finding.question) : "",
    trace(finding),
    line("Cure", finding.cure),
    element("p", "muted", `Row ${finding.id} of ${results[finding.result]}. `,
      "Steps that changed neither side are not shown."),
  );
}

function item(finding) {
  const texts = finding.scope === "exposed"
    ? [element("span", "muted", "gold "), answer(finding.gold)]
    : [answer(finding.prediction), element("span", "muted", " for "), answer(finding.gold)];
  const details = element("details", "finding", element(
    "summary", "",
    element("span", `badge ${finding.severity}`, finding.severity),
    element("span", "name", finding.code),
    element("span", "texts", ...texts),
    element("span", "muted place", results.length > 1 ? results[finding.result] : finding.id),
  ));
  details.addEventListener("toggle", () => details.append(working(finding)), { once: true });
  return details;
}

function showMore() {
  const list = byId("list");
  list.append(...matching.slice(list.childElementCount, list.childElementCount + PAGE).map(item));
  const [shown, all] = [list.childElementCount, matching.length].map((n) => n.toLocaleString("en"));
  byId("status").textContent = matching.length
    ? `Showing ${shown} of ${all}. Open one to see each step.`
    : findings.length ? "No listed finding matches." : "The audit found nothing.";
  byId("more").hidden = list.childElementCount === matching.length;
}

function filter() {
  const words = byId("search").value.toLowerCase().split(/\s+/);
  const wanted = FILTERS.map((key) => [key, byId(key).value]).filter(([, value]) => value);
  matching = findings.filter((finding, n) =>
    wanted.every(([key, value]) => String(finding[key]) === value) &&
    words.every((word) => haystacks[n].includes(word)));
  byId("list").replaceChildren();
  showMore();
}

for (const link of document.querySelectorAll("a[data-code]")) {
  link.addEventListener("click", () => {
    for (const key of ["search", ...FILTERS]) byId(key).value = link.dataset[key] ?? "";
    filter();
  });
}
for (const key of FILTERS) byId(key).addEventListener("change", filter);
byId("search").addEventListener("input", filter);
byId("more").addEventListener("click", showMore);
filter();
