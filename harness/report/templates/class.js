"use strict";

const table = document.getElementById("students");
const body = table.tBodies[0];
const headings = [...table.tHead.rows[0].cells];
const words = document.getElementById("words");
const kind = document.getElementById("kind");
const collator = new Intl.Collator(undefined, { numeric: true, sensitivity: "base" });

// Letters whose accent is part of their shape, so that Unicode does not take it off.
const plainLetters = {
  ł: "l", ø: "o", đ: "d", ð: "d", ħ: "h", ı: "i", ŧ: "t", ŋ: "n", ə: "e", ς: "σ",
  ß: "ss", æ: "ae", œ: "oe", þ: "th",
};
const withoutAccents = (text) =>
  text
    .normalize("NFKD")
    .toLowerCase()
    .replace(/[\p{M}'’ʻʼ]/gu, "")
    .replace(/[^ -~]/g, (letter) => plainLetters[letter] ?? letter);
const rows = [...body.rows].map((element) => ({
  element,
  text: withoutAccents([...element.cells].map((cell) => cell.textContent).join(" ")),
  kinds: element.dataset.kinds.split(" "),
}));

function filter() {
  const typed = withoutAccents(words.value).trim();
  const wanted = typed.split(/[\s,]+/);
  const hasWords = (row) => wanted.every((word) => row.text.includes(word));
  // "Tut 3" means that section: not Tut 30, nor everyone with a 3 in their number.
  const hasPhrase = (row) => ` ${row.text.replace(/[,()]/g, " ")} `.includes(` ${typed} `);
  const fits = /\d$|\s\S$/.test(typed) && rows.some(hasPhrase) ? hasPhrase : hasWords;
  let showing = 0;
  for (const row of rows) {
    const matches = fits(row) && (!kind.value || row.kinds.includes(kind.value));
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
