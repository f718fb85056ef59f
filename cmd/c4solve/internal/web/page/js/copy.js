// Offers the position in each form that can be pasted back.

import { formatAddress } from "./address.js";
import { sizeName } from "./board.js";
import { byId, control, element } from "./dom.js";
import { convert } from "./engine.js";
import { causeOf } from "./messages.js";
import { state } from "./store.js";
import { NAMES } from "./words.js";

/** @import {Board} from "./board.js" */

const dialog = control("copy", HTMLDialogElement);
const forms = byId("copy-forms");
const result = byId("copy-result");

let converting = new AbortController();

export function installCopy() {
  byId("open-copy").onclick = open;
}

/** @returns {Promise<void>} */
async function open() {
  converting.abort();
  converting = new AbortController();
  const { signal } = converting;
  const { board } = state.turn;
  const position = board.position || "start";
  const link = new URL(formatAddress(state), location.href).href;
  forms.replaceChildren(...row("Link", link), ...row("Moves", position), ...row("Grid", formatGrid(board)));
  result.textContent =
    board.setup > 0 ? `The first ${board.setup} moves are only one way to reach the pasted board.` : "";
  dialog.showModal();
  try {
    const { kaggle } = await convert({ position, size: sizeName(board.size) }, signal);
    forms.append(...row("Kaggle", JSON.stringify(kaggle)));
  } catch (error) {
    if (!signal.aborted) result.textContent = causeOf(error);
  }
}

/**
 * Draws the board in its own colours. With as many discs of each, only the last line tells who began.
 * @param {Board} board
 * @returns {string}
 */
function formatGrid({ size, columns, toMove }) {
  const rows = Array.from({ length: size.height }, (_, row) =>
    columns.map((discs) => (row < discs.length ? NAMES[discs[row]][0] : ".")).join(" "),
  );
  return [...rows.reverse(), `${NAMES[toMove]} to move`].join("\n");
}

/**
 * @param {string} name
 * @param {string} value
 * @returns {HTMLElement[]}
 */
function row(name, value) {
  const field = element("textarea", { id: `copy-${name}`, value, readOnly: true, rows: value.split("\n").length });
  const copy = async () => {
    field.select();
    try {
      await navigator.clipboard.writeText(value);
      result.textContent = `${name} copied.`;
    } catch {
      // Browsers give the clipboard only to pages on HTTPS or on this machine.
      result.textContent = "The browser keeps this page from the clipboard. The text is selected for you to copy.";
    }
  };
  return [
    element("label", { htmlFor: field.id }, name),
    field,
    element("button", { type: "button", ariaLabel: `Copy ${name}`, onclick: copy }, "Copy"),
  ];
}
