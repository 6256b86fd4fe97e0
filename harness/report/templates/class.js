"use strict";

const table = document.getElementById("students");
const body = table.tBodies[0];
const headings = [...table.tHead.rows[0].cells];
const words = document.getElementById("words");
const kind = document.getElementById("kind");
const collator = new Intl.Collator(undefined, { numeric: true, sensitivity: "base" });

const withoutAccents = (text) => text.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase();
const rows = [...body.rows].map((element) => ({
  element,
  text: withoutAccents([...element.cells].map((cell) => cell.textContent).join(" ")),
  kinds: element.dataset.kinds.split(" "),
}));

function filter() {
  const wanted = withoutAccents(words.value).split(/\s+/);
  let showing = 0;
  for (const row of rows) {
    const matches =
      wanted.every((word) => row.text.includes(word)) &&
      (!kind.value || row.kinds.includes(kind.value));
    row.element.hidden = !matches;
    if (matches) showing += 1;
  }
  document.getElementById("showing").value = `${showing} of ${rows.length}`;
}

function sortBy(heading) {
  const direction = heading.getAttribute("aria-sort") === "ascending" ? -1 : 1;
  for (const other of headings) other.removeAttribute("aria-sort");
  heading.setAttribute("aria-sort", direction === 1 ? "ascending" : "descending");

  const numeric = "numeric" in heading.dataset;
  const compare = numeric ? (a, b) => a - b : collator.compare;
  const keyed = rows.map(({ element }) => {
    const cell = element.cells[heading.cellIndex];
    return { element, key: numeric ? cell.dataset.value : cell.textContent };
  });
  // An unknown mark is not a low one: blanks go last in both directions.
  keyed.sort((a, b) => (a.key && b.key ? direction * compare(a.key, b.key) : !a.key - !b.key));
  // Emptying first is much quicker than moving the rows one by one.
  body.replaceChildren();
  body.append(...keyed.map(({ element }) => element));
}

for (const heading of headings) heading.addEventListener("click", () => sortBy(heading));
words.addEventListener("input", filter);
kind.addEventListener("change", filter);
// Going back to the page restores the filters' values after this script has run.
window.addEventListener("pageshow", filter);
document.getElementById("filters").hidden = false;
