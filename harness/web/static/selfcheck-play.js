// The player. The server keeps no game: each key sends the files and all the keys so far again.
// A move is a pair: a line for the student's program and one for the model, either of them null.

import { byId, element, send, tell } from "./selfcheck-common.js";

const [dialog, screens, key, into, seed, start] = ["player", "screens", "key", "into", "seed", "start"].map(byId);
let game = null; // its files, its example if it has one, its moves, and who waits for a key
let turns = Promise.resolve(); // keys typed ahead are played in order

// `replay` is a finding's example and moves, and `setUp` is shown above the screens.
export function openGame({ title, files = [], replay = null, setUp = [] }) {
  game = { files, replay, moves: [], waits: {} };
  byId("game-title").textContent = title;
  byId("set-up").replaceChildren(...setUp);
  screens.replaceChildren(element("p", "quiet", "Starting…"));
  tell(byId("game-problem"), "");
  into.value = "both";
  into.hidden = !files.length;
  byId("again").hidden = !replay?.moves.length;
  if (start) byId("starts").hidden = Boolean(replay);
  key.value = "";
  seed.value ||= newSeed();
  if (!dialog.open) history.pushState({ isPlaying: true }, ""); // so that Back closes it, and keeps the report
  dialog.showModal();
  focusKey();
  play(() => replay?.moves ?? [], { showsDifference: Boolean(replay) });
}

function play(nextMoves, { showsDifference = false } = {}) {
  const played = game;
  turns = turns.then(async () => {
    const moves = played === game && dialog.open && nextMoves(played.moves);
    if (!moves) return;
    dialog.ariaBusy = "true";
    try {
      const answer = await send(dialog.dataset.url, played.files, { game: JSON.stringify(state(moves)) });
      if (played !== game) return;
      Object.assign(game, { moves, waits: { yours: answer.yours_waits, model: answer.model_waits } });
      screens.innerHTML = answer.html;
      tell(byId("game-problem"), "");
      showControls();
      showEnds();
      if (showsDifference) showDifference();
    } catch (error) {
      if (played === game) tell(byId("game-problem"), error.message);
    } finally {
      dialog.ariaBusy = "false";
    }
  });
}

function state(moves) {
  const [keys, model_keys] = [0, 1].map((side) => moves.map((move) => move[side]).filter((it) => it !== null));
  if (game.replay) return { example: game.replay.example, keys, model_keys };
  return { seed: Number(seed.value), start: start?.value ? Number(start.value) : null, keys, model_keys };
}

function type(line) {
  const target = into.value;
  play((moves) => {
    const move = ["yours", "model"].map((side) => (game.waits[side] && [side, "both"].includes(target) ? line : null));
    return move.some((it) => it !== null) && [...moves, move];
  });
}

function showControls() {
  const waits = game.waits.yours || game.waits.model;
  // The field stays enabled: a key may be typed ahead of an undo, and a phone keeps its keyboard.
  key.placeholder = waits ? "Type here" : "It has ended";
  byId("end-input").disabled = !waits;
  byId("undo").disabled = byId("restart").disabled = !game.moves.length;
  byId("seeding").hidden = byId("new-game").hidden = Boolean(game.replay || start?.value);
}

function showEnds() {
  for (const pane of screens.querySelectorAll(".screen")) pane.scrollTop = pane.scrollHeight;
}

function showDifference() {
  for (const line of screens.querySelectorAll(".differs")) {
    const pane = line.parentElement;
    pane.scrollTop = line.offsetTop - pane.clientHeight / 2;
  }
}

function newSeed() {
  return Math.floor(Math.random() * 100000);
}

// On a phone that would raise the keyboard over the screens.
function focusKey() {
  if (!matchMedia("(pointer: coarse)").matches) key.focus();
}

function onPress(id, action) {
  byId(id).addEventListener("click", () => {
    action();
    focusKey();
  });
}

byId("typing").addEventListener("submit", (event) => {
  event.preventDefault();
  type(key.value);
  key.value = "";
  key.focus();
});
onPress("end-input", () => type("<EOF>"));
onPress("undo", () => play((moves) => moves.slice(0, -1)));
onPress("restart", () => play(() => []));
onPress("again", () => play(() => game.replay.moves, { showsDifference: true }));
onPress("new-game", () => {
  seed.value = newSeed();
  play(() => []);
});
seed.addEventListener("change", () => seed.reportValidity() && play(() => []));
start?.addEventListener("change", () => play(() => []));
screens.addEventListener("click", (event) => event.target.matches(".show-difference") && showDifference());
addEventListener("resize", () => document.activeElement === key && showEnds());
addEventListener("popstate", () => history.state?.isPlaying || dialog.close());
dialog.addEventListener("close", () => history.state?.isPlaying && !dialog.open && history.back());
byId("close").addEventListener("click", () => dialog.close());
