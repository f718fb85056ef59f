// Asks about a position again and again with more time, so that a hard answer
// fills in while a quick one costs one request. The engine's table carries the work over.

/** @import {Board} from "./board.js" */

/** The milliseconds of each request. After the last, the user must ask for more. */
const TIME_LIMITS = [250, 1000, 3000, 8000];
const EXTRA_TIME = 20_000;

/** @template {{open: boolean}} Answer */
export class Deepening {
  /**
   * By the board's key: the latest answer, and the limits of the requests still to make.
   * @type {Map<string, {answer: Answer, limits: number[]}>}
   */
  #known = new Map();
  #ask;

  /** @param {(board: Board, milliseconds: number, signal: AbortSignal) => Promise<Answer>} ask */
  constructor(ask) {
    this.#ask = ask;
  }

  /**
   * @param {Board} board
   * @returns {Answer | undefined}
   */
  answer(board) {
    return this.#known.get(board.key)?.answer;
  }

  /**
   * Reports whether there is more to ask.
   * @param {Board} board
   * @returns {boolean}
   */
  isThinking(board) {
    const known = this.#known.get(board.key);
    return !known || (known.answer.open && known.limits.length > 0);
  }

  /**
   * Allows one more request, and a long one, if all have been made.
   * @param {Board} board
   */
  extend(board) {
    if (!this.isThinking(board)) this.#known.get(board.key)?.limits.push(EXTRA_TIME);
  }

  /**
   * Calls draw after each answer. It goes on from where it was last aborted.
   * @param {Board} board
   * @param {AbortSignal} signal
   * @param {() => void} draw
   * @param {() => boolean} isWanted whether the caller still lacks something
   * @returns {Promise<void>}
   */
  async run(board, signal, draw, isWanted = () => true) {
    while (this.isThinking(board) && isWanted()) {
      const [limit, ...limits] = this.#known.get(board.key)?.limits ?? TIME_LIMITS;
      this.#known.set(board.key, { answer: await this.#ask(board, limit, signal), limits });
      signal.throwIfAborted();
      draw();
    }
  }
}
