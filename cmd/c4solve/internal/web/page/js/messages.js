// What the page tells the user in words: the status card and the banners.

import { byId, control, setText } from "./dom.js";

/** @import {Player} from "./board.js" */

/**
 * @typedef {object} Status
 * @property {string} headline
 * @property {string} detail
 * @property {Player} [player] whose disc stands beside it
 * @property {boolean} [thinking] whether the engine is at work
 * @property {boolean} [waiting] whether the headline says no more than that
 * @property {boolean} [open] whether time ran out on something that more time may prove
 */

/** @type {Status} */
let status = { headline: "", detail: "" };
let failed = false;

/** @param {Status} next */
export function showStatus(next) {
  status = next;
  const { headline, detail, player, waiting = false, thinking = waiting, open = false } = status;
  setText("headline", failed && waiting ? "No answer" : headline);
  setText("detail", detail);
  byId("status-disc").className = `disc ${player ?? "nobody"}`;
  byId("status").classList.toggle("thinking", thinking && !failed);
  offerMoreTime("think", { open, thinking });
}

/**
 * Shows a button that asks for more time. Once pressed it stays while the engine works, to hold the keyboard's focus.
 * @param {string} id
 * @param {{open: boolean, thinking: boolean}} progress
 */
export function offerMoreTime(id, { open, thinking }) {
  const button = byId(id);
  button.hidden = !open || (thinking && button !== document.activeElement);
  button.ariaDisabled = String(thinking);
}

/**
 * @param {string} text empty to hide the banner
 * @param {{label: string, run: () => void}} [action]
 */
export function showNotice(text, action) {
  byId("notice").hidden = text === "";
  setText("notice-text", text);
  Object.assign(byId("notice-action"), { hidden: !action, textContent: action?.label, onclick: action?.run });
  if (text !== "") byId("cards").scrollTop = 0;
}

/** @param {string} text why the engine gave no answer, or empty to hide the banner */
export function showFailure(text) {
  failed = text !== "";
  byId("failure").hidden = !failed;
  setText("failure-text", text);
  if (!failed) return;
  showStatus(status);
  byId("cards").scrollTop = 0;
}

/**
 * Shows how much of the engine has arrived, until all has.
 * @param {number} bytes
 * @param {number} total
 */
export function showDownload(bytes, total) {
  byId("download").hidden = bytes >= total;
  setText("download-text", `Downloading the solver: ${Math.floor((100 * bytes) / total)}%`);
  control("download-bar", HTMLProgressElement).value = bytes / total;
}

/**
 * @param {unknown} error
 * @returns {string}
 */
export function causeOf(error) {
  return error instanceof Error ? error.message : String(error);
}
