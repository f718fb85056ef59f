// Draws the move list, with each variation set in under the move that it replaces.

import { byId, classes, element, refill } from "./dom.js";
import { count, describeMove } from "./words.js";

/** @import {Turn} from "./tree.js" */

/**
 * @typedef {object} Listing
 * @property {Turn} current
 * @property {(turn: Turn) => void} visit
 * @property {(turn: Turn) => boolean} [isBlunder]
 */

const view = byId("moves");

/** @param {Listing} listing */
export function drawMoves(listing) {
  const [first] = listing.current.root().children;
  const { setup } = listing.current.board;
  refill(view, [
    ...(setup > 0 ? [element("p", {}, `From a board of ${count(setup, "disc")}, in no known order.`)] : []),
    first ? line(first, listing) : element("p", {}, "Choose a column, or press its number, to drop a disc."),
  ]);

  // scrollIntoView would move the other cards too.
  const current = view.querySelector("[aria-current=true]");
  if (current instanceof HTMLElement) view.scrollTop = current.offsetTop - view.clientHeight / 2;
}

/**
 * @param {Turn} first
 * @param {Listing} listing
 * @returns {HTMLElement}
 */
function line(first, listing) {
  const drawn = element("div", { className: "line" });
  for (let turn = first; turn; turn = turn.children[0]) {
    drawn.append(move(turn, listing));
    const [main, ...variations] = turn.parent?.children ?? [];
    if (turn !== main) continue;
    for (const variation of variations) {
      drawn.append(Object.assign(line(variation, listing), { role: "group", ariaLabel: "Variation" }));
    }
  }
  return drawn;
}

/**
 * @param {Turn} turn
 * @param {Listing} listing
 * @returns {HTMLElement}
 */
function move(turn, { current, visit, isBlunder }) {
  const blunder = isBlunder?.(turn);
  return element(
    "button",
    {
      type: "button",
      className: classes("move", blunder && "blunder"),
      ariaLabel: describeMove(turn.board) + (blunder ? ", a blunder" : ""),
      ariaCurrent: String(turn === current),
      // One stop for the Tab key: the arrows go from there.
      tabIndex: turn === (current.parent ? current : current.children[0]) ? 0 : -1,
      onclick: () => visit(turn),
    },
    element("small", {}, String(turn.board.moves.length)),
    element("b", { className: turn.parent?.board.toMove }, String(turn.column + 1)),
  );
}
