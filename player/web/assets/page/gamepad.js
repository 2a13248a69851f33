import { keyRepeatDelay } from "./direction_pad.js";
import { findActiveMenu, moveFocus } from "./focus.js";
import { directionKeys, getDirectionKey } from "./geometry.js";
import { keyRepeatInterval } from "./keyboard.js";

/** The inputs of the standard layout, by button index. */
const gamepadInputs = ["a", "b", "x", "y", "zoom_out", "zoom_in", "restart", "hint", "back", "start", "", "", "up", "down", "left", "right"];
const stickDeadZone = 0.55;

/**
 * Polls the gamepads while one is connected, and forwards their input to app.
 * @param {import("./app.js").App} app
 */
export function listenToGamepads(app) {
  /** The time at which each held input repeats. @type {Map<string, number>} */
  let repeatTimes = new Map();
  let isPolling = false;
  const pollGamepads = () => {
    const gamepads = navigator.getGamepads().filter((gamepad) => gamepad !== null);
    const now = performance.now();
    const previousTimes = repeatTimes;
    repeatTimes = new Map();
    for (const input of new Set(gamepads.flatMap(listHeldInputs))) {
      let repeatTime = previousTimes.get(input);
      const isRepeat = repeatTime !== undefined && now >= repeatTime && !app.isBusy && !app.game?.question;
      if (repeatTime === undefined || isRepeat) {
        handleGamepadInput(app, input);
        const delay = isRepeat ? keyRepeatInterval : keyRepeatDelay;
        repeatTime = directionKeys.includes(input) ? now + delay : Infinity;
      }
      repeatTimes.set(input, repeatTime);
    }
    isPolling = gamepads.length > 0;
    if (isPolling) {
      requestAnimationFrame(pollGamepads);
    }
  };
  addEventListener("gamepadconnected", () => {
    document.body.classList.add("has-gamepad");
    if (!isPolling) {
      pollGamepads();
    }
  });
}

/** @param {Gamepad} gamepad */
function listHeldInputs({ buttons, axes: [x = 0, y = 0] }) {
  const inputs = gamepadInputs.filter((input, index) => input && buttons[index]?.pressed);
  return Math.hypot(x, y) > stickDeadZone ? [...inputs, getDirectionKey(x, y)] : inputs;
}

/**
 * @param {import("./app.js").App} app
 * @param {string} input
 */
function handleGamepadInput(app, input) {
  const menu = findActiveMenu();
  if (!menu) {
    app.boardView.setCursorShown(true);
    handleGameInput(app, input);
  } else if (directionKeys.includes(input)) {
    moveFocus(menu, input);
  } else if (input === "a" && document.activeElement instanceof HTMLElement) {
    document.activeElement.click();
  } else if (["b", "back", "start"].includes(input)) {
    app.goBack();
  }
}

/**
 * @param {import("./app.js").App} app
 * @param {string} input
 */
function handleGameInput(app, input) {
  const actions = app.game?.actions ?? [];
  const mainAction = actions.find(({ onCell }) => onCell) ?? actions[0];
  const [secondAction, thirdAction] = actions.filter((action) => action !== mainAction);
  const playAction = (/** @type {Action | undefined} */ action) => app.sendRequest({ kind: "action", name: action?.name ?? "" });
  if (directionKeys.includes(input)) {
    app.sendRequest({ kind: "key", name: input });
    return;
  }
  switch (input) {
    case "a": {
      const command = app.commands.find(({ keys }) => keys.includes("enter"));
      return command ? app.runCommand(command.name) : playAction(mainAction);
    }
    case "x":
      return app.game?.playback ? app.runCommand("toggle_playback") : playAction(secondAction);
    case "y":
      return app.commands.some(({ name }) => name === "toggle_ticks") ? app.runCommand("toggle_ticks") : playAction(thirdAction);
    case "b":
      return app.runCommand("undo");
    case "back":
      return app.goBack();
    case "start":
      return app.runCommand("show_options");
    default:
      return app.runCommand(input);
  }
}
