// Building elements. Strings always become text nodes, so no input can turn into markup.

/** @typedef {Node | string | false | null | undefined} Child */
/** @typedef {Record<string, string | number | boolean | null | undefined>} Attributes */

/**
 * @template {Element} E
 * @param {E} element
 * @param {Attributes} attributes
 * @param {Child[]} children
 */
function build(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (value !== null && value !== undefined) element.setAttribute(name, String(value));
  }
  fill(element, ...children);
  return element;
}

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Attributes} attributes
 * @param {Child[]} children
 */
export function html(tag, attributes = {}, ...children) {
  return build(document.createElement(tag), attributes, children);
}

/**
 * @template {keyof SVGElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Attributes} attributes
 * @param {Child[]} children
 */
export function svg(tag, attributes = {}, ...children) {
  return build(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

/**
 * Replaces an element's children. If one had the focus, it passes to the new current or first button.
 * @param {Element} element
 * @param {Child[]} children
 */
export function fill(element, ...children) {
  const hadFocus = element !== document.activeElement && element.contains(document.activeElement);
  element.replaceChildren(...children.flatMap((child) => child || []));
  if (hadFocus) {
    const next = element.querySelector("[aria-current=true]") ?? element.querySelector("button");
    if (next instanceof HTMLElement) next.focus({ preventScroll: true });
  }
}

/**
 * Leaves the same text alone, since a screen reader would read it out again.
 * @param {Element} element
 * @param {string} text
 */
export function updateText(element, text) {
  if (element.textContent !== text) element.textContent = text;
}

/**
 * @param {() => void} action
 * @param {Attributes} attributes
 * @param {Child[]} children
 */
export function button(action, attributes, ...children) {
  const element = html("button", { type: "button", ...attributes }, ...children);
  element.addEventListener("click", action);
  return element;
}

/**
 * An element of index.html.
 * @template {Element} [E=HTMLElement]
 * @param {string} id
 * @param {new () => E} [type]
 * @returns {E}
 */
export function find(id, type) {
  const element = document.getElementById(id);
  if (!(element instanceof (type ?? HTMLElement))) throw new TypeError(`#${id} is not in the page`);
  return /** @type {E} */ (/** @type {Element} */ (element));
}

/**
 * Sets up a button of index.html, disabled if there is no action. It keeps the focus even then.
 * @param {string} id
 * @param {(() => void) | false | null} action
 */
export function offer(id, action) {
  const element = find(id);
  element.setAttribute("aria-disabled", String(!action));
  element.onclick = action || null;
}
