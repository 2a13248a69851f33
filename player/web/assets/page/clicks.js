/**
 * Handles the buttons of the page, by their data attributes.
 * @param {import("./app.js").App} app
 */
export function listenToButtons(app) {
  const findButton = (/** @type {Event} */ { target }) => (target instanceof Element ? target.closest("button") : null);
  addEventListener("click", (event) => {
    const { command, action, choice, level } = findButton(event)?.dataset ?? {};
    if (command) {
      app.runCommand(command);
    } else if (action) {
      app.chooseAction(action);
    } else if (choice) {
      app.sendRequest({ kind: "answer", index: Number(choice) - 1 });
    } else if (level) {
      app.sendRequest({ kind: "play_level", index: Number(level) });
    } else if (event.target instanceof Element && event.target.closest("#card, #dialogue")) {
      app.runCommand("continue");
    }
  });
  // A clicked button must not keep the focus, or Space and Enter would go to it instead of the game.
  addEventListener("mousedown", (event) => {
    if (app.game && findButton(event)?.closest("dialog") === null) {
      event.preventDefault();
      window.focus();
    }
  });
  addEventListener("focusin", (event) => {
    const level = findButton(event)?.dataset.level;
    if (level) {
      app.sendRequest({ kind: "select_level", index: Number(level) });
    }
  });
  addEventListener("pointermove", (event) => {
    const button = findButton(event);
    if (event.pointerType === "mouse" && button?.dataset.level) {
      button.focus({ preventScroll: true });
    }
  });
}
