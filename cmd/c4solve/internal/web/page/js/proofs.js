// All that the engine has proven so far. A later answer may prove less than an earlier one, if it had
// less time or a smaller table. So each only narrows what is kept here, and the page draws from here.

/** @import {Board} from "./board.js" */

/** @typedef {{lower: number, upper: number}} Bounds What is proven of a score. */

/** @type {Bounds} */
const UNKNOWN = { lower: -Infinity, upper: Infinity };

/**
 * The score for the side to move, by the board's key.
 * @type {Map<string, Bounds>}
 */
const proven = new Map();

/**
 * @param {Board} board
 * @returns {Bounds} for the side to move
 */
export function scoreOf(board) {
  return proven.get(board.key) ?? UNKNOWN;
}

/**
 * @param {Board} board the position after the move
 * @returns {Bounds} for the player who made it
 */
export function scoreOfMove(board) {
  return negated(scoreOf(board));
}

/**
 * Returns each column's score, or undefined where no disc fits.
 * @param {Board} board
 * @returns {(Bounds | undefined)[]}
 */
export function columnScores(board) {
  const noBetterThanBest = { ...UNKNOWN, upper: scoreOf(board).upper };
  return board.columns.map((_, column) =>
    board.canPlay(column) ? intersection(scoreOfMove(board.play(column)), noBetterThanBest) : undefined,
  );
}

/**
 * @param {Board} board
 * @param {(score: Bounds) => boolean} test
 * @returns {number[]}
 */
export function columnsWhere(board, test) {
  return columnScores(board).flatMap((score, column) => (score && test(score) ? [column] : []));
}

/**
 * @param {Board} board
 * @param {Bounds} score for the side to move
 */
export function learn(board, score) {
  proven.set(board.key, intersection(scoreOf(board), score));
}

/**
 * @param {Board} board the position after the move
 * @param {Bounds} score for the player who made it
 */
export function learnMove(board, score) {
  learn(board, negated(score));
}

/**
 * Works a position's score out from what is proven of its columns.
 * @param {Board} board an unfinished one
 */
export function learnFromColumns(board) {
  const scores = columnScores(board).filter((score) => score !== undefined);
  learn(board, {
    lower: Math.max(...scores.map(({ lower }) => lower)),
    upper: Math.max(...scores.map(({ upper }) => upper)),
  });
}

/**
 * @param {Bounds} score
 * @returns {Bounds} the same as 1 for a win, 0 for a draw and -1 for a loss
 */
export function outcomeOf({ lower, upper }) {
  return { lower: Math.sign(lower), upper: Math.sign(upper) };
}

/**
 * @param {Bounds} bounds
 * @returns {boolean}
 */
export function isExact({ lower, upper }) {
  return lower === upper;
}

/**
 * @param {Bounds} score
 * @returns {Bounds}
 */
function negated({ lower, upper }) {
  return { lower: -upper, upper: -lower };
}

/**
 * @param {Bounds} one
 * @param {Bounds} other
 * @returns {Bounds}
 */
function intersection(one, other) {
  return { lower: Math.max(one.lower, other.lower), upper: Math.min(one.upper, other.upper) };
}
