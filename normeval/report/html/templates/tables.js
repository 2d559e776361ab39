// A table that is too wide is set tighter, and if that is not enough, a row at a time.
function fitTables() {
  const shown = all(".table").filter((table) => !table.closest("details:not([open])"));
  for (const table of shown) table.classList.remove("tight", "stacked");
  for (const setting of ["tight", "stacked"]) {
    const tooWide = shown.filter((table) => table.scrollWidth > table.clientWidth);
    for (const table of tooWide) table.classList.add(setting);
  }
}

addEventListener("resize", fitTables);
addEventListener("toggle", ({ target }) => target.querySelector(".table") && fitTables(), { capture: true });
fitTables();
