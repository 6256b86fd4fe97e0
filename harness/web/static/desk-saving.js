// Sends each form that has data-save, says whether it was saved, and then shows the page afresh.
// Whatever has been typed and not yet saved stays where it is.

const status = document.querySelector("#status");
const [statusText, undoButton] = status.children;
const unsaved = new Set(); // forms
const requestKeys = new WeakMap(); // a form sent twice unchanged is saved once
const sending = new Set(); // those keys, from when they are sent until one fails
let turn = Promise.resolve(); // saves go one at a time, in the order that they were made
let waiting = 0;
let undoable = null;
let isLeaving = false; // another page has been asked for, and has not come yet

function say(text, kind, canUndo = false) {
  status.hidden = false;
  status.className = kind;
  statusText.textContent = text;
  undoButton.hidden = !canUndo;
}

// "a.b" is a field of the object a, and "a[]" is one of a list.
function valuesOf(form) {
  const values = {};
  const put = (name, value) => {
    const path = name.replace("[]", "").split(".");
    const last = path.pop();
    const holder = path.reduce((object, key) => (object[key] ??= {}), values);
    if (name.endsWith("[]")) (holder[last] ??= []).push(value);
    else holder[last] = value;
  };
  for (const field of form.elements) {
    if (field.dataset.all) put(field.dataset.all, field.value);
    if (!field.name || (field.type === "checkbox" && !field.checked)) continue;
    put(field.name, "figure" in field.dataset ? figure(field.value) : field.value);
  }
  if (form.dataset.line) {
    put("action.place", { file: form.dataset.file, line: form.dataset.line });
  }
  return values;
}

const figure = (text) => Number(text.trim().replace(",", ".").replace("−", "-") || NaN);

async function post(address, values) {
  let response;
  try {
    response = await fetch(address, {
      method: "POST",
      headers: {
        Accept: "application/json",
        "Content-Type": "application/json",
        "X-XSRFToken": document.querySelector("meta[name=xsrf]").content,
      },
      body: JSON.stringify(values),
    });
    return { status: response.status, ...(await response.json()) };
  } catch {
    const error = response ? `The answer was ${response.status}.` : "The desk cannot be reached.";
    return { status: 0, error };
  }
}

function showProblem(form, answer) {
  const problem = document.createElement("p");
  problem.className = "problem";
  problem.setAttribute("role", "alert");
  problem.textContent = `Not saved. ${answer.error} `;
  const offer = (label, act) => {
    const button = Object.assign(document.createElement("button"), { type: "button" });
    button.textContent = label;
    button.addEventListener("click", act);
    problem.append(button, " ");
  };
  if (answer.status === 409) offer("Save mine anyway", () => save(form, { force: true }));
  if (answer.status === 0) offer("Try again", () => save(form));
  offer(answer.status === 409 ? "Drop mine" : "Drop it", () => {
    form.reset();
    say("Dropped.", "");
    refresh();
  });
  (form.querySelector(".panel") ?? form).append(problem);
  say(`Not saved. ${answer.error}`, "failed");
}

function inTurn(work) {
  waiting += 1;
  turn = turn.then(work).finally(() => (waiting -= 1));
}

function save(form, more = {}) {
  if (!requestKeys.has(form)) requestKeys.set(form, crypto.getRandomValues(new Uint32Array(4)).join("-"));
  const request = requestKeys.get(form);
  if (sending.has(request)) return; // a double click
  sending.add(request);
  const values = valuesOf(form);
  unsaved.add(form);
  say(form.dataset.waiting ?? "Saving…", "");
  inTurn(async () => {
    const { seen } = form.elements;
    const answer = await post(form.dataset.save, { ...values, ...more, request, seen: seen?.value });
    form.querySelector(".problem")?.remove();
    if (answer.status !== 200) {
      sending.delete(request);
      return showProblem(form, answer);
    }
    if (answer.numbers) seen.value = Math.max(...answer.numbers);
    // It may have been changed again while this was on its way.
    if (requestKeys.get(form) === request) unsaved.delete(form);
    if (form.dataset.next) return leaveFor(form.dataset.next);
    if (answer.link) showLink(answer);
    undoable = answer.numbers;
    await refresh();
    const left = [...unsaved].filter((each) => each.querySelector(".problem")).length;
    const warning = left ? " Something else on this page is still not saved." : "";
    say(`Saved. ${answer.message}${warning}`, left ? "failed" : "saved", Boolean(undoable));
  });
}

function leaveFor(address) {
  removeEventListener("beforeunload", warnOfUnsaved);
  location.assign(address);
}

function showLink({ name, link }) {
  const label = Object.assign(document.createElement("label"), { className: "row notice info" });
  const field = Object.assign(document.createElement("input"), { className: "grows", readOnly: true, value: link });
  field.addEventListener("focus", () => field.select());
  label.append(`Send this to ${name}:`, field);
  const links = document.querySelector("#links");
  [...links.children].find((earlier) => earlier.dataset.name === name)?.remove();
  label.dataset.name = name;
  links.append(label);
}

async function refresh() {
  let fresh;
  try {
    const html = await (await fetch(location.href)).text();
    fresh = new DOMParser().parseFromString(html, "text/html").querySelector("#page");
  } catch {
    return;
  }
  if (!fresh) return;
  const old = document.querySelector("#page");
  const focused = document.activeElement;
  const selection = [focused.selectionStart, focused.selectionEnd];
  const scrolled = old.querySelector(".panel")?.scrollTop;
  const twin = (element) => element.id && fresh.querySelector(`#${CSS.escape(element.id)}`);
  for (const fold of old.querySelectorAll("details[open]")) twin(fold)?.toggleAttribute("open", true);
  const isTyping = focused.matches("input:not([type=checkbox]), textarea") && !requestKeys.has(focused.form);
  const kept = [...unsaved, ...old.querySelectorAll("[data-kept]"), ...(isTyping && focused.form ? [focused.form] : [])];
  for (const element of new Set(kept)) {
    if (twin(element)) twin(element).replaceWith(element);
    // What it was about has gone, but the words and the reason that they were not saved stay.
    else if (element.querySelector(".problem")) fresh.querySelector("main").prepend(element);
    else unsaved.delete(element);
  }
  old.replaceWith(fresh);
  if (scrolled) fresh.querySelector(".panel")?.scrollTo(0, scrolled);
  document.dispatchEvent(new Event("refreshed"));
  if (focused.isConnected && focused !== document.body) {
    focused.focus({ preventScroll: true });
    if (selection[0] != null) focused.setSelectionRange(...selection);
  }
}

let previewTimer;
function preview(form) {
  clearTimeout(previewTimer);
  const values = valuesOf(form);
  const timer = (previewTimer = setTimeout(async () => {
    const answer = Number.isNaN(values.action.price)
      ? { error: "Give a price to see who would move." }
      : await post(form.dataset.preview, values);
    if (timer !== previewTimer) return;
    const shown = form.querySelector("#preview");
    if (answer.html) shown.replaceChildren(...new DOMParser().parseFromString(answer.html, "text/html").body.children);
    else shown.textContent = answer.error;
  }, 150));
}

function changed(field) {
  const { form } = field;
  if (!form?.dataset.save) return;
  if ("figure" in field.dataset) {
    field.setCustomValidity(Number.isFinite(figure(field.value)) ? "" : "Give a number.");
  }
  if ("ticksAll" in field.dataset) {
    for (const box of field.closest("fieldset").querySelectorAll("[type=checkbox]")) box.checked = field.checked;
  }
  requestKeys.delete(form);
  unsaved.add(form);
  if (form.dataset.preview) preview(form);
}

// A form with data-at-once has one field, and is saved as soon as that is left.
function saveIfChanged(form) {
  if (unsaved.has(form) && !requestKeys.has(form) && form.reportValidity()) save(form);
}

document.addEventListener("input", ({ target }) => changed(target));
document.addEventListener("change", ({ target: { form } }) => {
  if (form && "filters" in form.dataset) form.requestSubmit();
});
document.addEventListener("focusout", ({ target }) => {
  // The focus is also lost for a moment when the page is shown afresh.
  queueMicrotask(() => {
    const isLeft = target.isConnected && document.activeElement !== target;
    if (isLeft && target.form && "atOnce" in target.form.dataset && target.value) saveIfChanged(target.form);
  });
});
document.addEventListener("reset", ({ target: form }) => {
  unsaved.delete(form);
  requestKeys.delete(form);
  form.querySelector(".problem")?.remove();
});
document.addEventListener("submit", (event) => {
  const form = event.target;
  if (!form.dataset.save) return;
  event.preventDefault();
  if ("atOnce" in form.dataset) saveIfChanged(form);
  else save(form);
});
document.addEventListener("click", (event) => {
  const setter = event.target.closest("[data-sets]");
  if (setter) {
    const field = setter.form.querySelector("[data-figure]");
    field.value = setter.dataset.sets;
    changed(field);
    if ("atOnce" in setter.form.dataset) saveIfChanged(setter.form);
  }
  // A link waits for the saves that are on their way, and is not followed if one fails.
  const link = event.target.closest("a[href]");
  const isFollowed = link && !(event.ctrlKey || event.metaKey || event.shiftKey);
  isLeaving = Boolean(isFollowed && link.dataset.key);
  if (isFollowed && waiting) {
    event.preventDefault();
    turn.then(() => {
      if (document.querySelector(".problem")) isLeaving = false;
      else location.assign(link.href);
    });
  }
});

// A mark that is typed ahead, for the next student, must not be given to the one who is being left.
function holdKeysWhileLeaving(event) {
  if (event.key === "Escape") isLeaving = false; // which also stops the browser from loading
  if (!isLeaving || event.ctrlKey || event.metaKey || event.altKey) return;
  event.preventDefault();
  event.stopPropagation();
  say("The next page is on its way. Keys do nothing until it is here.", "");
}
addEventListener("keydown", holdKeysWhileLeaving, { capture: true });
undoButton.addEventListener("click", () => {
  const numbers = undoable;
  say("Saving…", "");
  inTurn(async () => {
    const answer = await post(document.querySelector("#page").dataset.undo, { numbers, seen: Math.max(...numbers) });
    await refresh();
    if (answer.status === 200) say(`Saved. ${answer.message}`, "saved");
    else say(`Not undone. ${answer.error}`, "failed", answer.status === 0);
  });
});

function warnOfUnsaved(event) {
  // Trying a price out, with no reason given, is not work that could be lost.
  const isAtRisk = (form) => !form.dataset.preview || form.elements.reason.value;
  if (!(waiting || [...unsaved].some(isAtRisk))) return;
  event.preventDefault();
  isLeaving = false; // the answer may be to stay
}
addEventListener("beforeunload", warnOfUnsaved);
addEventListener("pageshow", (event) => {
  if (!event.persisted) return;
  isLeaving = false;
  status.hidden = true;
  refresh();
});
