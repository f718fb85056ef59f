// Small helpers for the document. Text goes in as text, never as markup.

/**
 * Returns the page's element with that id, which must be of that type.
 * @template {HTMLElement} T
 * @param {string} id
 * @param {new () => T} type
 * @returns {T}
 */
export function control(id, type) {
  const found = document.getElementById(id);
  if (!(found instanceof type)) throw new Error(`The page has no ${type.name} #${id}`);
  return found;
}

/**
 * @param {string} id
 * @returns {HTMLElement}
 */
export function byId(id) {
  return control(id, HTMLElement);
}

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Partial<HTMLElementTagNameMap[Tag]>} properties
 * @param {(Node | string)[]} children
 * @returns {HTMLElementTagNameMap[Tag]}
 */
export function element(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

/**
 * @param {string} className
 * @param {string} text
 * @param {() => void} onclick
 * @returns {HTMLButtonElement}
 */
export function button(className, text, onclick) {
  return element("button", { type: "button", className, onclick }, text);
}

/**
 * Writes only a new text, since a screen reader speaks whatever is written.
 * @param {string} id
 * @param {string} text
 */
export function setText(id, text) {
  if (byId(id).textContent !== text) byId(id).textContent = text;
}

/**
 * Joins the class names that are not false.
 * @param {(string | false | undefined)[]} names
 * @returns {string}
 */
export function classes(...names) {
  return names.filter(Boolean).join(" ");
}

/**
 * Replaces the children of a list of buttons. If one had the keyboard's focus,
 * the current button takes it, or else the one in the same place.
 * @param {HTMLElement} list
 * @param {Node[]} children
 */
export function refill(list, children) {
  const buttons = () => [...list.querySelectorAll("button")];
  const focused = buttons().findIndex((button) => button.matches(":focus-visible"));
  list.replaceChildren(...children);
  if (focused < 0) return;
  (buttons().find((button) => button.ariaCurrent === "true") ?? buttons()[focused])?.focus({ preventScroll: true });
}
