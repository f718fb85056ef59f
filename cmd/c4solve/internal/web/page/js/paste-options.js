// The Paste dialog's controls: as the fields of a request, and as the words for those fields in a reply.

import { sizeName } from "./board.js";
import { button, control } from "./dom.js";

/** @import {PositionRequest, Setting} from "../c4solve.js" */
/** @import {Size} from "./board.js" */

const size = control("paste-size", HTMLSelectElement);
const from = control("paste-from", HTMLSelectElement);
const first = control("paste-first", HTMLInputElement);
const firstRow = control("paste-rows", HTMLSelectElement);
const zeroBased = control("paste-zero", HTMLInputElement);

/**
 * Left from the last paste, the options would misread the next one unseen.
 * @param {Size} shown
 */
export function resetOptions(shown) {
  size.value = sizeName(shown);
  from.value = "";
  first.value = "";
  firstRow.value = "";
  zeroBased.checked = false;
}

/** @returns {Omit<PositionRequest, "position">} */
export function readOptions() {
  return {
    size: size.value,
    from: /** @type {PositionRequest["from"]} */ (from.value || undefined),
    first: first.value.trim(),
    top_first: firstRow.value === "top_first",
    bottom_first: firstRow.value === "bottom_first",
    zero_based: zeroBased.checked,
  };
}

/**
 * @param {string} message
 * @param {Setting[]} settings the fields that it names
 * @returns {string}
 */
export function inDialogWords(message, settings = []) {
  return settings.reduce((worded, setting) => worded.replace(setting.text, () => `“${nameOf(setting)}”`), message);
}

/**
 * Returns a button for each setting that would change a control.
 * @param {Setting[]} settings
 * @param {() => void} retry
 * @returns {HTMLElement[]}
 */
export function remedyButtons(settings, retry) {
  const current = readOptions();
  return settings
    .filter(({ field, value }) =>
      typeof current[field] === "boolean" ? !current[field] : value && value !== current[field],
    )
    .map((setting) =>
      button("", `Use “${nameOf(setting)}”`, () => {
        apply(setting);
        retry();
      }),
    );
}

/**
 * @param {Setting} setting
 * @returns {string} the control's label, with the value if there is one
 */
function nameOf({ field, value }) {
  const label = {
    size: "Size",
    from: "From",
    first: "First to play",
    top_first: "First row: top",
    bottom_first: "First row: bottom",
    zero_based: "Columns count from 0",
  }[field];
  return value ? `${label}: ${value}` : label;
}

/** @param {Setting} setting */
function apply({ field, value = "" }) {
  if (field === "zero_based") zeroBased.checked = true;
  else if (field === "top_first" || field === "bottom_first") firstRow.value = field;
  else ({ size, from, first })[field].value = value;
}
