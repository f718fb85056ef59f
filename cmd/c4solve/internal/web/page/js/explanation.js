// Shows why a position or a move wins: the reason, the threats on the board, and a line to step through.

import { isSameCell } from "./board.js";
import { Deepening } from "./deepening.js";
import { byId, classes, element, refill, setText } from "./dom.js";
import { explainMove, explainPosition } from "./engine.js";
import { amend, state } from "./store.js";
import { NAMES, nameCell } from "./words.js";

/** @import {PlayerCell, Step} from "../c4solve.js" */
/** @import {Board, Cell} from "./board.js" */
/** @import {Mark} from "./board-view.js" */
/** @import {Explanation} from "./engine.js" */
/** @import {Status} from "./messages.js" */

export const positionExplanations = new Deepening(explainPosition);

/** Each explains the last move of its board. */
export const moveExplanations = new Deepening(explainMove);

const card = byId("explanation");

export function hideExplanation() {
  card.hidden = true;
}

/**
 * Draws the card, and returns what the board should show.
 * @param {string} title
 * @param {Explanation | undefined} explanation of the state's position, once it has arrived
 * @returns {{board: Board, marks: Mark[], status?: Status}} with a status once the board is within the line
 */
export function drawExplanation(title, explanation) {
  const { text = "", line = [] } = explanation ?? {};
  const taken = line.slice(0, state.ahead);
  const board = taken.reduce((before, { column }) => before.play(column), state.turn.board);

  // The card keeps its height until the answer comes, or the cards below would jump twice at each move.
  card.style.minHeight = explanation ? "" : `${card.offsetHeight}px`;
  card.hidden = false;
  byId("explanation-pending").hidden = explanation !== undefined;
  byId("line-body").hidden = line.length === 0;
  byId("enter-line").hidden = taken.length > 0 || line.length === 0;
  byId("leave-line").hidden = taken.length === 0;
  setText("explanation-title", title);
  setText("explanation-text", text);
  refill(byId("line"), line.map(stepButton));
  if (!explanation) return { board, marks: [] };

  const step = taken.at(-1);
  const { threats, unsafe } = board.finished ? { threats: [], unsafe: [] } : (step ?? explanation);
  const marks = [...threats.map((threat) => threatMark(threat, explanation.deciding)), ...unsafe.map(unsafeMark)];
  if (!step) return { board, marks };
  const note = step.note && ` ${step.note[0].toUpperCase()}${step.note.slice(1)}.`;
  const detail = `Step ${taken.length} of ${line.length}.${note}`;
  return { board, marks, status: { headline: describeStep(step), detail, player: step.player } };
}

byId("enter-line").onclick = () => amend({ ahead: 1 });
byId("leave-line").onclick = () => amend({ ahead: 0 });

/**
 * @param {Step} step
 * @returns {string}
 */
function describeStep(step) {
  const verb = step.kind === "four" ? "makes four at" : step.forced ? "must play" : "plays";
  return `${NAMES[step.player]} ${verb} ${nameCell(step)}`;
}

/**
 * @param {Step} step
 * @param {number} index
 * @returns {HTMLElement}
 */
function stepButton(step, index) {
  const label = describeStep(step) + (step.note && `: ${step.note}`);
  return element(
    "button",
    {
      type: "button",
      className: classes("step", step.player, step.forced && "forced", step.kind === "four" && "final"),
      title: label,
      ariaLabel: label,
      ariaCurrent: String(index + 1 === state.ahead),
      // One stop for the Tab key: the arrows go from there.
      tabIndex: index + 1 === Math.max(state.ahead, 1) ? 0 : -1,
      onclick: () => amend({ ahead: index + 1 }),
    },
    nameCell(step),
  );
}

/**
 * @param {PlayerCell} threat
 * @param {Cell[]} deciding
 * @returns {Mark}
 */
function threatMark(threat, deciding) {
  const parity = threat.row % 2 === 0 ? "odd" : "even"; // Players count rows from 1.
  return {
    cell: threat,
    style: classes("threat", threat.player, deciding.some((cell) => isSameCell(cell, threat)) && "deciding"),
    word: parity,
    spoken: `${NAMES[threat.player]} has an ${parity} threat at ${nameCell(threat)}`,
  };
}

/**
 * @param {PlayerCell} cell
 * @returns {Mark}
 */
function unsafeMark(cell) {
  const spoken = `${NAMES[cell.player]} loses by playing ${nameCell(cell)}`;
  return { cell, style: `unsafe ${cell.player}`, word: "", spoken };
}
