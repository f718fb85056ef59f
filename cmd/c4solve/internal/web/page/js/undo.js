// Whatever replaces a game goes through here, so that it can be undone.

import { byId } from "./dom.js";
import { showNotice } from "./messages.js";
import { amend, commit, state, stateOf } from "./store.js";

/** @import {State} from "./address.js" */

/**
 * Each state that was replaced, oldest first, with the mode that was shown at the time.
 * @type {{replaced: State, shown: string}[]}
 */
const past = [];

const button = byId("undo");
button.onclick = undo;

/**
 * Puts another game in the place of a mode's own.
 * @param {Partial<State>} change
 * @param {string} notice says what happened, if there was a game to lose
 */
export function replaceGame(change, notice) {
  const replaced = stateOf(change.mode ?? state.mode);
  if (replaced.turn.isBlank()) commit(change);
  else commitUndoably(change, notice);
}

/**
 * @param {Partial<State>} change
 * @param {string} notice
 */
export function commitUndoably(change, notice) {
  past.push({ replaced: stateOf(change.mode ?? state.mode), shown: state.mode });
  button.hidden = false;
  commit(change);
  showNotice(notice, { label: "Undo", run: undo });
}

export function undo() {
  const last = past.pop();
  if (!last) return;
  button.hidden = past.length === 0;
  const undone = stateOf(last.replaced.mode);
  commit(last.replaced);
  amend({ mode: last.shown });
  showNotice("Undone.", { label: "Redo", run: () => commitUndoably(undone, "Redone.") });
}
