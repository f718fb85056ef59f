// The engine's routes as calls about boards. Whatever a reply proves goes to proofs.js.
// Columns and rows count from 1 in a reply, and from 0 in the rest of the page.

import { isSameCell, sizeName } from "./board.js";
import { learn, learnFromColumns, learnMove } from "./proofs.js";
import { send } from "./transport.js";

/** @import * as Api from "../c4solve.js" */
/** @import {Board, Cell, Size} from "./board.js" */
/** @import {Bounds} from "./proofs.js" */

/**
 * What an analysis has beside its proofs.
 * @typedef {object} Guesses
 * @property {(number | null)[]} estimates by column
 * @property {number} [guess] the column that looks best
 * @property {boolean} open whether time ran out before every score was known
 */

/**
 * @typedef {object} Explanation
 * @property {string} text
 * @property {Api.Step[]} line the moves from the board to the end of the game
 * @property {Api.PlayerCell[]} threats
 * @property {Api.PlayerCell[]} unsafe cells where that player loses by playing
 * @property {Cell[]} deciding the threats that the text gives as the reason
 * @property {boolean} open
 */

/** The engine's refusal of a request. */
export class Refusal extends Error {
  /** @param {Api.Refusal} reply */
  constructor(reply) {
    super(reply.error);
    /** The fields of the request that the message names. */
    this.settings = reply.settings ?? [];
  }
}

const PUZZLE_MILLISECONDS = 20_000;

/**
 * @param {Board} board an unfinished one
 * @param {number} milliseconds
 * @param {AbortSignal} signal
 * @returns {Promise<Guesses>}
 */
export async function analyse(board, milliseconds, signal) {
  const reply = await call("analyze", about(board), milliseconds, signal);
  for (const column of board.columns.keys()) {
    const lower = (reply.lower_scores ?? reply.scores)[column];
    const upper = (reply.upper_scores ?? reply.scores)[column];
    if (lower !== null && upper !== null) learnMove(board.play(column), { lower, upper });
  }
  learn(board, bounds(reply.score, reply.lower, reply.upper));
  learnFromColumns(board);
  return {
    estimates: reply.estimates ?? [],
    guess: reply.guess === undefined ? undefined : reply.guess - 1,
    open: reply.lower !== undefined,
  };
}

/**
 * Proves what it can of each move that led to the board, and of the best in its place.
 * @param {Board} end
 * @param {number} milliseconds
 * @param {AbortSignal} signal
 * @returns {Promise<void>}
 */
export async function review(end, milliseconds, signal) {
  const { moves } = await call("review", about(end), milliseconds, signal);
  let board = end;
  for (const move of moves.toReversed()) {
    learnMove(board, bounds(move.score, move.lower, move.upper));
    board = board.previous();
    const best = bounds(move.best_score, move.best_lower, move.best_upper);
    learn(board, best);
    for (const column of move.best) learnMove(board.play(column - 1), best);
  }
}

/**
 * @param {Board} board
 * @param {number} milliseconds
 * @param {AbortSignal} signal
 * @returns {Promise<Explanation>}
 */
export async function explainPosition(board, milliseconds, signal) {
  const reply = await call("explain", { ...about(board), first: board.first }, milliseconds, signal);
  learn(board, bounds(reply.score, reply.lower, reply.upper));
  const { threats, unsafe, losing, to_move: player } = reply;
  const losingLater = losing.filter(
    (cell) => !unsafe.some((other) => other.player === player && isSameCell(other, cell)),
  );
  return explanation(
    reply,
    { threats, unsafe: [...unsafe, ...losingLater.map((cell) => ({ ...cell, player }))] },
    reply.steps,
  );
}

/**
 * @param {Board} board the position after the move
 * @param {number} milliseconds
 * @param {AbortSignal} signal
 * @returns {Promise<Explanation>}
 */
export async function explainMove(board, milliseconds, signal) {
  const request = { ...about(board.previous()), first: board.first, move: board.moves[board.moves.length - 1] + 1 };
  const reply = await call("explain", request, milliseconds, signal);
  learnMove(board, bounds(reply.score, reply.lower, reply.upper));
  const [move = { threats: [], unsafe: [] }, ...rest] = reply.steps;
  return explanation(reply, move, rest);
}

/**
 * @param {Board} board
 * @param {string} level
 * @param {number} milliseconds
 * @param {AbortSignal} signal
 * @returns {Promise<{column: number, guessed: boolean}>}
 */
export async function chooseMove(board, level, milliseconds, signal) {
  const request = { ...about(board), level: /** @type {Api.Level} */ (level) };
  const { move, guessed = false } = await call("move", request, milliseconds, signal);
  return { column: move - 1, guessed };
}

/**
 * Resolves to the moves of a position with exactly one winning move.
 * @param {Size} size
 * @param {string} difficulty
 * @param {AbortSignal} signal
 * @returns {Promise<string>}
 */
export async function findPuzzle(size, difficulty, signal) {
  const request = { size: sizeName(size), weak: false, difficulty: /** @type {Api.Difficulty} */ (difficulty) };
  return (await call("puzzle", request, PUZZLE_MILLISECONDS, signal)).position;
}

/**
 * Reads a position in any form, and writes it in the others.
 * @param {Api.PositionRequest} request
 * @param {AbortSignal} signal
 * @returns {Promise<Api.Conversion>}
 */
export function convert(request, signal) {
  return call("convert", request, 1000, signal);
}

/**
 * No reply gets past here once its signal has aborted, so a slow one is never
 * drawn over that of a newer position.
 * @template {keyof Api.Routes} Route
 * @param {Route} route
 * @param {Api.Routes[Route]["request"]} request
 * @param {number} milliseconds
 * @param {AbortSignal} signal
 * @returns {Promise<Api.Routes[Route]["reply"]>}
 */
async function call(route, request, milliseconds, signal) {
  const reply = await send(route, { ...request, timeout: `${milliseconds}ms` }, signal, milliseconds);
  signal.throwIfAborted();
  if ("error" in reply) throw new Refusal(/** @type {Api.Refusal} */ (reply));
  return /** @type {Api.Routes[Route]["reply"]} */ (reply);
}

/**
 * @param {Board} board
 * @returns {Api.PositionRequest}
 */
function about({ position, size }) {
  return { position, size: sizeName(size), weak: false };
}

/**
 * @param {number | null | undefined} score
 * @param {number | undefined} lower
 * @param {number | undefined} upper
 * @returns {Bounds}
 */
function bounds(score, lower, upper) {
  return { lower: score ?? lower ?? -Infinity, upper: score ?? upper ?? Infinity };
}

/**
 * @param {Api.Explanation} reply
 * @param {Pick<Api.Step, "threats" | "unsafe">} now those of the board that is explained
 * @param {Api.Step[]} steps
 * @returns {Explanation}
 */
function explanation({ text, reason_cells: deciding, open = false }, now, steps) {
  /** @type {(step: typeof now) => typeof now} */
  const cellsOf = ({ threats, unsafe }) => ({ threats: threats.map(fromZero), unsafe: unsafe.map(fromZero) });
  const line = steps.map((step) => ({ ...fromZero(step), ...cellsOf(step) }));
  return { text, line, ...cellsOf(now), deciding: deciding.map(fromZero), open };
}

/**
 * @template {Cell} T
 * @param {T} cell
 * @returns {T}
 */
function fromZero(cell) {
  return { ...cell, column: cell.column - 1, row: cell.row - 1 };
}
