// How far a puzzle has got, from the state and what is proven.
//
// The root of the tree is the puzzle, and its player to move is the user. A mistake from a
// review is a puzzle too, and there the aim may be only to hold the draw.

import { leadingColumns } from "./analysis.js";
import { positionExplanations } from "./explanation.js";
import { columnScores, isExact, outcomeOf, scoreOf, scoreOfMove } from "./proofs.js";
import { state } from "./store.js";
import { labelColumn } from "./words.js";

/** @import {Label} from "./board-view.js" */
/** @import {Turn} from "./tree.js" */

/**
 * A puzzle is found, and then checked, since a link may hold a lost position. While the user is
 * asked for a move, each try is judged: it is refuted, or defended against, or it solves the puzzle.
 * @typedef {"finding" | "checking" | "lost" | "asking" | "judging" | "refuted" | "defending" | "solved"} Stage
 */

export const DRAW = 0;

/** @returns {number} The outcome that the user must reach. */
export function aim() {
  return outcomeOf(scoreOf(state.turn.root().board)).lower;
}

/** @returns {number | undefined} The best column, if one is proven to reach the aim. */
export function answer() {
  const { board } = state.turn;
  const scores = columnScores(board);
  return leadingColumns(board).find((column) => Math.sign(scores[column]?.lower ?? -1) >= aim());
}

/** @returns {Stage} */
export function stage() {
  const { turn, mistakes } = state;
  const { board } = turn;
  const puzzle = turn.root().board;
  if (puzzle.moves.length === 0 && mistakes.length === 0) return "finding";
  if (puzzle.finished) return "lost";
  if (!isExact(outcomeOf(scoreOf(puzzle)))) return "checking";
  if (aim() < DRAW) return "lost";
  if (board.toMove === puzzle.toMove) return board.finished ? "lost" : "asking";
  if (board.winner) return "solved";

  const reached = outcomeOf(scoreOfMove(board));
  if (reached.upper < aim()) return "refuted";
  if (reached.lower < aim()) return "judging";
  if (aim() === DRAW) return "solved";
  return positionExplanations.answer(board)?.line.length ? "defending" : "judging";
}

/**
 * @param {Turn} turn
 * @returns {Label[]} a label above each wrong try
 */
export function labelTries({ board, children }) {
  const labels = [];
  for (const tried of children) {
    const score = scoreOfMove(tried.board);
    if (outcomeOf(score).upper < aim()) labels[tried.column] = labelColumn(board, score);
  }
  return labels;
}
