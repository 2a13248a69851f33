// Moves the focus through menus, for the arrow keys and a gamepad.

/** Returns the element whose buttons the player is choosing from, or null if input belongs to the board. */
export function findActiveMenu() {
  const selectors = ["#panel[open]", "#dialog[open]", ":is(#failure, #title-screen, #level-menu):not([hidden])", "#dialogue .choices"];
  return selectors.map((selector) => document.querySelector(selector)).find(Boolean) ?? null;
}

/**
 * Focuses the next or the previous control of menu, or scrolls a dialog that has only text.
 * @param {Element} menu
 * @param {string} directionKey
 */
export function moveFocus(menu, directionKey) {
  const step = directionKey === "up" || directionKey === "left" ? -1 : 1;
  const controls = listControls(menu);
  if (controls.length === 0) {
    menu.querySelector(".dialog-body")?.scrollBy(0, 60 * step);
    return;
  }
  const index = controls.findIndex((control) => control === document.activeElement);
  controls.at((index + step) % controls.length)?.focus();
}

/**
 * Focuses the active menu, or else fallback, unless a control that can be used has the focus.
 * @param {HTMLElement} fallback
 */
export function restoreFocus(fallback) {
  const focused = document.activeElement;
  const menu = findActiveMenu();
  if (focused && focused !== document.body && focused.checkVisibility() && !focused.closest("[inert]") && !(menu && focused === fallback)) {
    return;
  }
  const controls = menu ? listControls(menu) : [];
  const target = controls.find((control) => control.ariaCurrent === "true") ?? controls[0] ?? fallback;
  target.focus();
}

/** @param {Element} menu */
function listControls(menu) {
  return /** @type {HTMLElement[]} */ ([...menu.querySelectorAll("button:not(.icon), input, select, textarea")]);
}
