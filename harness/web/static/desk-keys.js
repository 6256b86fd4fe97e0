// The keyboard, and the current row: a line of code, a student or an entry of the queue.
// Anything with data-key is worked by that key.

let current = -1; // its place among the rows
let prefix = "";

const rows = () => [...document.querySelectorAll("[data-row]")];
const composer = () => document.querySelector(".composer");

function choose(index, scroll = true) {
  const all = rows();
  document.querySelector(".current")?.classList.remove("current");
  current = Math.min(index, all.length - 1);
  const row = all[current];
  row?.classList.add("current");
  if (scroll) row?.scrollIntoView({ block: "nearest" });
  const file = row?.closest("[data-file]")?.dataset.file;
  for (const form of document.querySelectorAll("[data-at-line]")) {
    Object.assign(form.dataset, { file: file ?? "", line: file ? row.dataset.number : "" });
  }
  if (composer() && !composer().hidden) placeComposer();
}

function placeComposer() {
  const row = rows()[current];
  if (row) row.after(composer());
  else document.querySelector("#code").prepend(composer());
}

function compose() {
  composer().hidden = false;
  placeComposer();
  composer().querySelector("textarea").focus();
}

function move(by) {
  choose(Math.max(0, current + by));
  rows()[current]?.querySelector("a")?.focus({ preventScroll: true });
}

function nextFinding() {
  const marked = rows().flatMap((row, index) => (row.matches(".remarked") ? [index] : []));
  if (marked.length) choose(marked.find((index) => index > current) ?? marked[0]);
}

function work(element) {
  if (element.matches("input")) {
    element.focus();
    element.select();
    return;
  }
  element.click();
  if (element.matches("summary")) element.parentElement.querySelector("[name=reason]")?.focus();
}

// After a criterion's mark, the next one's; after the last, back to the single keys.
function nextCriterion(field) {
  const fields = [...document.querySelectorAll(".criterion [data-figure]")];
  const next = fields[fields.indexOf(field) + 1];
  if (next) work(next);
  else field.blur();
}

function inAField(event) {
  const field = event.target;
  if (event.key === "Escape") {
    if (field.form === composer() && !composer().querySelector("textarea").value) composer().reset();
    field.blur();
  } else if (event.key === "Enter" && field.closest(".criterion")) {
    event.preventDefault();
    if (!field.value || field.reportValidity()) nextCriterion(field);
  } else if (event.key === "Enter" && field.matches("textarea")) {
    const isComment = field.form === composer() && !event.shiftKey;
    if (!(isComment || event.ctrlKey || event.metaKey) || event.isComposing) return;
    event.preventDefault();
    field.form.requestSubmit();
  }
}

const MOVES = { j: () => move(1), k: () => move(-1), J: () => move(10), K: () => move(-10), f: nextFinding };

document.addEventListener("keydown", (event) => {
  if (event.target.matches("input:not([type=checkbox]), textarea, select")) return inAField(event);
  const isAltGraph = event.getModifierState("AltGraph"); // how many keyboards type [ and ]
  if ((event.ctrlKey || event.metaKey || event.altKey) && !isAltGraph) return;
  if (document.querySelector("dialog[open]") || event.key === "Shift") return;
  const key = prefix + event.key;
  prefix = key === "g" ? "g " : "";
  const selector = `[data-key="${CSS.escape(key)}"]:not([hidden])`;
  const element = rows()[current]?.querySelector(selector) ?? document.querySelector(selector);
  if (key === "Escape") choose(-1);
  else if (Object.hasOwn(MOVES, key)) MOVES[key]();
  else if (element && !event.repeat) work(element);
  else if (key === "/") document.querySelector('[data-key="g s"]').click();
  else return;
  event.preventDefault();
});

document.addEventListener("click", ({ target }) => {
  const opened = target.closest("[data-opens]");
  if (opened) document.getElementById(opened.dataset.opens).showModal();
  if (target.closest("[data-comments]")) compose();
  const line = target.closest(".line[data-row]");
  if (line && getSelection().isCollapsed) {
    // A second click, or a tap on a phone's chosen line, starts a comment.
    if (line.matches(".current")) compose();
    else choose(rows().indexOf(line), false);
  }
  const matched = target.closest("[data-match]");
  const match = matched && document.getElementById(matched.dataset.match);
  if (match) {
    for (const each of document.querySelectorAll(".current")) each.classList.remove("current");
    for (const each of [matched, match]) each.classList.add("current");
    match.parentElement.scrollTop = match.offsetTop - matched.offsetTop + matched.parentElement.scrollTop;
  }
});
document.addEventListener("reset", ({ target }) => (target.hidden ||= target === composer()));
document.addEventListener("refreshed", () => choose(current, false));

function chooseFromAddress() {
  const index = rows().findIndex((row) => row.id && `#${row.id}` === location.hash);
  if (index >= 0) choose(index, false);
}
addEventListener("hashchange", chooseFromAddress);
chooseFromAddress();
