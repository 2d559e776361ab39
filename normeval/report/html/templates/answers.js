// Users' text reaches the page only as text nodes, never as markup.
// The characters that stay in sight on each side of a match: in an open row, and in a shut one.
const CONTEXT = 90;
const GLIMPSE = 28;

function element(tag, className, ...children) {
  const node = document.createElement(tag);
  node.className = className;
  node.append(...children);
  return node;
}

// Words that stand in every row, which a search would therefore find in every row.
const fixed = (tag, text) => element(tag, "fixed", text);
const isLong = (text) => Boolean(text) && [...text].length > data.short;
const oneLine = (text) => text.replaceAll("\n", "\\n");

function answer(text, whenNull = "no prediction") {
  if (!text) return element("span", "muted", text === null ? whenNull : "empty");
  return element("bdi", "answer", oneLine(text));
}

// A long answer comes in pieces, of which every second one matches the gold.
function glimpse(pieces) {
  const [before, match, ...after] = pieces.map((piece) => [...piece.replace(/\s+/g, " ")]);
  const start = (letters, room) => letters.slice(0, room).join("") + (letters.length > room ? "…" : "");
  if (!match) return element("bdi", "answer glimpse", start(before, 2 * GLIMPSE));
  return element(
    "bdi", "answer glimpse",
    (before.length > GLIMPSE ? "…" : "") + before.slice(-GLIMPSE).join(""),
    element("mark", "", start(match, 2 * GLIMPSE)),
    start(after.flat(), GLIMPSE),
  );
}

function withMiddleFolded(text) {
  const letters = [...text];
  if (letters.length <= 3 * CONTEXT) return [text];
  const part = (start, end) => letters.slice(start, end).join("");
  // The cuts fall between words, where there are any.
  const start = letters.lastIndexOf(" ", CONTEXT) + 1 || CONTEXT;
  const end = Math.max(letters.indexOf(" ", -CONTEXT), letters.length - CONTEXT);
  return [part(0, start), element("span", "middle", element("span", "", part(start, end))), part(end)];
}

function longAnswer(label, pieces) {
  const text = element("bdi", "answer", ...pieces.flatMap((piece, n) =>
    n % 2 ? [element("mark", "", piece)] : withMiddleFolded(piece)));
  const block = element("div", "long-answer", fixed("b", label), text);
  if (text.querySelector(".middle")) {
    const button = fixed("button", "Show all");
    button.ariaExpanded = "false";
    button.addEventListener("click", () => {
      const isWhole = block.classList.toggle("whole");
      button.ariaExpanded = String(isWhole);
      button.textContent = isWhole ? "Show less" : "Show all";
    });
    text.before(" ", button);
  }
  return block;
}

// What one step did to one text.
function change(made) {
  if (made === null) return fixed("i", "unchanged");
  if (typeof made === "string") return answer(made);
  if (!made.edits.length) return fixed("i", "only spaces changed");
  const side = (tag, text) => (text ? element(tag, "answer", element("bdi", "", text)) : "");
  const edits = made.edits.map(([old, now]) =>
    element("span", "edit", side("del", old), old && now ? fixed("span", " → ") : "", side("ins", now)));
  return element("span", "edits", ...edits, fixed("span", made.more));
}
