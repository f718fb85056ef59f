// Starts the page, and hands each new state to its mode.

import { analyseMode } from "./analyse-mode.js";
import { parseSize, SIZES, sizeName } from "./board.js";
import { onDrop } from "./board-view.js";
import { installCopy } from "./copy.js";
import { byId, control, element } from "./dom.js";
import { installKeys } from "./keys.js";
import { causeOf, showFailure, showNotice } from "./messages.js";
import { installPaste } from "./paste.js";
import { playMode } from "./play-mode.js";
import { puzzleMode } from "./puzzle-mode.js";
import { amend, changes, commit, load, restore, state } from "./store.js";
import { newTree } from "./tree.js";
import { replaceGame, undo } from "./undo.js";

/** @import {State} from "./address.js" */
/** @import {Step} from "./steps.js" */

/**
 * @typedef {object} Mode
 * @property {() => void} draw shows the state, and what is known of it
 * @property {(signal: AbortSignal, draw: () => void) => Promise<void>} run asks the engine, until the state changes
 * @property {(column: number) => void} drop takes the user's choice of a column, which may be full or off the board
 * @property {(step: Step) => Partial<State> | undefined} step returns where a step leads, if anywhere
 * @property {() => void} [thinkLonger] allows more time for what was left open
 * @property {Record<string, () => void>} [keys] the mode's own
 */

/** @type {Record<string, Mode>} */
const MODES = { analyse: analyseMode, play: playMode, puzzle: puzzleMode };
const USUAL_SIZES = ["4x4", "5x4", "6x5", "7x6", "8x7", "8x8", "9x6", "9x7", "10x7"];

const modeButtons = byId("modes").querySelectorAll("button");
const stepButtons = [...byId("actions").querySelectorAll("button")].filter(({ value }) => value);
const sizeMenu = control("size", HTMLSelectElement);
const toolsButton = byId("open-tools");

let running = new AbortController();

/** @returns {Promise<void>} */
async function show() {
  running.abort();
  running = new AbortController();
  const { signal } = running;
  showFailure("");
  draw();
  try {
    await MODES[state.mode].run(signal, draw);
  } catch (error) {
    if (!signal.aborted) showFailure(causeOf(error));
  }
}

function draw() {
  const mode = MODES[state.mode];
  document.body.dataset.mode = state.mode;
  sizeMenu.value = sizeName(state.turn.board.size);
  for (const button of modeButtons) button.ariaCurrent = String(button.value === state.mode);
  for (const button of stepButtons) button.ariaDisabled = String(!mode.step(/** @type {Step} */ (button.value)));
  mode.draw();
}

/** @param {number} column */
function drop(column) {
  MODES[state.mode].drop(column);
}

/** @param {Step} step */
function walk(step) {
  const change = MODES[state.mode].step(step);
  if (change) amend(change);
}

function openHelp() {
  control("help", HTMLDialogElement).showModal();
}

/** @param {boolean} open whether a narrow screen shows the tools */
function showTools(open) {
  toolsButton.ariaExpanded = String(open);
}

/** @param {HTMLElement} menu */
function fillWithSizes(menu) {
  const others = SIZES.map(sizeName).filter((name) => !USUAL_SIZES.includes(name));
  for (const [label, names] of Object.entries({ "Usual sizes": USUAL_SIZES, "Other sizes": others })) {
    menu.append(element("optgroup", { label }, ...names.map((name) => new Option(name.replace("x", " × "), name))));
  }
}

fillWithSizes(sizeMenu);
fillWithSizes(byId("paste-size"));
sizeMenu.onchange = () => {
  showTools(false);
  const notice = `Your ${sizeName(state.turn.board.size)} game was replaced.`;
  replaceGame({ turn: newTree(parseSize(sizeMenu.value)), mistakes: [] }, notice);
};
for (const button of modeButtons) button.onclick = () => commit({ mode: button.value });
for (const button of stepButtons) button.onclick = () => walk(/** @type {Step} */ (button.value));
document.addEventListener("click", ({ target }) => {
  if (!(target instanceof Node) || sizeMenu.contains(target)) return;
  showTools(toolsButton.contains(target) && toolsButton.ariaExpanded === "false");
});
byId("think").onclick = () => {
  MODES[state.mode].thinkLonger?.();
  show();
};
byId("retry").onclick = show;
byId("dismiss").onclick = () => showNotice("");
byId("open-help").onclick = openHelp;
onDrop(drop);
installKeys({ drop, walk, undo, find: (key) => (key === "?" ? openHelp : MODES[state.mode].keys?.[key]) });
installPaste();
installCopy();

changes.addEventListener("change", show);
window.addEventListener("popstate", restore);
load();
