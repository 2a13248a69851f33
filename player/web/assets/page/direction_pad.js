import { getElement } from "./dom.js";
import { keyRepeatInterval } from "./keyboard.js";

/** How long a direction is held, in milliseconds, before it repeats. */
export const keyRepeatDelay = 280;

/**
 * Makes the on-screen arrows act as keys, which repeat while they are held.
 * @param {import("./app.js").App} app
 */
export function listenToDirectionPad(app) {
  const pad = getElement("direction-pad");
  let repeatTimer = 0;
  const findKey = (/** @type {Event} */ { target }) => (target instanceof Element && target.closest("button")?.dataset.key) || "";
  const scheduleRepeat = (/** @type {string} */ name, /** @type {number} */ delay) => {
    clearTimeout(repeatTimer);
    repeatTimer = window.setTimeout(() => {
      if (!app.isBusy) {
        app.sendRequest({ kind: "key", name });
      }
      scheduleRepeat(name, keyRepeatInterval);
    }, delay);
  };
  pad.addEventListener("pointerdown", (event) => {
    const name = findKey(event);
    if (name) {
      app.sendRequest({ kind: "key", name });
      scheduleRepeat(name, keyRepeatDelay);
    }
  });
  for (const type of ["pointerup", "pointercancel", "blur"]) {
    addEventListener(type, () => clearTimeout(repeatTimer));
  }
  pad.addEventListener("click", (event) => {
    const isFromKeyboard = event.detail === 0; // or from a screen reader
    if (isFromKeyboard && findKey(event)) {
      app.sendRequest({ kind: "key", name: findKey(event) });
    }
  });
  pad.addEventListener("contextmenu", (event) => event.preventDefault());
}
