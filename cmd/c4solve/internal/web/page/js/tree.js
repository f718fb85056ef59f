// A game with its variations.

import { Board, formatMoves, parseColumn } from "./board.js";

/** @import {Size} from "./board.js" */

/**
 * A position in the tree. Its first child continues its line, and the others are variations.
 * The root is the empty board, or one that was set up.
 */
export class Turn {
  /**
   * @param {Board} board
   * @param {Turn} [parent]
   */
  constructor(board, parent) {
    this.board = board;
    this.parent = parent;
    /** @type {Turn[]} */
    this.children = [];
    /** The move that led here, or -1 on the empty board. */
    this.column = board.last?.column ?? -1;
  }

  /**
   * Returns the child for a move, which is added if it is new.
   * @param {number} column
   * @returns {Turn}
   */
  play(column) {
    const known = this.children.find((child) => child.column === column);
    if (known) return known;
    const child = new Turn(this.board.play(column), this);
    this.children.push(child);
    return child;
  }

  /**
   * @param {string} moves digits or letters
   * @returns {Turn}
   */
  follow(moves) {
    return [...moves].reduce((turn, symbol) => turn.play(parseColumn(symbol)), /** @type {Turn} */ (this));
  }

  /** @returns {Turn} */
  root() {
    return this.parent?.root() ?? this;
  }

  /** @returns {Turn} The last position of this line. */
  end() {
    return this.children[0]?.end() ?? this;
  }

  /** @returns {Turn[]} The positions after each move that led here. */
  path() {
    return this.parent ? [...this.parent.path(), this] : [];
  }

  /** @returns {string} The moves from the root to here. */
  played() {
    return this.board.position.slice(this.board.setup);
  }

  /** @returns {Turn} This position in a copy of the whole tree. */
  copy() {
    const root = this.root();
    return parseTree(root.board, formatTree(root)).follow(this.played());
  }

  /** @returns {boolean} Whether the tree has no disc at all. */
  isBlank() {
    return this.board.moves.length === 0 && this.children.length === 0;
  }

  /** @returns {boolean} */
  isMainLine() {
    return this.path().every((turn) => turn.parent?.children[0] === turn);
  }

  makeMainLine() {
    for (const turn of this.path()) {
      turn.remove();
      turn.parent?.children.unshift(turn);
    }
  }

  remove() {
    if (this.parent) this.parent.children = this.parent.children.filter((child) => child !== this);
  }
}

/**
 * @param {Size} size
 * @returns {Turn}
 */
export function newTree(size) {
  return new Turn(new Board(size));
}

/**
 * Writes what follows a position. As in chess, a variation stands in brackets
 * after the move that it replaces: "44(35)5".
 * @param {Turn} turn
 * @returns {string}
 */
export function formatTree({ board, children: [main, ...variations] }) {
  if (!main) return "";
  const symbol = (/** @type {Turn} */ child) => formatMoves(board.size, [child.column]);
  return symbol(main) + variations.map((child) => `(${symbol(child)}${formatTree(child)})`).join("") + formatTree(main);
}

/**
 * Reads what formatTree writes, and returns the root.
 * @param {Board} start
 * @param {string} text
 * @returns {Turn}
 */
export function parseTree(start, text) {
  let turn = new Turn(start);
  /** @type {Turn[]} */
  const interrupted = [];
  for (const symbol of text) {
    if (symbol === "(") interrupted.push(turn);
    const next = symbol === "(" ? turn.parent : symbol === ")" ? interrupted.pop() : turn.follow(symbol);
    if (!next) throw new Error("a bracket is out of place");
    turn = next;
  }
  return turn.root();
}
