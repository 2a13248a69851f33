import { findActiveMenu, moveFocus } from "./focus.js";
import { directionKeys } from "./geometry.js";

/** The engine's name of each key whose name is not its KeyboardEvent.key in lower case. */
const keyNames = new Map([
  ["ArrowUp", "up"], ["ArrowDown", "down"], ["ArrowLeft", "left"], ["ArrowRight", "right"],
  ["Escape", "esc"], [" ", "space"], ["PageUp", "pgup"], ["PageDown", "pgdn"],
]);
/** Any other key with a name, or with Ctrl, is the browser's, unless an action of the ruleset has it. */
const gameKeys = [...directionKeys, "esc", "space", "enter", "backspace", "home", "end", "f1", "ctrl+z", "ctrl+s"];
/** The interval at which a held key repeats, in milliseconds. It is as long as a glide, so that walking is smooth. */
export const keyRepeatInterval = 95;

/**
 * Forwards key presses to app.
 * @param {import("./app.js").App} app
 */
export function listenToKeyboard(app) {
  let lastSendTime = 0;
  addEventListener("keydown", (event) => {
    const key = getKeyName(event);
    // The question that is shown may already have been answered. The engine knows what the key means.
    const isStale = app.isBusy && Boolean(app.game?.question) && !document.querySelector("dialog[open]");
    const menu = isStale ? null : findActiveMenu();
    const isInDialog = menu instanceof HTMLDialogElement;
    const isTyping = event.target instanceof HTMLElement && event.target.matches("input, select, textarea");
    const activatesButton = !isStale && event.target instanceof HTMLButtonElement && (key === "enter" || key === "space");
    if (activatesButton && event.repeat) {
      event.preventDefault();
    }
    if (isTyping || activatesButton || !isGameKey(key, app.game)) {
      return;
    }
    if (menu && directionKeys.includes(key)) {
      event.preventDefault();
      // The key that walked into a question may still be held.
      if (!event.repeat || !app.game?.question) {
        moveFocus(menu, key);
      }
      return;
    }
    if (isInDialog) {
      return;
    }
    event.preventDefault();
    // A held key must not queue moves that the engine plays after its release.
    if (event.repeat && (app.isBusy || event.timeStamp - lastSendTime < keyRepeatInterval)) {
      return;
    }
    lastSendTime = event.timeStamp;
    app.boardView.setCursorShown(true);
    app.sendRequest({ kind: "key", name: key });
  });
}

/**
 * Returns the name that package keys has for the key of event, or "" for a combination that has none.
 * @param {KeyboardEvent} event
 */
function getKeyName(event) {
  const hasAltGraph = event.getModifierState("AltGraph");
  if (event.altKey && !hasAltGraph) {
    return "";
  }
  const isCharacter = [...event.key].length === 1 && event.key !== " ";
  const name = keyNames.get(event.key) ?? (isCharacter ? event.key : event.key.toLowerCase());
  if ((event.ctrlKey || event.metaKey) && !hasAltGraph) {
    return event.shiftKey ? "" : `ctrl+${name.toLowerCase()}`;
  }
  return event.shiftKey && !isCharacter ? `shift+${name}` : name;
}

/**
 * @param {string} key
 * @param {Game | null} game
 */
function isGameKey(key, game) {
  const isActionKey = key !== "" && game?.actions.some((action) => action.key === key);
  return [...key].length === 1 || gameKeys.includes(key.replace(/^shift\+/, "")) || isActionKey;
}
