// The ways to walk a game, for buttons and keys alike.

/** @import {Turn} from "./tree.js" */

/** @typedef {"start" | "back" | "forward" | "end" | "previousVariation" | "nextVariation"} Step */

/** @type {Record<Step, (turn: Turn) => Turn | undefined>} */
const STEPS = {
  start: (turn) => turn.root(),
  back: (turn) => turn.parent,
  forward: (turn) => turn.children[0],
  end: (turn) => turn.end(),
  previousVariation: (turn) => sibling(turn, -1),
  nextVariation: (turn) => sibling(turn, 1),
};

/**
 * Returns where a step leads in the tree, if anywhere.
 * @param {Turn} turn
 * @param {Step} step
 * @returns {Turn | undefined}
 */
export function stepInTree(turn, step) {
  const next = STEPS[step](turn);
  return next === turn ? undefined : next;
}

/**
 * Returns how far into a line a step leads, if anywhere.
 * @param {number} ahead how far the board is into the line
 * @param {number} length
 * @param {Step} step
 * @returns {{ahead: number} | undefined}
 */
export function stepInLine(ahead, length, step) {
  /** @type {Partial<Record<Step, number>>} */
  const targets = { start: 0, back: ahead - 1, forward: ahead + 1, end: length };
  const next = targets[step] ?? ahead;
  return next === ahead || next < 0 || next > length ? undefined : { ahead: next };
}

/**
 * @param {Turn} turn
 * @param {number} offset
 * @returns {Turn | undefined}
 */
function sibling(turn, offset) {
  const siblings = turn.parent?.children ?? [];
  return siblings[siblings.indexOf(turn) + offset];
}
