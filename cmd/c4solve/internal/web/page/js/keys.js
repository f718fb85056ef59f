// The keyboard. The help dialog lists these keys.

import { parseColumn } from "./board.js";
import { state } from "./store.js";

/** @import {Step} from "./steps.js" */

/**
 * @typedef {object} Actions
 * @property {(column: number) => void} drop
 * @property {(step: Step) => void} walk
 * @property {() => void} undo
 * @property {(key: string) => (() => void) | undefined} find returns what another key does
 */

/** @type {Record<string, Step>} */
const STEP_KEYS = {
  ArrowLeft: "back",
  ArrowRight: "forward",
  ArrowUp: "previousVariation",
  ArrowDown: "nextVariation",
  Home: "start",
  End: "end",
};

/** What a menu needs from a user who reached it with the Tab key. */
const MENU_KEYS = ["ArrowUp", "ArrowDown", "Home", "End"];

/** How long a 1 waits for a second digit, on a board that has a column 10. */
const SECOND_DIGIT_MILLISECONDS = 800;

/** Whether the focus was last moved by a pointer, and not by the Tab key. */
let pointed = false;

/** Whether Space is meant for a control. That outlasts a control which vanishes once it is used. */
let controlHasSpace = false;

/**
 * The timer of a 1 that waits for its second digit.
 * @type {number | undefined}
 */
let waitingOne;

/** @param {Actions} actions */
export function installKeys(actions) {
  document.addEventListener("keydown", (event) => {
    if (event.key === "Tab") pointed = false;
    if (document.querySelector("dialog[open]")) return;
    if (event.repeat && event.key === "Enter") event.preventDefault(); // It would press a button again and again.
    const action = actionOf(event, actions);
    if (!action) return;
    event.preventDefault();
    if (pointed || event.target instanceof HTMLSelectElement) dropFocus();
    controlHasSpace = document.activeElement !== document.body;
    if (!/^\d$/.test(event.key) && takeWaitingOne()) actions.drop(0);
    if (!event.repeat || event.key in STEP_KEYS) action();
  });

  document.addEventListener("focusin", ({ target }) => {
    controlHasSpace = target instanceof Element && !target.closest("dialog");
  });

  document.addEventListener("mousedown", (event) => {
    pointed = true;
    controlHasSpace = event.target === document.activeElement;
    if (takeWaitingOne()) actions.drop(0);
    // A clicked button would keep the focus, and take the next Space for itself.
    if (event.target instanceof Element && event.target.closest(":is(header, main) button:not(.repeatable)")) {
      event.preventDefault();
      dropFocus();
    }
  });
}

/**
 * Leaves the browser's shortcuts alone, and the keys that the focused control uses.
 * @param {KeyboardEvent} event
 * @param {Actions} actions
 * @returns {(() => void) | undefined}
 */
function actionOf({ key, target, ctrlKey, metaKey, altKey, shiftKey }, { drop, walk, undo, find }) {
  if (ctrlKey || metaKey || altKey) return key === "z" && !altKey && !shiftKey ? undo : undefined;
  const inMenu = target instanceof HTMLSelectElement;
  if (key === " " && controlHasSpace) return undefined;
  if (inMenu && !pointed && MENU_KEYS.includes(key)) return undefined;
  if (key in STEP_KEYS) return () => walk(STEP_KEYS[key]);
  if (/^\d$/.test(key)) return () => typeDigit(Number(key), drop);
  if (parseColumn(key) >= 0) return () => drop(parseColumn(key));
  // A menu would take any other letter for the start of a choice.
  return find(key) ?? (inMenu && /^\S$/.test(key) ? () => {} : undefined);
}

/**
 * @param {number} digit
 * @param {(column: number) => void} drop
 */
function typeDigit(digit, drop) {
  const { width } = state.turn.board.size;
  if (takeWaitingOne()) {
    if (10 + digit <= width) return drop(9 + digit);
    drop(0);
  }
  if (digit === 1 && width >= 10) waitingOne = setTimeout(() => takeWaitingOne() && drop(0), SECOND_DIGIT_MILLISECONDS);
  else drop(digit - 1);
}

/** @returns {boolean} Whether a 1 was waiting, which it does no more. */
function takeWaitingOne() {
  const wasWaiting = waitingOne !== undefined;
  clearTimeout(waitingOne);
  waitingOne = undefined;
  return wasWaiting;
}

function dropFocus() {
  if (document.activeElement instanceof HTMLElement) document.activeElement.blur();
}
