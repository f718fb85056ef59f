// A position's analysis in words: the label above each column, and which to play.

import { Deepening } from "./deepening.js";
import { analyse } from "./engine.js";
import { columnScores, columnsWhere, isExact, scoreOf } from "./proofs.js";
import { labelColumn, nameColumns } from "./words.js";

/** @import {Board} from "./board.js" */
/** @import {Label} from "./board-view.js" */

export const analyses = new Deepening(analyse);

/**
 * Returns the columns that are proven best or, while the score is open, the likeliest.
 * @param {Board} board
 * @returns {number[]}
 */
export function leadingColumns(board) {
  const score = scoreOf(board);
  const securing = columnsWhere(board, ({ lower }) => lower === score.lower && Number.isFinite(lower));
  if (securing.length > 0 && (isExact(score) || score.lower >= 0)) return securing;
  const guess = analyses.answer(board)?.guess;
  const contenders = columnsWhere(board, ({ upper }) => upper >= score.lower);
  return contenders.filter((column) => column === guess);
}

/**
 * @param {Board} board
 * @returns {(Label | undefined)[]} none until the engine has answered
 */
export function labelColumns(board) {
  const guesses = analyses.answer(board);
  if (!guesses) return [];
  const leading = leadingColumns(board);
  return columnScores(board).map((score, column) => {
    const label = score && labelColumn(board, score, guesses.estimates[column] ?? undefined);
    if (!label || !leading.includes(column)) return label;
    const rank = score.lower === scoreOf(board).upper ? "best" : "best so far";
    return { ...label, style: `${label.style} best`, spoken: `${label.spoken}, ${rank}` };
  });
}

/**
 * Says which column to play, and claims no more than is proven.
 * @param {Board} board
 * @returns {string}
 */
export function advise(board) {
  const leading = leadingColumns(board);
  if (leading.length === 0) return "";
  const score = scoreOf(board);
  const secured = columnScores(board)[leading[0]]?.lower ?? -Infinity;
  if (secured < score.upper) return `${secured >= 0 ? "Best so far" : "A guess"}: ${nameColumns(leading)}.`;
  const rivals = columnsWhere(board, (rival) => !isExact(rival) && rival.upper === score.upper);
  if (rivals.length === 0) return `Best: ${nameColumns(leading)}.`;
  return `Nothing beats ${nameColumns(leading)}, but ${nameColumns(rivals)} may be as good.`;
}
