// Loads a position or a game from text. The engine does the reading, but for links to this page.

import { parseAddress, queryOfLink } from "./address.js";
import { Board, parseSize, sizeName } from "./board.js";
import { byId, control } from "./dom.js";
import { convert, Refusal } from "./engine.js";
import { causeOf } from "./messages.js";
import { inDialogWords, readOptions, remedyButtons, resetOptions } from "./paste-options.js";
import { state } from "./store.js";
import { Turn } from "./tree.js";
import { commitUndoably } from "./undo.js";

/** @import {Conversion, PositionRequest} from "../c4solve.js" */
/** @import {State} from "./address.js" */

/** @typedef {{change: Partial<State>, remarks: string[]}} Reading */

const dialog = control("paste", HTMLDialogElement);
const text = control("paste-text", HTMLTextAreaElement);

let loading = new AbortController();

export function installPaste() {
  byId("open-paste").onclick = () => open("");
  byId("paste-load").onclick = load;
  dialog.onclose = () => dialog.open || loading.abort();
  text.onkeydown = (event) => {
    if (event.key === "Enter" && (event.ctrlKey || event.metaKey)) load();
  };
  document.addEventListener("paste", (event) => {
    const pasted = event.clipboardData?.getData("text");
    if (!pasted || document.querySelector("dialog[open]")) return;
    event.preventDefault();
    open(pasted);
    load();
  });
}

/** @param {string} pasted */
function open(pasted) {
  text.value = pasted;
  resetOptions(state.turn.board.size);
  showError("");
  dialog.showModal();
}

/** @returns {Promise<void>} */
async function load() {
  loading.abort();
  loading = new AbortController();
  const { signal } = loading;
  try {
    if (text.value.trim() === "") throw new Error("There is nothing to load.");
    const query = queryOfLink(text.value.trim());
    const { change, remarks } = query === undefined ? await read(signal) : { change: parseAddress(query), remarks: [] };
    dialog.close();
    commitUndoably(change, ["Pasted.", ...remarks].join(" "));
  } catch (error) {
    if (!signal.aborted) showError(error);
  }
}

/**
 * @param {AbortSignal} signal
 * @returns {Promise<Reading>}
 */
async function read(signal) {
  const options = readOptions();
  const reply = await convertOnItsOwnBoard({ ...options, position: text.value }, signal);
  const first = (reply.began ?? options.first)?.toLowerCase() === "red" ? "red" : "yellow";
  // The reply numbers its columns as the request does, and the page always counts from 1.
  const shift = options.zero_based ? 1 : 0;
  const moves = reply.position.replace(/^start$/, "").replace(/\d/g, (digit) => String(Number(digit) + shift));
  const empty = new Board(parseSize(reply.size), first);
  const turn = reply.from_board ? new Turn(empty.follow(moves).asSetup()) : new Turn(empty).follow(moves);
  const remarks = (reply.notices ?? []).map((notice) => `Note: ${inDialogWords(notice, reply.settings)}.`);
  return { change: { mode: "analyse", turn }, remarks };
}

/**
 * Text that names its board overrules the size on the page, but not one that the user chose for it.
 * @param {PositionRequest} request
 * @param {AbortSignal} signal
 * @returns {Promise<Conversion>}
 */
async function convertOnItsOwnBoard(request, signal) {
  try {
    return await convert(request, signal);
  } catch (error) {
    const named = error instanceof Refusal && error.settings.find(({ field, named }) => field === "size" && named);
    if (!named || request.size !== sizeName(state.turn.board.size)) throw error;
    return convert({ ...request, size: named.value }, signal);
  }
}

/** @param {unknown} error empty for none */
function showError(error) {
  const settings = error instanceof Refusal ? error.settings : [];
  byId("paste-error").textContent = inDialogWords(causeOf(error), settings);
  byId("paste-remedies").replaceChildren(...remedyButtons(settings, load));
  if (error) byId("paste-remedies").scrollIntoView({ block: "center" });
}
