// A game against the computer, with the scores hidden.

import { drawBoard } from "./board-view.js";
import { byId, control } from "./dom.js";
import { chooseMove } from "./engine.js";
import { hideExplanation } from "./explanation.js";
import { showStatus } from "./messages.js";
import { drawMoves } from "./moves-view.js";
import { withPause } from "./pause.js";
import { stepInTree } from "./steps.js";
import { amend, commit, state } from "./store.js";
import { newTree } from "./tree.js";
import { replaceGame } from "./undo.js";
import { describeEnd, NAMES, nameColumns } from "./words.js";

/** @import {Player} from "./board.js" */
/** @import {Mode} from "./main.js" */
/** @import {Status} from "./messages.js" */
/** @import {Turn} from "./tree.js" */

const THINKING_MILLISECONDS = 2000;

const levelMenu = control("level", HTMLSelectElement);
const sideMenu = control("side", HTMLSelectElement);

/**
 * The moves that the perfect level had no time to prove.
 * @type {WeakSet<Turn>}
 */
const guesses = new WeakSet();

/**
 * A game keeps its sides, so a side that is chosen during one waits for the next.
 * @type {Player | undefined}
 */
let nextSide;

/** @type {Mode} */
export const playMode = {
  draw() {
    const { turn, level, side } = state;
    levelMenu.value = level;
    sideMenu.value = nextSide ?? side;
    byId("next-side").hidden = sideMenu.value === side;
    byId("guesses").hidden = level !== "perfect" || !turn.path().some((move) => guesses.has(move));
    hideExplanation();
    drawBoard(turn.board, { locked: isComputers(turn) });
    drawMoves({ current: turn, visit: (to) => amend({ turn: ownTurnFrom(to) }) });
    showStatus(describe(turn));
  },

  async run(signal) {
    if (!isComputers(state.turn)) return;
    const choosing = chooseMove(state.turn.board, state.level, THINKING_MILLISECONDS, signal);
    const { column, guessed } = await withPause(choosing, signal);
    const turn = playOn(column);
    if (guessed) guesses.add(turn);
    amend({ turn });
  },

  drop(column) {
    if (!isComputers(state.turn) && state.turn.board.canPlay(column)) commit({ turn: playOn(column) });
  },

  step(step) {
    const next = stepInTree(state.turn, step);
    const turn = next && (step === "back" && isComputers(next) ? next.parent : ownTurnFrom(next));
    return turn && turn !== state.turn ? { turn } : undefined;
  },
};

levelMenu.onchange = () => amend({ level: levelMenu.value });
sideMenu.onchange = () => {
  nextSide = sideMenu.value === "red" ? "red" : "yellow";
  const line = state.turn.end();
  const hasMoved = line.board.setup > 0 || line.path().some(({ board }) => board.toMove !== state.side);
  if (hasMoved) amend({});
  else commit(newGame());
};
byId("new-game").onclick = () => replaceGame(newGame(), "A new game has begun.");
byId("review-game").onclick = () => {
  const change = { mode: "analyse", turn: state.turn.copy(), review: true };
  replaceGame(change, "This game took the place of your analysis.");
};

/** @returns {{turn: Turn, side: Player}} */
function newGame() {
  const side = nextSide ?? state.side;
  nextSide = undefined;
  return { turn: newTree(state.turn.board.size), side };
}

/**
 * @param {Turn} turn
 * @returns {boolean}
 */
function isComputers({ board }) {
  return !board.finished && board.toMove !== state.side;
}

/**
 * Passes over a turn of the computer's, or it would move again.
 * @param {Turn} turn
 * @returns {Turn}
 */
function ownTurnFrom(turn) {
  return isComputers(turn) ? (turn.children[0] ?? turn) : turn;
}

/**
 * The game as it is played is the main line, and what was taken back a variation.
 * @param {number} column
 * @returns {Turn}
 */
function playOn(column) {
  const turn = state.turn.play(column);
  turn.makeMainLine();
  return turn;
}

/**
 * @param {Turn} turn
 * @returns {Status}
 */
function describe(turn) {
  const { board } = turn;
  if (board.winner) {
    return { ...describeEnd(board), headline: board.winner === state.side ? "You won" : "The computer won" };
  }
  if (board.finished) return describeEnd(board);
  const you = `You are ${NAMES[state.side]}.`;
  const player = board.toMove;
  if (isComputers(turn)) return { headline: "The computer is thinking…", detail: you, player, waiting: true };
  const last = `The computer ${guesses.has(turn) ? "guessed" : "played"} ${nameColumns([turn.column])}.`;
  return { headline: "Your move", detail: turn.parent ? `${you} ${last}` : you, player };
}
