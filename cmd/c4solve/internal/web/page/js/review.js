// Judges the moves of a game by what is proven of the positions before and after each.

import { Deepening } from "./deepening.js";
import { review } from "./engine.js";
import { columnsWhere, isExact, outcomeOf, scoreOf, scoreOfMove } from "./proofs.js";

/** @import {Turn} from "./tree.js" */

/** Its answers are in proofs.js, and runReview decides when there are enough. */
export const reviews = new Deepening(async (end, milliseconds, signal) => {
  await review(end, milliseconds, signal);
  return { open: true };
});

/**
 * @param {Turn} end the last position of the line to review
 * @param {AbortSignal} signal
 * @param {() => void} draw
 * @returns {Promise<void>}
 */
export function runReview(end, signal, draw) {
  return reviews.run(end.board, signal, draw, () => end.path().some(isOpen));
}

/**
 * Reports whether a move is proven to worsen the outcome.
 * @param {Turn} turn
 * @returns {boolean}
 */
export function isBlunder({ board, parent }) {
  return parent !== undefined && outcomeOf(scoreOfMove(board)).upper < outcomeOf(scoreOf(parent.board)).lower;
}

/**
 * Reports whether more time could change what the review says of a move.
 * @param {Turn} turn
 * @returns {boolean}
 */
export function isOpen(turn) {
  const { board, parent = turn } = turn;
  const isJudged = isExact(outcomeOf(scoreOfMove(board))) && isExact(outcomeOf(scoreOf(parent.board)));
  return !isJudged || (isBlunder(turn) && betterColumns(turn).length === 0);
}

/**
 * @param {Turn} turn
 * @returns {number[]} the best columns in a blunder's place, as far as they are proven
 */
export function betterColumns(turn) {
  if (!turn.parent || !isBlunder(turn)) return [];
  const best = scoreOf(turn.parent.board).lower;
  return columnsWhere(turn.parent.board, ({ lower }) => lower >= best);
}
