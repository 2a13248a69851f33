// The header above the board, and the buttons around it.
import { createCommandButton, createIcon, createIconButton, createKeyLabel, selectCommands } from "./buttons.js";
import { createElement, formatLabel, getElement, renderState, setChildren } from "./dom.js";
import { directionKeys } from "./geometry.js";

const exitCommandNames = ["level_menu", "title_screen", "quit"];

/**
 * @param {Game} game
 * @param {Command[]} commands
 */
export function renderHeader({ title, statusLine, counters }, commands) {
  renderState(getElement("level-title"), title, () => {
    const [, packName, mapName] = /** @type {string[]} */ (title.match(/^(.*? · )?(.*)$/s));
    return [packName && createElement("span", { class: "pack-name" }, packName), mapName];
  });
  // Rulesets separate the items of a status line with two or more spaces.
  renderState(getElement("status-line"), statusLine, () => statusLine.split(/\s{2,}|\n/).map((item) => createElement("span", { dir: "auto" }, item)));
  renderState(getElement("counters"), counters, () =>
    counters.map(({ label, value }) => createElement("div", {}, createElement("dt", {}, label), createElement("dd", {}, value))),
  );
  const [exit] = selectCommands(commands, exitCommandNames);
  const start = getElement("header-start");
  start.inert = !exit; // a question has no exit, but the header keeps its layout
  if (exit) {
    renderState(start, exit, () => [createIconButton(exit.name, exit.help)]);
  }
}

/**
 * @param {boolean} isMuted
 * @param {boolean} isInGame
 */
export function renderSystemButtons(isMuted, isInGame) {
  renderState(getElement("system-buttons"), { isMuted, isInGame }, () => [
    createIconButton("toggle_sound", isMuted ? "Turn sound on" : "Turn sound off", isMuted ? "muted" : "sound"),
    document.fullscreenEnabled && createIconButton("toggle_full_screen", "Full screen"),
    isInGame && createIconButton("show_options", "More options"),
  ]);
}

export function renderDirectionPad() {
  const createKeyButton = (/** @type {string} */ key) =>
    createElement("button", { type: "button", "data-key": key, "aria-label": formatLabel(key) }, createIcon(key));
  setChildren(getElement("direction-pad"), directionKeys.map(createKeyButton));
}

/**
 * @param {Game} game
 * @param {Command[]} commands
 * @param {string} selectedActionName the action on a cell that the player has chosen for a tap, or ""
 */
export function renderToolbar(game, commands, selectedActionName) {
  const toolbar = getElement("toolbar");
  const acceptsSteps = game.hasWalking && game.playback === null;
  getElement("direction-pad").hidden = !acceptsSteps;
  toolbar.inert = game.question !== null || game.card !== null;
  if (game.question && toolbar.hasChildNodes()) {
    return; // a question has few commands, but the toolbar keeps its layout
  }
  const cellActions = game.actions.filter(({ onCell }) => onCell);
  const defaultAction = cellActions.find(({ mouse }) => mouse === "left") ?? (game.hasWalking ? undefined : cellActions[0]);
  const isOnlyTapAction = (/** @type {Action} */ action) => action === defaultAction && cellActions.length === 1;
  const state = {
    acceptsSteps,
    timerCommands: selectCommands(commands, ["toggle_ticks", "toggle_playback"]),
    actions: game.playback ? [] : game.actions.filter((action) => !isOnlyTapAction(action)),
    otherCommands: selectToolbarCommands(commands),
    tapActionName: selectedActionName || defaultAction?.name,
    isOver: game.result !== null,
  };
  renderState(toolbar, state, ({ timerCommands, actions, otherCommands, tapActionName, isOver }) => [
    acceptsSteps && createKeyGuide(),
    ...timerCommands.map((command) => createCommandButton(command, "primary")),
    ...actions.map((action) => createActionButton(action, action.name === tapActionName, isOver)),
    ...otherCommands.map((command) => createCommandButton(command)),
  ]);
}

/** @param {Command[]} commands */
function selectToolbarCommands(commands) {
  const isThinking = commands.some(({ name }) => name === "stop");
  const playbackCommands = selectCommands(commands, ["step_back", "step_forward", "slow_down", "speed_up", "take_over"]);
  const playCommands = selectCommands(commands, ["undo", "restart", "new_game", isThinking ? "stop" : "hint", "show_help"]);
  return [...playbackCommands, ...playCommands.filter(({ label }) => label !== "")];
}

function createKeyGuide() {
  return createElement("p", { class: "key-guide" }, ...directionKeys.map(createKeyLabel), createElement("span", {}, "Move"));
}

/**
 * The button of an action on a cell selects what a tap on the board does. Any other plays its action.
 * @param {Action} action
 * @param {boolean} isSelected
 * @param {boolean} isDisabled
 */
function createActionButton({ name, help, key, onCell }, isSelected, isDisabled) {
  return createElement(
    "button",
    { type: "button", class: "action", "data-action": name, title: help, "aria-pressed": onCell && String(isSelected), disabled: isDisabled },
    createElement("span", {}, formatLabel(name)),
    createKeyLabel(key),
  );
}
