// The page: choosing work, checking it, and opening the player from its report.

import { showChanges } from "./selfcheck-changes.js";
import { openGame } from "./selfcheck-play.js";
import { byId, element, send, tell } from "./selfcheck-common.js";

const [form, picker, code, report, problem] = ["work", "file", "code", "report", "problem"].map(byId);
const NOTHING_CHOSEN = byId("chosen").textContent;
let chosen = []; // the files on the student's disk
let checked = { files: [], replays: {} }; // as they were when the report was made
let isRechecking = false; // a new version is being chosen, which needs no second press

function choose(files) {
  chosen = [...files];
  picker.value = ""; // so that choosing the same file again, once it is mended, is noticed
  byId("chosen").textContent = chosen.map((file) => file.name).join(", ") || NOTHING_CHOSEN;
  byId("drop").classList.toggle("filled", chosen.length > 0);
  if (chosen.length) byId("paste").open = false;
  tell(problem, "");
}

// A copy, since a browser will not read a file again once it has been edited.
async function work() {
  const pasted = code.value.trim() ? [new File([code.value], form.dataset.pastedName)] : [];
  const files = chosen.length ? chosen : pasted;
  if (!files.length) throw new Error("Choose your program first, or paste it.");
  if (files.reduce((size, file) => size + file.size, 0) > form.dataset.megabytes * 2 ** 20) {
    throw new Error(form.dataset.tooLarge);
  }
  try {
    return await Promise.all(files.map(async (file) => new File([await file.arrayBuffer()], file.name)));
  } catch {
    choose([]);
    throw new Error("Your file has changed since you chose it, so choose it again. If it is a folder, zip it first.");
  }
}

async function check() {
  const button = byId("check");
  if (button.disabled) return;
  button.disabled = true;
  report.ariaBusy = "true";
  tell(problem, "");
  byId("progress").textContent = "Checking…";
  const slow = setTimeout(() => (byId("progress").textContent = "Still checking. A queue or an endless loop takes longer."), 10000);
  try {
    const files = await work();
    const answer = await send(form.action, files);
    checked = { files, replays: answer.replays };
    report.innerHTML = answer.html;
    if (answer.status === "graded") showChanges(report);
    report.focus({ preventScroll: true });
    report.scrollIntoView();
    if (answer.status === "graded") followLink();
  } catch (error) {
    showProblem(error);
  } finally {
    clearTimeout(slow);
    byId("progress").textContent = "";
    button.disabled = false;
    report.ariaBusy = "false";
  }
}

function showProblem(error) {
  tell(problem, error.message);
  problem.scrollIntoView({ block: "nearest" });
}

function playFinding(article) {
  const replay = checked.replays[article.dataset.id];
  const setUp = [...article.querySelectorAll(".example .given")].map((it) => it.cloneNode(true));
  const list = element("dl", "example", ...setUp);
  const note = element("p", "quiet", "This finding has no run of its own, so here is your whole program.");
  openGame({
    title: article.querySelector(".message").textContent,
    files: checked.files,
    replay: replay?.example ? replay : null,
    setUp: replay?.example ? (setUp.length ? [list] : []) : [note],
  });
}

// A feedback file links to #finding=ID.
function linkedFinding() {
  return new URLSearchParams(location.hash.slice(1)).get("finding");
}

function followLink() {
  const id = linkedFinding();
  if (id === null) return;
  const article = [...report.querySelectorAll(".finding")].find((it) => it.dataset.id === id);
  history.replaceState(null, "", location.pathname);
  byId("linked").hidden = true;
  if (article) {
    article.scrollIntoView();
    playFinding(article);
  } else {
    const missing = "The finding that you followed does not show in this work. Is it the version that you handed in?";
    report.querySelector(".masthead").after(element("p", "notice", missing));
  }
}

function noticeLink() {
  byId("linked").hidden = linkedFinding() === null;
  if (checked.files.length) followLink();
}

picker.addEventListener("change", () => {
  if (!picker.files.length) return;
  choose(picker.files);
  if (isRechecking) check();
  isRechecking = false;
});
code.addEventListener("input", () => choose([]));
form.addEventListener("submit", (event) => {
  event.preventDefault();
  check();
});
for (const name of ["dragover", "dragleave", "drop"]) {
  document.addEventListener(name, (event) => {
    if (!event.dataTransfer.types.includes("Files")) return;
    event.preventDefault();
    byId("drop").classList.toggle("hovered", name === "dragover");
    if (name !== "drop") return;
    byId("player").close();
    choose(event.dataTransfer.files);
    check();
  });
}
report.addEventListener("click", (event) => {
  if (event.target.matches(".play")) playFinding(event.target.closest(".finding"));
  isRechecking = event.target.matches("#check-again") && !byId("paste").open;
  if (isRechecking) picker.click();
});
byId("play-model").addEventListener("click", () => openGame({ title: "The model answer" }));
byId("play-beside").addEventListener("click", () => {
  work().then((files) => openGame({ title: "Your program beside the model answer", files }), showProblem);
});
addEventListener("hashchange", noticeLink);
noticeLink();
