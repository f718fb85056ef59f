// The types of c4solve.js. Requests and replies are those of the server's POST /api routes.
// Columns count from 1 at the left, and rows from 1 at the bottom.

/**
 * Starts an engine, with a table of its own. It searches on the thread that calls it.
 * @param options.wasm the contents of engine.wasm, if that file is not beside this module
 */
export function load(options?: { wasm?: BufferSource | Response }): Promise<Engine>;

/** A method for each route. It rejects with a {@link RefusalError}, or with the reason of its signal. */
export type Engine = {
  [Name in keyof Routes]: (
    request: Routes[Name]["request"],
    options?: { signal?: AbortSignal },
  ) => Promise<Routes[Name]["reply"]>;
};

export interface Routes {
  /** The score of a position, and a best move. */
  solve: { request: PositionRequest; reply: Solution };
  /** The score of every column. */
  analyze: { request: PositionRequest; reply: Analysis };
  /** Why a position, or a move in it, wins, draws or loses. */
  explain: { request: PositionRequest & { move?: number }; reply: Explanation };
  /** Each move of a game against the best. */
  review: { request: PositionRequest; reply: Review };
  /** The move that a level plays. */
  move: { request: PositionRequest & { level?: Level; seed?: number }; reply: Choice };
  /** A position in which exactly one move wins, with its analysis. */
  puzzle: { request: CommonRequest & { difficulty?: Difficulty; seed?: number }; reply: Analysis };
  /** A position in the other forms. */
  convert: { request: PositionRequest; reply: Conversion };
}

/** A request that was bad, or that ran out of time with nothing to show. */
export class RefusalError extends Error {
  constructor(refusal: Refusal);
  /** The fields of the request that the message names. */
  settings: Setting[];
}

export type Player = "yellow" | "red";
export type Outcome = "win" | "draw" | "loss";
export type Level = "random" | "easy" | "medium" | "hard" | "perfect";
export type Difficulty = "easy" | "medium" | "hard" | "opening";
export type Verdict = "best" | "good" | "blunder" | "losing" | "unknown";

export interface CommonRequest {
  /** Columns and rows, such as "9x7". The default is "7x6". */
  size?: string;
  /** Find only win (1), draw (0) or loss (-1). */
  weak?: boolean;
  /** Such as "500ms". A minute is the default and the most. */
  timeout?: string;
  /** Count columns from 0, in the request and the reply. */
  zero_based?: boolean;
}

export interface PositionRequest extends CommonRequest {
  /** Moves such as "4453", a link, a drawn board, or a board or list of moves as arrays and objects. */
  position: string | object;
  /** The symbol or colour that began. */
  first?: string;
  /** The only form to accept. */
  from?: "moves" | "grid" | "json" | "uci" | "table";
  top_first?: boolean;
  bottom_first?: boolean;
}

export interface Reply {
  /** What was guessed or passed over in reading the position. */
  notices?: string[];
}

/** A score is positive for a win, and larger the sooner it comes. Bounds take its place when time runs out. */
export interface Bounded {
  lower?: number;
  upper?: number;
}

export interface Answer extends Reply, Bounded {
  position: string;
  /** For the side to move, once it is proven. */
  score?: number;
  outcome?: Outcome;
  /** The column that looks best, where none is proven to be. */
  guess?: number;
  /** A guess at the result, from -0.99 for a loss to 0.99 for a win. It is no score. */
  estimate?: number;
  nodes: number;
  seconds: number;
}

export interface Solution extends Answer {
  /** A column that is proven to secure score, or lower where there is no score. */
  move?: number;
  /** The columns of a perfect game to the end. */
  line?: number[];
}

export interface Analysis extends Answer {
  /** By column: null if it cannot be played, or was left open. */
  scores: (number | null)[];
  /** The columns that are proven to secure score, or lower where there is no score. */
  best: number[];
  lower_scores?: (number | null)[];
  upper_scores?: (number | null)[];
  estimates?: (number | null)[];
}

export interface Cell {
  column: number;
  row: number;
}

export interface PlayerCell extends Cell {
  player: Player;
}

export interface Explanation extends Reply, Bounded {
  position: string;
  to_move: Player;
  /** Of the move if one was given, and otherwise of the position. It is null if time ran out. */
  score: number | null;
  outcome?: Outcome;
  move?: number;
  verdict?: Verdict;
  best_score?: number;
  text: string;
  reason?: "four" | "double_threat" | "stacked_threats" | "zugzwang" | "forced_sequence" | "follow_up" | "no_four";
  /** Whether the reason holds against every defence, or only in the line. */
  scope?: "every_defence" | "line";
  reason_cells: Cell[];
  /** Every empty cell that would complete a four. */
  threats: PlayerCell[];
  /** The cells right under a threat, where the other player loses at once. */
  unsafe: PlayerCell[];
  /** The playable cells that are proven to lose for the side to move. */
  losing: Cell[];
  line: number[];
  steps: Step[];
  four: Cell[];
  open?: boolean;
}

/** A move of a line, with the threats after it. */
export interface Step extends PlayerCell {
  kind: "free" | "block" | "only" | "lost" | "four";
  forced: boolean;
  note: string;
  threats: PlayerCell[];
  unsafe: PlayerCell[];
}

export interface Review extends Reply {
  moves: JudgedMove[];
}

export interface JudgedMove extends Bounded {
  ply: number;
  /** The moves before this one. */
  position: string;
  move: number;
  /** For the player who made the move. It is null if time ran out. */
  score: number | null;
  best_score: number | null;
  best: number[];
  verdict: Verdict;
  best_lower?: number;
  best_upper?: number;
}

export interface Choice extends Reply {
  position: string;
  move: number;
  level: Level;
  /** Set if the perfect level ran out of time before it proved the move to be best. */
  guessed?: boolean;
}

export interface Conversion extends Reply {
  position: string;
  size: string;
  /** The input gave no moves, so these are one possible order. */
  from_board: boolean;
  /** The name of the symbol that began, if the input shows discs. */
  began?: string;
  grid: string;
  kaggle: { board: number[]; mark: number };
  settings?: Setting[];
}

export interface Refusal {
  error: string;
  settings?: Setting[];
}

/** A field of the request that a message names. */
export interface Setting {
  field: "size" | "first" | "from" | "zero_based" | "top_first" | "bottom_first";
  value?: string;
  /** The words that stand for it in the message. */
  text: string;
  /** Whether the position itself names this value. */
  named?: boolean;
}
