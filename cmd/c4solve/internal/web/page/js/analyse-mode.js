// The analysis board: every column's result, variations, explanations, and the review.

import { advise, analyses, labelColumns, leadingColumns } from "./analysis.js";
import { drawBoard } from "./board-view.js";
import { byId } from "./dom.js";
import { drawExplanation, hideExplanation, moveExplanations, positionExplanations } from "./explanation.js";
import { showStatus } from "./messages.js";
import { drawMoves } from "./moves-view.js";
import { learnFromColumns, scoreOf } from "./proofs.js";
import { isBlunder, runReview } from "./review.js";
import { drawReview, markBetterMoves } from "./review-view.js";
import { stepInLine, stepInTree } from "./steps.js";
import { amend, commit, state } from "./store.js";
import { newTree } from "./tree.js";
import { replaceGame } from "./undo.js";
import { describeEnd, describeMove, describeScore, NAMES } from "./words.js";

/** @import {Board} from "./board.js" */
/** @import {Mode} from "./main.js" */
/** @import {Status} from "./messages.js" */
/** @import {Turn} from "./tree.js" */

/** @type {Mode} */
export const analyseMode = {
  draw() {
    const { turn, review, explain } = state;
    const { board } = turn;
    if (analyses.answer(board)) learnFromColumns(board); // A visit to a later position may have proven more.
    const explained = explain ? drawExplanation(explanationTitle(), explanations().answer(board)) : undefined;
    if (!explained) hideExplanation();
    if (explained?.status) {
      drawBoard(explained.board, { marks: explained.marks });
      showStatus(explained.status);
    } else {
      drawBoard(board, { labels: labelColumns(board), marks: [...(explained?.marks ?? []), ...markBetterMoves()] });
      showStatus(describe(board));
    }
    drawMoves({ current: turn, visit: (to) => amend({ turn: to }), isBlunder: review ? isBlunder : undefined });
    drawReview();
    byId("why").ariaPressed = String(explain);
    byId("promote").hidden = turn.isMainLine();
    byId("remove").hidden = !turn.parent;
    byId("clear").hidden = turn.isBlank();
    byId("play-from-here").hidden = board.finished || board.moves.length === 0;
  },

  async run(signal, draw) {
    const { turn, review, explain } = state;
    await Promise.all([
      !turn.board.finished && analyses.run(turn.board, signal, draw),
      explain && explanations().run(turn.board, signal, draw),
      review && runReview(turn.end(), signal, draw),
    ]);
  },

  drop(column) {
    if (linePosition().canPlay(column)) commit({ turn: keepLine(state.ahead).play(column) });
  },

  // Where the game has no next move, a step forward enters the explanation's line.
  step(step) {
    const turn = state.ahead === 0 ? stepInTree(state.turn, step) : undefined;
    if (turn) return { turn };
    return state.ahead > 0 || step === "forward" ? stepInLine(state.ahead, line().length, step) : undefined;
  },

  thinkLonger() {
    analyses.extend(state.turn.board);
    explanations().extend(state.turn.board);
  },

  keys: {
    " ": playBest,
    Delete: deleteFromHere,
    r: () => amend({ review: !state.review, ahead: 0 }),
    w: toggleExplanation,
    Escape: () => amend({ ahead: 0 }),
  },
};

byId("why").onclick = toggleExplanation;
byId("keep-line").onclick = () => {
  keepLine(line().length);
  commit({ turn: keepLine(state.ahead) });
};
byId("remove").onclick = deleteFromHere;
byId("clear").onclick = () => replaceGame({ turn: newTree(state.turn.board.size) }, "The board was cleared.");
byId("promote").onclick = () => {
  state.turn.makeMainLine();
  commit({});
};
byId("play-from-here").onclick = () => {
  const { turn } = state;
  const game = turn.root().copy();
  game.children = [];
  const change = { mode: "play", turn: game.follow(turn.played()), side: turn.board.toMove };
  replaceGame(change, "This took the place of your game in Play.");
};

function toggleExplanation() {
  amend({ explain: !state.explain, ahead: 0 });
}

function playBest() {
  const best = state.ahead > 0 ? line()[state.ahead] : leadingColumns(state.turn.board)[0];
  if (best !== undefined) analyseMode.drop(best);
}

function deleteFromHere() {
  const turn = state.turn.copy(); // Undo keeps the tree as it was.
  turn.remove();
  if (turn.parent)
    replaceGame({ turn: turn.parent }, `Move ${turn.board.moves.length} and what followed were deleted.`);
}

/** @returns {boolean} A review is about the moves that were played, and so are its explanations. */
function explainsMove() {
  return state.review && state.turn.parent !== undefined;
}

/** @returns {typeof positionExplanations} */
function explanations() {
  return explainsMove() ? moveExplanations : positionExplanations;
}

/** @returns {string} */
function explanationTitle() {
  return explainsMove() ? describeMove(state.turn.board) : "This position";
}

/** @returns {number[]} The columns of the explanation's line, if one is shown. */
function line() {
  const explanation = state.explain ? explanations().answer(state.turn.board) : undefined;
  return explanation?.line.map(({ column }) => column) ?? [];
}

/** @returns {Board} The board as it is shown. */
function linePosition() {
  return line()
    .slice(0, state.ahead)
    .reduce((board, column) => board.play(column), state.turn.board);
}

/**
 * Adds the first moves of the line to the tree, and returns where they lead.
 * @param {number} length
 * @returns {Turn}
 */
function keepLine(length) {
  return line()
    .slice(0, length)
    .reduce((turn, column) => turn.play(column), state.turn);
}

/**
 * @param {Board} board
 * @returns {Status}
 */
function describe(board) {
  if (board.finished) return describeEnd(board);
  const toMove = `${NAMES[board.toMove]} to move.`;
  const score = scoreOf(board);
  if (!Number.isFinite(score.lower)) return { headline: "Thinking…", detail: toMove, waiting: true };
  const asked = state.explain ? [analyses, explanations()] : [analyses];
  return {
    ...describeScore(board, score),
    detail: `${toMove} ${analyses.answer(board) ? advise(board) : ""}`.trim(),
    thinking: asked.some((question) => question.isThinking(board)),
    open: asked.some((question) => question.answer(board)?.open),
  };
}
