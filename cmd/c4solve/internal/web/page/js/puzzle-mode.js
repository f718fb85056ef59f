// Puzzles, each played to its win against the best defence. A wrong try is answered by its refutation.
// That is the explanation of the position after the try, since that of the move would give the answer away.

import { analyses } from "./analysis.js";
import { Board, sizeName } from "./board.js";
import { drawBoard } from "./board-view.js";
import { byId, control, setText } from "./dom.js";
import { findPuzzle } from "./engine.js";
import { drawExplanation, hideExplanation, positionExplanations } from "./explanation.js";
import { showStatus } from "./messages.js";
import { withPause } from "./pause.js";
import { learnMove, scoreOf } from "./proofs.js";
import { answer, labelTries, stage } from "./puzzle.js";
import { describePuzzle } from "./puzzle-words.js";
import { stepInLine } from "./steps.js";
import { amend, commit, state } from "./store.js";
import { newTree, Turn } from "./tree.js";
import { replaceGame } from "./undo.js";

/** @import {Mode} from "./main.js" */

const difficultyMenu = control("difficulty", HTMLSelectElement);

/** Set while the engine looks for the move that "Show the answer" will play. */
let revealing = false;

/** @type {Mode} */
export const puzzleMode = {
  draw() {
    const { turn, difficulty, mistakes } = state;
    const now = stage();
    difficultyMenu.value = difficulty;
    control("opening", HTMLOptionElement).disabled = !hasOpenings(turn.board);
    byId("show-answer").hidden = now === "refuted";
    byId("show-answer").ariaDisabled = String(now !== "asking");
    byId("try-again").hidden = now !== "refuted";
    byId("refute").hidden = now !== "refuted";
    setText("next-puzzle", mistakesLeft().length > 0 ? "Next mistake" : "Next puzzle");
    setText(
      "mistake",
      mistakes.length > 0 ? `Mistake ${mistakes.length - mistakesLeft().length} of ${mistakes.length}` : "",
    );

    const status = describePuzzle(now);
    if (now === "refuted") {
      const refutation = drawExplanation("The refutation", positionExplanations.answer(turn.board));
      drawBoard(refutation.board, { marks: refutation.marks });
      showStatus(refutation.status ?? status);
    } else {
      hideExplanation();
      drawBoard(turn.board, { labels: now === "asking" ? labelTries(turn) : [], locked: now !== "asking" });
      showStatus(status);
    }
  },

  async run(signal, draw) {
    const { turn } = state;
    const { board } = turn;
    const reveal = revealing;
    revealing = false;
    if (stage() === "finding") {
      const difficulty = state.difficulty === "opening" && !hasOpenings(board) ? "hard" : state.difficulty;
      const moves = await findPuzzle(board.size, difficulty, signal);
      return amend({ turn: new Turn(new Board(board.size).follow(moves).asSetup()), difficulty });
    }
    await analyses.run(turn.root().board, signal, draw, () => stage() === "checking");
    if (reveal) {
      await analyses.run(board, signal, draw, () => answer() === undefined);
      const column = answer();
      if (column !== undefined) puzzleMode.drop(column);
    } else if (stage() === "refuted") {
      await positionExplanations.run(board, signal, draw);
    } else if (stage() === "judging" || stage() === "defending") {
      const isWanted = () => stage() !== "solved";
      await withPause(positionExplanations.run(board, signal, draw, isWanted), signal);
      if (stage() === "defending") defend(turn);
    }
  },

  drop(column) {
    const { turn } = state;
    if (stage() === "asking" && turn.board.canPlay(column)) commit({ turn: turn.play(column) });
    // Another column is another try, with no need to take the wrong one back first.
    else if (stage() === "refuted" && turn.parent?.board.canPlay(column)) amend({ turn: turn.parent.play(column) });
  },

  step(step) {
    if (stage() !== "refuted") return undefined;
    if (step === "back" && state.ahead === 0) return { turn: state.turn.parent };
    return stepInLine(state.ahead, positionExplanations.answer(state.turn.board)?.line.length ?? 0, step);
  },

  thinkLonger() {
    analyses.extend(state.turn.root().board);
    positionExplanations.extend(state.turn.board);
  },
};

/** @param {Board[]} boards the positions of one game in which a player went wrong */
export function retryMistakes(boards) {
  const mistakes = boards.map(({ position }) => position);
  replaceGame(
    { mode: "puzzle", turn: new Turn(boards[0].asSetup()), mistakes },
    "These took the place of your puzzle.",
  );
}

difficultyMenu.onchange = () => {
  const change = { difficulty: difficultyMenu.value, turn: newTree(state.turn.board.size), mistakes: [] };
  replaceGame(change, "Here is a new puzzle.");
};
byId("next-puzzle").onclick = () => {
  const { size, first } = state.turn.board;
  const [next] = mistakesLeft();
  if (next === undefined) commit({ turn: newTree(size), mistakes: [] });
  else commit({ turn: new Turn(new Board(size, first).follow(next).asSetup()) });
};
byId("show-answer").onclick = () => {
  if (stage() !== "asking") return;
  revealing = true;
  amend({});
};
byId("try-again").onclick = () => amend({ turn: state.turn.parent });
byId("analyse-puzzle").onclick = () => {
  const change = { mode: "analyse", turn: state.turn.copy(), review: false, explain: true };
  replaceGame(change, "This puzzle took the place of your analysis.");
};

/** @param {Turn} turn after a move that wins */
function defend(turn) {
  const explanation = positionExplanations.answer(turn.board);
  if (!explanation) return;
  const next = turn.play(explanation.line[0].column);
  // The defence scores no more than its position does, and as much if it is proven best.
  const { lower, upper } = scoreOf(turn.board);
  learnMove(next.board, { lower: explanation.open ? -Infinity : lower, upper });
  amend({ turn: next });
}

/**
 * The engine finds openings only where it has a book, or the board is small.
 * @param {Board} board
 * @returns {boolean}
 */
function hasOpenings({ size }) {
  return sizeName(size) === "7x6" || size.width * size.height <= 30;
}

/** @returns {string[]} */
function mistakesLeft() {
  return state.mistakes.filter((position) => position.length > state.turn.board.setup);
}
