// Puts scores into words, as the command line does.

import { columnLetter, opponent } from "./board.js";
import { classes } from "./dom.js";

/** @import {Board, Cell, Player} from "./board.js" */
/** @import {Label} from "./board-view.js" */
/** @import {Status} from "./messages.js" */
/** @import {Bounds} from "./proofs.js" */

export const NAMES = { yellow: "Yellow", red: "Red" };

/** Estimates nearer to 0 than this are called level. */
const LEVEL = 0.15;

/**
 * @param {number} number
 * @param {string} noun
 * @returns {string}
 */
export function count(number, noun) {
  return `${number} ${noun}${number === 1 ? "" : "s"}`;
}

/**
 * @param {number[]} columns
 * @returns {string} such as "column 3, 4 or 5"
 */
export function nameColumns(columns) {
  return `column ${new Intl.ListFormat("en-GB", { type: "disjunction" }).format(columns.map((column) => String(column + 1)))}`;
}

/**
 * @param {Cell} cell
 * @returns {string} such as "c2"
 */
export function nameCell({ column, row }) {
  return `${columnLetter(column)}${row + 1}`;
}

/**
 * @param {Board} board the position after the move
 * @returns {string}
 */
export function describeMove({ moves, toMove }) {
  return `Move ${moves.length}: ${NAMES[opponent(toMove)]}, ${nameColumns(moves.slice(-1))}`;
}

/**
 * @param {Board} board a finished one
 * @returns {Status}
 */
export function describeEnd({ winner, moves, setup }) {
  if (!winner) return { headline: "The game is drawn", detail: "The board is full." };
  const detail = moves.length > setup ? `Four in a row on move ${moves.length}.` : "Four in a row.";
  return { headline: `${NAMES[winner]} has won`, detail, player: winner };
}

/**
 * Says what is proven of a score that belongs to the player to move.
 * @param {Board} board
 * @param {Bounds} bounds
 * @returns {{headline: string, player?: Player}}
 */
export function describeScore(board, bounds) {
  const { lower, upper } = bounds;
  if (lower > 0 || upper < 0) {
    const player = lower > 0 ? board.toMove : opponent(board.toMove);
    const moves = count(movesToWin(board, bounds), "move");
    return { headline: `${NAMES[player]} wins in ${lower < upper ? "at most " : ""}${moves}`, player };
  }
  if (lower === upper) return { headline: "Draw with best play" };
  if (lower === 0) return { headline: `${NAMES[board.toMove]} draws or wins` };
  if (upper === 0) return { headline: `${NAMES[board.toMove]} draws or loses` };
  return { headline: "Undecided" };
}

/**
 * @param {Board} board
 * @param {Bounds} bounds
 * @param {number} [estimate]
 * @returns {Label}
 */
export function labelColumn(board, bounds, estimate) {
  const { lower, upper } = bounds;
  const exact = lower === upper;
  if (lower > 0 || upper < 0) {
    const [verb, style] = lower > 0 ? ["wins", "win"] : ["loses", "loss"];
    const moves = movesToWin(board, bounds);
    return {
      words: [verb, `in ${exact ? "" : "≤"}${moves}`],
      style: classes(style, !exact && "bound"),
      spoken: `${verb} in ${exact ? "" : "at most "}${moves}`,
    };
  }
  if (exact) return { words: ["draws"], style: "draw", spoken: "draws" };
  if (lower === 0) return { words: ["draws", "or wins"], style: "bound", spoken: "draws or wins" };
  if (upper === 0) return { words: ["draws", "or loses"], style: "bound", spoken: "draws or loses" };
  if (estimate === undefined) return { words: ["?"], style: "estimate", spoken: "not known yet" };
  const guess = Math.abs(estimate) < LEVEL ? "level" : estimate > 0 ? "ahead" : "behind";
  return {
    words: [`≈ ${guess}`, signed(estimate)],
    style: "estimate",
    spoken: `estimated ${guess}, ${signed(estimate)}`,
  };
}

/**
 * Returns the most moves that the winner needs, for bounds that name a winner.
 * @param {Board} board
 * @param {Bounds} bounds
 * @returns {number}
 */
function movesToWin({ size, moves }, { lower, upper }) {
  const empty = size.width * size.height - moves.length;
  return lower > 0 ? Math.ceil(empty / 2) + 1 - lower : Math.floor(empty / 2) + 1 + upper;
}

/**
 * @param {number} number
 * @returns {string}
 */
function signed(number) {
  return number.toLocaleString("en", { signDisplay: "exceptZero", minimumFractionDigits: 2, maximumFractionDigits: 2 });
}
