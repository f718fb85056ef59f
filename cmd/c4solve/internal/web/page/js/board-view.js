// Draws the board: a button for each column, with its result above it.

import { columnLetter, isSameCell } from "./board.js";
import { byId, classes, element } from "./dom.js";

/** @import {Board, Cell} from "./board.js" */

/**
 * What stands above a column.
 * @typedef {object} Label
 * @property {string[]} words one or two short lines
 * @property {string} style class names
 * @property {string} spoken for a screen reader
 */

/**
 * What is drawn on a cell, such as a threat.
 * @typedef {object} Mark
 * @property {Cell} cell
 * @property {string} style class names
 * @property {string} word
 * @property {string} spoken for a screen reader
 */

/** @type {Label} */
const NO_LABEL = { words: [], style: "blank", spoken: "" };

const view = byId("board");

/** @type {Board | undefined} */
let shown;

/** @param {(column: number) => void} drop */
export function onDrop(drop) {
  view.addEventListener("click", ({ target, detail: clicks }) => {
    const button = target instanceof Element && target.closest("button");
    if (button && clicks <= 1) drop(Number(button.value));
  });
}

/**
 * @param {Board} board
 * @param {object} extras
 * @param {(Label | undefined)[]} [extras.labels]
 * @param {Mark[]} [extras.marks]
 * @param {boolean} [extras.locked] whether the user may not move
 */
export function drawBoard(board, { labels = [], marks = [], locked = false }) {
  if (board.size !== shown?.size) layOut(board);
  view.querySelectorAll("button").forEach((button, column) => {
    const [result, well] = button.children;
    const { words, style, spoken } = labels[column] ?? NO_LABEL;
    result.className = `result ${style}`;
    result.replaceChildren(element("b", {}, words[0] ?? ""), " ", element("span", {}, words[1] ?? ""));

    // Drawing the same discs again would cut a fall short.
    if (board.key !== shown?.key || board.setup !== shown.setup) well.replaceChildren(...cellsOf(board, column));
    const ownMarks = marks.filter(({ cell }) => cell.column === column);
    drawMarks(well, ownMarks);

    button.ariaDisabled = String(locked || !board.canPlay(column));
    button.ariaLabel = [`Column ${column + 1}`, spoken, describeDiscs(board, column)]
      .concat(ownMarks.map((mark) => mark.spoken))
      .filter(Boolean)
      .join(". ");
  });
  shown = board;
}

/**
 * The buttons outlive a move, and so keep the keyboard's focus.
 * @param {Board} board
 */
function layOut({ size, columns }) {
  view.style.setProperty("--columns", String(size.width));
  view.style.setProperty("--rows", String(size.height));
  const letter = (/** @type {number} */ column) => element("i", {}, columnLetter(column));
  const rows = Array.from({ length: size.height }, (_, row) => element("span", {}, String(row + 1)));
  view.replaceChildren(
    ...columns.map((_, column) =>
      element(
        "button",
        { type: "button", className: "column", value: String(column) },
        element("span", {}),
        element("span", { className: "well" }),
        element("span", { className: "number" }, element("b", {}, String(column + 1)), letter(column)),
      ),
    ),
    element("div", { className: "rows", ariaHidden: "true" }, ...rows),
  );
}

/**
 * @param {Board} board
 * @param {number} column
 * @returns {HTMLElement[]}
 */
function cellsOf(board, column) {
  const discs = board.columns[column];
  const lastPlayed = board.moves.length > board.setup ? board.last : undefined;
  return Array.from({ length: board.size.height }, (_, row) => {
    const last = lastPlayed && isSameCell(lastPlayed, { column, row });
    const cell = element("span", { className: classes("cell", last && "last", wins(board, column, row) && "four") });
    if (row < discs.length) {
      const falling = last && shown?.key === board.previous().key;
      cell.style.setProperty("--fall", String(board.size.height - row));
      cell.append(element("span", { className: classes("disc", discs[row], falling && "falling") }));
    } else if (row === discs.length && !board.finished) {
      cell.append(element("span", { className: `disc preview ${board.toMove}` }));
    }
    return cell;
  });
}

/**
 * @param {Element} well
 * @param {Mark[]} marks
 */
function drawMarks(well, marks) {
  for (const old of well.querySelectorAll(".mark")) old.remove();
  for (const { cell, style, word } of marks) {
    well.children[cell.row].append(element("span", { className: `mark ${style}` }, word));
  }
}

/**
 * @param {Board} board
 * @param {number} column
 * @returns {string}
 */
function describeDiscs(board, column) {
  const discs = board.columns[column].map((player, row) => (wins(board, column, row) ? `winning ${player}` : player));
  if (discs.length === 0) return "Empty";
  return `${discs.length === board.size.height ? "Full, from" : "From"} the bottom: ${discs.join(", ")}`;
}

/**
 * @param {Board} board
 * @param {number} column
 * @param {number} row
 * @returns {boolean} whether the cell is in a four
 */
function wins({ four }, column, row) {
  return four.some((cell) => isSameCell(cell, { column, row }));
}
