// What goes into a paper. The tables' text comes ready escaped.
async function copy(button) {
  const tools = button.parentElement;
  const [status, box] = [tools.querySelector("output"), tools.querySelector("textarea")];
  box.value = button.dataset.copy;
  try {
    await navigator.clipboard.writeText(button.dataset.copy);
    box.hidden = true;
    status.value = `Copied as ${button.textContent}.`;
  } catch {
    box.hidden = false;
    box.select();
    status.value = "The browser refused the clipboard. Copy the text below.";
  }
}

function save(button) {
  const picture = button.closest("figure").querySelector("svg").cloneNode(true);
  for (const link of picture.querySelectorAll("a")) link.replaceWith(...link.querySelectorAll("g"));
  const file = new Blob([new XMLSerializer().serializeToString(picture)], { type: "image/svg+xml" });
  const link = Object.assign(document.createElement("a"), { href: URL.createObjectURL(file), download: button.dataset.save });
  link.click();
}

for (const button of all("[data-copy]")) button.addEventListener("click", () => copy(button));
for (const button of all("[data-save]")) button.addEventListener("click", () => save(button));

// Paper cannot be unfolded.
addEventListener("beforeprint", () => {
  const shut = all("details.printed:not([open])");
  for (const details of shut) details.open = true;
  addEventListener("afterprint", () => shut.forEach((details) => (details.open = false)), { once: true });
});
