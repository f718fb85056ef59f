// A mode's state as the query of a URL, so that reload, back and sharing work.

import { Board, parseSize, sizeName } from "./board.js";
import { formatTree, parseTree } from "./tree.js";

/** @import {Player} from "./board.js" */
/** @import {Turn} from "./tree.js" */

/**
 * @typedef {object} State
 * @property {string} mode
 * @property {Turn} turn the position, within its tree
 * @property {boolean} review
 * @property {boolean} explain
 * @property {number} ahead how far the board has stepped into an explanation's line. No link holds it.
 * @property {string} level
 * @property {Player} side the user's own, against the computer
 * @property {string} difficulty
 * @property {string[]} mistakes the positions of a game that are to be retried in place of puzzles
 */

/** The choices of each setting, its default first. */
const CHOICES = /** @type {const} */ ({
  first: ["yellow", "red"],
  mode: ["analyse", "play", "puzzle"],
  review: ["off", "on"],
  explain: ["off", "on"],
  level: ["medium", "random", "easy", "hard", "perfect"],
  side: ["yellow", "red"],
  difficulty: ["medium", "easy", "hard", "opening"],
});
const STANDARD_SIZE = "7x6";
const FIELDS = ["pos", "game", "setup", "size", "mistakes", ...Object.keys(CHOICES)];

/**
 * @param {State} state
 * @returns {string} a query with its "?"
 */
export function formatAddress({ turn, mode, review, explain, level, side, difficulty, mistakes }) {
  const { position, setup, size, first } = turn.board;
  const fields = [
    ["pos", position || "start"],
    ["game", formatTree(turn.root()), turn.played()],
    ["setup", String(setup), "0"],
    ["size", sizeName(size), STANDARD_SIZE],
    ["first", first, CHOICES.first[0]],
    ["mode", mode, CHOICES.mode[0]],
    ["review", review ? "on" : "off", CHOICES.review[0]],
    ["explain", explain ? "on" : "off", CHOICES.explain[0]],
    ["level", level, CHOICES.level[0]],
    ["side", side, CHOICES.side[0]],
    ["difficulty", difficulty, CHOICES.difficulty[0]],
    ["mistakes", mistakes.map((mistake) => mistake || "start").join("-"), ""],
  ];
  // Chat programs leave a closing bracket out of a link, so brackets are escaped too.
  return `?${new URLSearchParams(fields.filter(([, value, usual]) => value !== usual).map((field) => field.slice(0, 2)))}`;
}

/**
 * Throws if the query holds no legal game.
 * @param {string} search
 * @returns {State}
 */
export function parseAddress(search) {
  const query = new URLSearchParams(search);
  /** @type {<T extends string>(name: string, choices: readonly T[]) => T} */
  const choose = (name, choices) => choices.find((choice) => choice === query.get(name)) ?? choices[0];
  const mode = choose("mode", CHOICES.mode);
  const empty = new Board(parseSize(query.get("size") ?? STANDARD_SIZE), choose("first", CHOICES.first));
  /** @type {(moves: string) => string} */
  const readPosition = (moves) => empty.follow(moves === "start" ? "" : moves).position;

  const position = readPosition(query.get("pos") ?? "");
  const setup = Number(query.get("setup") ?? (mode === "puzzle" && !query.has("mistakes") ? position.length : 0));
  if (!Number.isInteger(setup) || setup < 0 || setup > position.length) {
    throw new Error("its setup is no count of the discs on the board");
  }
  const root = parseTree(empty.follow(position.slice(0, setup)).asSetup(), query.get("game") ?? "");
  return {
    mode,
    turn: root.follow(position.slice(setup)),
    review: choose("review", CHOICES.review) === "on",
    explain: choose("explain", CHOICES.explain) === "on",
    ahead: 0,
    level: choose("level", CHOICES.level),
    side: choose("side", CHOICES.side),
    difficulty: choose("difficulty", CHOICES.difficulty),
    mistakes: query.get("mistakes")?.split("-").map(readPosition) ?? [],
  };
}

/**
 * Returns the query of a link to this page at any host, and nothing for other text.
 * @param {string} text
 * @returns {string | undefined}
 */
export function queryOfLink(text) {
  if (!/^https?:\/\/\S+$/i.test(text) || !URL.canParse(text)) return undefined;
  const { pathname, search, searchParams, hash } = new URL(text);
  const hasOnlyOurFields = [...searchParams.keys()].every((name) => FIELDS.includes(name));
  // Without pos, a link may be the empty board's. Any other is for the engine to read or refuse.
  const mayBeEmptyBoard = hasOnlyOurFields && hash === "" && /\/(index\.html)?$/.test(pathname);
  return searchParams.has("pos") || mayBeEmptyBoard ? search : undefined;
}
