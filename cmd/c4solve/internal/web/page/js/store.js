// The state of each mode. Every change goes through here, and into the browser's history.

import { formatAddress, parseAddress } from "./address.js";
import { writeHistory } from "./history.js";
import { causeOf, showNotice } from "./messages.js";
import { newTree } from "./tree.js";

/** @import {State} from "./address.js" */
/** @import {Turn} from "./tree.js" */

/**
 * What an entry of the history holds beside its address. It outlives a reload.
 * @typedef {object} Saved
 * @property {string} tree names the tree that the address is a position of
 * @property {string[]} others the addresses of the modes that are not shown
 */

/**
 * The state of the mode that is shown.
 * @type {State}
 */
export const state = parseAddress("");

/** Sends "change" after each change of the state. */
export const changes = new EventTarget();

/**
 * The latest state of each mode that has been shown.
 * @type {Map<string, State>}
 */
const states = new Map();

/**
 * The name of each tree in the history, by its root.
 * @type {Map<Turn, string>}
 */
const treeNames = new Map();

/**
 * A mode that has no game yet starts on a board of the size that is shown.
 * @param {string} mode
 * @returns {State}
 */
export function stateOf(mode) {
  const kept = states.get(mode) ?? { ...parseAddress(""), mode };
  const isUnused = mode !== state.mode && kept.turn.isBlank() && kept.mistakes.length === 0;
  return isUnused ? { ...kept, turn: newTree(state.turn.board.size) } : kept;
}

/**
 * Changes the state, as a step that the browser's Back returns from. A change
 * that names another mode applies to that mode's state, and shows it.
 * @param {Partial<State>} change
 */
export function commit(change) {
  showNotice("");
  apply(change, true);
}

/**
 * Changes the state within the current step of the browser's history.
 * @param {Partial<State>} change
 */
export function amend(change) {
  apply(change, false);
}

/** Takes the state of every mode from the browser, when the page loads. */
export function load() {
  /** @type {Saved | null} */
  const saved = history.state;
  for (const other of saved?.others.map(parseAddress) ?? []) states.set(other.mode, other);
  restore();
}

/** Goes to the position in the URL. Its tree keeps whatever was added since that entry was written. */
export function restore() {
  /** @type {Saved | null} */
  const saved = history.state;
  try {
    const linked = parseAddress(location.search);
    const [root = linked.turn.root()] = [...treeNames].find(([, name]) => name === saved?.tree) ?? [];
    if (saved) treeNames.set(root, saved.tree);
    amend({ ...linked, turn: root.follow(linked.turn.played()) });
  } catch (error) {
    // The address stays as it is, for the user to mend.
    adopt(parseAddress(""));
    showNotice(`This link holds no game: ${causeOf(error)}.`);
  }
}

/**
 * @param {Partial<State>} change
 * @param {boolean} isNew whether it makes a new entry in the history
 */
function apply(change, isNew) {
  const next = { ...stateOf(change.mode ?? state.mode), ...(change.turn && { ahead: 0 }), ...change };
  const root = next.turn.root();
  const tree = treeNames.get(root) ?? String(Math.random());
  treeNames.set(root, tree);
  const others = [...states.values()].filter(({ mode }) => mode !== next.mode).map(formatAddress);
  writeHistory({ address: formatAddress(next), data: { tree, others }, isNew });
  adopt(next);
}

/** @param {State} next */
function adopt(next) {
  states.set(next.mode, next);
  Object.assign(state, next);
  changes.dispatchEvent(new Event("change"));
}
