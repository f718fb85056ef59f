// Draws the review of the line that is on the board: a graph, the turning point, and the other blunders.

import { opponent } from "./board.js";
import { button, byId, classes, control, element, refill, setText } from "./dom.js";
import { offerMoreTime } from "./messages.js";
import { isExact, scoreOfMove } from "./proofs.js";
import { retryMistakes } from "./puzzle-mode.js";
import { betterColumns, isBlunder, isOpen, reviews } from "./review.js";
import { amend, commit, state } from "./store.js";
import { count, describeMove, describeScore, NAMES, nameCell } from "./words.js";

/** @import {Player} from "./board.js" */
/** @import {Mark} from "./board-view.js" */
/** @import {Turn} from "./tree.js" */

/** @type {Player[]} */
const PLAYERS = ["yellow", "red"];

const toggle = control("review", HTMLInputElement);
toggle.onchange = () => {
  amend({ review: toggle.checked, ahead: 0 });
  byId("review-body").scrollIntoView({ block: "nearest" });
};

byId("review-further").onclick = () => {
  reviews.extend(state.turn.end().board);
  amend({});
};

export function drawReview() {
  toggle.checked = state.review;
  toggle.ariaChecked = String(state.review);
  byId("review-body").hidden = !state.review;
  if (!state.review) return;

  const end = state.turn.end();
  const moves = end.path();
  const blunders = moves.filter(isBlunder);
  const open = moves.filter(isOpen).length;
  const thinking = open > 0 && reviews.isThinking(end.board);
  byId("graph").hidden = moves.length === 0;
  refill(byId("graph"), moves.map(bar));
  refill(byId("blunders"), listBlunders(blunders, moves));
  refill(byId("retries"), retryButtons(blunders));
  setText("review-pending", thinking ? `Reviewing: ${count(open, "move")} to go…` : "");
  setText("review-summary", thinking ? "" : summarise(end, blunders, open));
  offerMoreTime("review-further", { open: open > 0, thinking });
}

/** @returns {Mark[]} Where a better move would have gone, if the board shows a blunder. */
export function markBetterMoves() {
  const { review, turn } = state;
  if (!review) return [];
  return betterColumns(turn).map((column) => {
    const cell = turn.board.landing(column);
    return { cell, style: "better", word: "better", spoken: `${nameCell(cell)} was better` };
  });
}

/**
 * @param {Turn} turn
 * @returns {Player} who made the move
 */
function moverOf({ board }) {
  return opponent(board.toMove);
}

/**
 * @param {Turn} turn
 * @returns {HTMLElement}
 */
function bar(turn) {
  const { board } = turn;
  const score = scoreOfMove(board);
  const { headline, player } = describeScore(board.previous(), score);
  const label = `${describeMove(board)}${isBlunder(turn) ? ", a blunder" : ""}. ${headline}`;
  const drawn = element("button", {
    type: "button",
    className: classes("bar", player, !isExact(score) && "open", isBlunder(turn) && `blunder by-${moverOf(turn)}`),
    title: label,
    ariaLabel: label,
    ariaCurrent: String(turn === state.turn),
    tabIndex: -1, // The arrow keys walk the graph.
    onclick: () => amend({ turn }),
  });
  // Who wins matters more than how soon, so the slowest win is still a clear bar.
  const speed = Math.max(score.lower, -score.upper, 0) / ((board.size.width * board.size.height) / 2 - 3);
  const sign = player === undefined ? 0 : player === "yellow" ? 1 : -1;
  drawn.style.setProperty("--height", String(sign * (0.4 + 0.6 * speed)));
  return drawn;
}

/**
 * The last blunder comes first, since it gave the game the outcome that it kept.
 * @param {Turn[]} blunders
 * @param {Turn[]} moves
 * @returns {HTMLElement[]}
 */
function listBlunders(blunders, moves) {
  const last = blunders.at(-1);
  if (!last) return [];
  const isSure = !moves.slice(moves.indexOf(last) + 1).some(isOpen);
  const turningPoint = blunderRow(last);
  turningPoint.className = "turning-point";
  turningPoint.prepend(element("h3", {}, isSure ? "Turning point" : "Last blunder found"));
  return [turningPoint, ...blunders.slice(0, -1).map(blunderRow)];
}

/**
 * @param {Turn} turn
 * @returns {HTMLElement}
 */
function blunderRow(turn) {
  const fault = scoreOfMove(turn.board).upper < 0 ? "loses" : "gives up the win";
  const text = `Move ${turn.board.moves.length}: ${NAMES[moverOf(turn)]}’s ${turn.column + 1} ${fault}`;
  const visit = button("quiet", text, () => {
    amend({ turn, explain: true });
    byId("explanation").scrollIntoView({ block: "nearest" });
  });
  Object.assign(visit, { title: "Show why", ariaCurrent: String(turn === state.turn) });
  const [better] = betterColumns(turn);
  if (better === undefined) return element("li", {}, visit);

  const play = button("quiet better", `${better + 1} was better`, () => commit({ turn: turn.parent?.play(better) }));
  play.title = "Play it as a variation";
  return element("li", {}, visit, play);
}

/**
 * @param {Turn[]} blunders
 * @returns {HTMLElement[]}
 */
function retryButtons(blunders) {
  return PLAYERS.flatMap((player) => {
    const boards = blunders.filter((turn) => moverOf(turn) === player).map(({ board }) => board.previous());
    return boards.length === 0 ? [] : button("", `Retry my mistakes as ${NAMES[player]}`, () => retryMistakes(boards));
  });
}

/**
 * @param {Turn} end
 * @param {Turn[]} blunders
 * @param {number} open how many moves are not judged
 * @returns {string}
 */
function summarise(end, blunders, open) {
  const sentences = PLAYERS.map(
    (player) => `${NAMES[player]}: ${count(blunders.filter((turn) => moverOf(turn) === player).length, "blunder")}.`,
  );
  if (open > 0) sentences.push(`Time ran out on ${count(open, "move")}, which may hide more.`);
  const summary = end.parent ? sentences.join(" ") : "There is no move to review yet.";
  if (end.board.setup === 0) return summary;
  return `${summary} A board does not show the order of its discs, so only the moves after it are reviewed.`;
}
