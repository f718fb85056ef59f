// Where discs lie and when a game is over: just enough of the rules for a disc to
// fall at once, even while the engine is busy or still on its way.

/** @typedef {"yellow" | "red"} Player */
/** @typedef {{width: number, height: number}} Size */
/** @typedef {{column: number, row: number}} Cell */

/** @type {Size[]} Every size that the engine takes. */
export const SIZES = [];
for (let width = 4; width <= 16; width++) {
  for (let height = 4; height <= 16 && width * (height + 1) <= 128; height++) SIZES.push({ width, height });
}

/**
 * @param {Size} size
 * @returns {string}
 */
export function sizeName({ width, height }) {
  return `${width}x${height}`;
}

/**
 * @param {string} name
 * @returns {Size}
 */
export function parseSize(name) {
  const size = SIZES.find((candidate) => sizeName(candidate) === name);
  if (!size) throw new Error(`there is no board of size ${name}`);
  return size;
}

/**
 * @param {Player} player
 * @returns {Player}
 */
export function opponent(player) {
  return player === "yellow" ? "red" : "yellow";
}

const DIRECTIONS = [
  [1, 0],
  [0, 1],
  [1, 1],
  [1, -1],
];

/** A position, which never changes. Columns and rows count from 0. */
export class Board {
  /**
   * @param {Size} size
   * @param {Player} first who began
   * @param {number[]} moves legal ones
   * @param {number} setup how many of the moves only set the board up, in an order that nobody played
   */
  constructor(size, first = "yellow", moves = [], setup = 0) {
    this.size = size;
    this.first = first;
    this.moves = moves;
    this.setup = setup;
    /** The moves as the engine writes them. */
    this.position = formatMoves(size, moves);
    /** The same for two boards that the engine cannot tell apart. */
    this.key = `${sizeName(size)} ${first} ${this.position}`;
    /** @type {Player[][]} The discs of each column, from the bottom. */
    this.columns = Array.from({ length: size.width }, () => []);
    /** @type {Player} */
    this.toMove = first;
    /** @type {Cell | undefined} */
    this.last = undefined;
    for (const column of moves) {
      this.last = { column, row: this.columns[column].push(this.toMove) - 1 };
      this.toMove = opponent(this.toMove);
    }
    /** The cells of every winning line. */
    this.four = this.last ? this.#linesThrough(this.last) : [];
    this.winner = this.four.length > 0 ? opponent(this.toMove) : undefined;
    this.finished = this.winner !== undefined || moves.length === size.width * size.height;
  }

  /**
   * @param {number} column
   * @returns {boolean}
   */
  canPlay(column) {
    return !this.finished && this.columns[column]?.length < this.size.height;
  }

  /**
   * @param {number} column
   * @returns {Board}
   */
  play(column) {
    if (!this.canPlay(column)) throw new Error(`move ${this.moves.length + 1} cannot be played`);
    return new Board(this.size, this.first, [...this.moves, column], this.setup);
  }

  /**
   * @param {string} moves digits or letters
   * @returns {Board}
   */
  follow(moves) {
    return [...moves].reduce((board, symbol) => board.play(parseColumn(symbol)), /** @type {Board} */ (this));
  }

  /** @returns {Board} The same discs, with no history. */
  asSetup() {
    return new Board(this.size, this.first, this.moves, this.moves.length);
  }

  /** @returns {Board} The position before the last move. */
  previous() {
    return new Board(this.size, this.first, this.moves.slice(0, -1));
  }

  /**
   * @param {number} column
   * @returns {Cell} where a disc would land
   */
  landing(column) {
    return { column, row: this.columns[column].length };
  }

  /**
   * @param {Cell} cell
   * @returns {Cell[]}
   */
  #linesThrough(cell) {
    const player = this.columns[cell.column][cell.row];
    return DIRECTIONS.flatMap(([across, up]) => {
      const line = [cell];
      for (const sign of [1, -1]) {
        for (let step = sign; ; step += sign) {
          const next = { column: cell.column + step * across, row: cell.row + step * up };
          if (this.columns[next.column]?.[next.row] !== player) break;
          line.push(next);
        }
      }
      return line.length >= 4 ? line : [];
    });
  }
}

const DIGITS = "123456789";
const LETTERS = "abcdefghijklmnop";

/**
 * Writes moves as the engine does: digits, or letters on a board wider than 9.
 * @param {Size} size
 * @param {number[]} moves
 * @returns {string}
 */
export function formatMoves(size, moves) {
  return moves.map((column) => (size.width > DIGITS.length ? LETTERS : DIGITS)[column]).join("");
}

/**
 * @param {number} column
 * @returns {string}
 */
export function columnLetter(column) {
  return LETTERS[column];
}

/**
 * @param {Cell} one
 * @param {Cell} other
 * @returns {boolean}
 */
export function isSameCell(one, other) {
  return one.column === other.column && one.row === other.row;
}

/**
 * Returns the column that a digit or a letter stands for, or -1.
 * @param {string} symbol
 * @returns {number}
 */
export function parseColumn(symbol) {
  return symbol.length === 1 ? Math.max(DIGITS.indexOf(symbol), LETTERS.indexOf(symbol.toLowerCase())) : -1;
}
