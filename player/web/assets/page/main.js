// Starts the page.
import { App } from "./app.js";
import { listenToButtons } from "./clicks.js";
import { renderDirectionPad } from "./controls.js";
import { listenToDirectionPad } from "./direction_pad.js";
import { getElement } from "./dom.js";
import { listenToGamepads } from "./gamepad.js";
import { listenToKeyboard } from "./keyboard.js";
import { PointerInput } from "./pointer.js";

function startPage() {
  getElement("loading-title").textContent = document.title;
  const app = new App(JSON.parse(getElement("tilery-settings").textContent), loadTileryPayload());
  void app.openFragment();

  renderDirectionPad();
  listenToButtons(app);
  listenToDirectionPad(app);
  listenToGamepads(app);
  listenToKeyboard(app);
  new PointerInput(app);
  getElement("stop").addEventListener("click", () => app.stopEngine());
  document.addEventListener("visibilitychange", () => app.syncSuspension());
  addEventListener("hashchange", () => app.openFragment());
  // The script that `tilery play --web` adds dispatches this event when a file has been saved.
  addEventListener("tilery-reload", (event) => {
    const { pack, error = "" } = /** @type {CustomEvent<{ pack?: Bytes, error?: string }>} */ (event).detail;
    return pack ? app.reloadPack(pack) : app.showAlert(error);
  });
}

startPage();
