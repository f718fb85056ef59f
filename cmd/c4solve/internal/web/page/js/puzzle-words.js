// What the status card says at each stage of a puzzle.

import { analyses } from "./analysis.js";
import { positionExplanations } from "./explanation.js";
import { scoreOf, scoreOfMove } from "./proofs.js";
import { aim, DRAW } from "./puzzle.js";
import { state } from "./store.js";
import { count, describeScore, NAMES, nameColumns } from "./words.js";

/** @import {Status} from "./messages.js" */
/** @import {Stage} from "./puzzle.js" */
/** @import {Turn} from "./tree.js" */

/**
 * @param {Stage} stage
 * @returns {Status}
 */
export function describePuzzle(stage) {
  const { turn } = state;
  const { board } = turn;
  const puzzle = turn.root().board;
  const player = puzzle.toMove;
  const column = nameColumns([turn.column]);
  const detail = `${describeScore(board.previous(), scoreOfMove(board)).headline}.`;
  switch (stage) {
    case "finding":
      return { headline: "Setting a puzzle…", detail: "Exactly one move will win.", waiting: true };
    case "checking":
      return describeWait("Setting the puzzle…", analyses.isThinking(puzzle));
    case "lost":
      return { headline: "This is no puzzle", detail: `${NAMES[player]} has no move that wins or draws.` };
    case "asking":
      return { ...(turn.parent ? askToPlayOn(turn) : askToBegin(turn)), player };
    case "judging":
      return describeWait(`Checking ${column}…`, positionExplanations.isThinking(board));
    case "refuted":
      return { headline: `Not ${column}`, detail, player, thinking: positionExplanations.isThinking(board) };
    case "defending":
      return { headline: `Right: ${column}`, detail, player, thinking: true };
    case "solved": {
      const won = `${NAMES[player]} won in ${count((turn.path().length + 1) / 2, "move")}.`;
      return { headline: "Solved", detail: board.winner ? won : `Playing ${column} holds the draw.`, player };
    }
  }
}

/**
 * @param {Turn} turn
 * @returns {Status}
 */
function askToBegin({ board }) {
  const name = NAMES[board.toMove];
  if (aim() === DRAW) return { headline: `${name} to move and draw`, detail: "Find a move that holds." };
  return { headline: `${name} to move and win`, detail: "Find the move, and play on to four." };
}

/**
 * @param {Turn} turn
 * @returns {Status}
 */
function askToPlayOn({ board, column }) {
  const score = scoreOf(board);
  const defence = `The defence is ${nameColumns([column])}.`;
  const detail = score.lower > 0 ? `${defence} ${describeScore(board, score).headline}.` : defence;
  return { headline: "Play on to the win", detail };
}

/**
 * @param {string} headline
 * @param {boolean} thinking
 * @returns {Status}
 */
function describeWait(headline, thinking) {
  if (thinking) return { headline, detail: "The solver is at work.", waiting: true, open: true };
  return { headline: "Not proven yet", detail: "The solver ran out of time.", open: true };
}
