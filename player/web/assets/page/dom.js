// Builds elements. Text is only ever added as text nodes, so a level cannot inject markup.

/** @typedef {Node | string | false | null | undefined} Child A falsy child is left out. */

/** @type {WeakMap<Element, string>} */
const renderedStates = new WeakMap();

/** @param {string} id of an element of markup.html */
export function getElement(id) {
  return /** @type {HTMLElement} */ (document.getElementById(id));
}

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Record<string, string | number | boolean>} attributes false leaves an attribute out
 * @param {...Child} children
 */
export function createElement(tag, attributes, ...children) {
  const element = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) {
    if (value !== false) {
      element.setAttribute(name, value === true ? "" : String(value));
    }
  }
  setChildren(element, children);
  return element;
}

/**
 * @param {Element} element
 * @param {Child[]} children
 */
export function setChildren(element, children) {
  element.replaceChildren(...children.flatMap((child) => child || []));
}

/**
 * Replaces the children of element, unless state equals that of the previous call. It hides element
 * if state is falsy. A command's or an action's button that had the focus passes it to its replacement.
 * @template State
 * @param {HTMLElement} element
 * @param {State | null | false} state
 * @param {(state: State) => Child[]} buildChildren
 * @returns {boolean} whether element has new children
 */
export function renderState(element, state, buildChildren) {
  const serialized = JSON.stringify(state);
  if (renderedStates.get(element) === serialized) {
    return false;
  }
  renderedStates.set(element, serialized);
  const focused = element.querySelector("button:focus");
  element.hidden = !state;
  setChildren(element, state ? buildChildren(state) : []);
  if (focused instanceof HTMLElement) {
    const { command, action } = focused.dataset;
    const isReplacement = (/** @type {HTMLElement} */ { dataset }) => dataset.command === command && dataset.action === action;
    [...element.querySelectorAll("button")].find(isReplacement)?.focus();
  }
  return Boolean(state);
}

/** @param {string} name such as "next_level", which gives "Next level" */
export function formatLabel(name) {
  return name.charAt(0).toUpperCase() + name.slice(1).replaceAll("_", " ");
}
