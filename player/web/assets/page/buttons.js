import { createElement, formatLabel } from "./dom.js";

/** The outline of each icon in a 24 by 24 box, by the name of its command or state. @type {Record<string, string>} */
const iconPaths = {
  undo: "M9 5 4 10l5 5M4 10h10a5 5 0 0 1 0 10h-3",
  restart: "M20 4v5h-5M20 9a8.5 8.5 0 1 0 .3 5",
  play_again: "M20 4v5h-5M20 9a8.5 8.5 0 1 0 .3 5",
  new_game: "M12 5v14M5 12h14",
  hint: "M10 21h4M9 17c0-3-3-4-3-8a6 6 0 0 1 12 0c0 4-3 5-3 8z",
  run: "M7 4v16l13-8z",
  watch_game: "M7 4v16l13-8z",
  pause: "M8 5v14M16 5v14",
  stop: "M6 6h12v12H6z",
  step_back: "M18 5v14L8 12zM5 5v14",
  step_forward: "M6 5v14l10-7zM19 5v14",
  speed_up: "m5 6 6 6-6 6M13 6l6 6-6 6",
  slow_down: "m11 6-6 6 6 6M19 6l-6 6 6 6",
  next_level: "M4 12h16M14 6l6 6-6 6",
  continue: "m9 5 7 7-7 7",
  level_menu: "M4 4h6v6H4zM14 4h6v6h-6zM4 14h6v6H4zM14 14h6v6h-6z",
  title_screen: "m3 11 9-8 9 8M6 9v11h12V9",
  quit: "M6 6l12 12M18 6 6 18",
  share: "M12 15V3M8 7l4-4 4 4M5 12v8h14v-8",
  show_options: "M4 6h16M4 12h16M4 18h16",
  toggle_full_screen: "M4 9V4h5M15 4h5v5M20 15v5h-5M9 20H4v-5",
  sound: "M3 9v6h4l5 4V5L7 9zM16 9a4 4 0 0 1 0 6M19 6a8 8 0 0 1 0 12",
  muted: "M3 9v6h4l5 4V5L7 9zM16 9l6 6M22 9l-6 6",
  won: "m5 13 5 5 9-11",
  up: "m5 15 7-7 7 7",
  down: "m5 9 7 7 7-7",
  left: "m15 5-7 7 7 7",
  right: "m9 5 7 7-7 7",
};

/**
 * Returns null if there is no icon called name.
 * @param {string} name
 */
export function createIcon(name) {
  if (!Object.hasOwn(iconPaths, name)) {
    return null;
  }
  const namespace = "http://www.w3.org/2000/svg";
  const icon = document.createElementNS(namespace, "svg");
  icon.setAttribute("viewBox", "0 0 24 24");
  icon.setAttribute("aria-hidden", "true");
  icon.appendChild(document.createElementNS(namespace, "path")).setAttribute("d", iconPaths[name]);
  return icon;
}

/**
 * Returns a label for key, or null if key is empty.
 * @param {string | undefined} key
 */
export function createKeyLabel(key) {
  const arrows = new Map([["left", "←"], ["right", "→"], ["up", "↑"], ["down", "↓"]]);
  if (!key) {
    return null;
  }
  const text = /^[A-Z]$/.test(key) ? `⇧${key}` : (arrows.get(key) ?? formatLabel(key));
  return createElement("kbd", { "aria-hidden": "true" }, text);
}

/**
 * Returns a button that runs command.
 * @param {Command} command
 * @param {string} [className]
 */
export function createCommandButton({ name, label, help, keys }, className) {
  return createElement(
    "button",
    { type: "button", class: className ?? false, "data-command": name, title: help },
    createIcon(name) ?? createIcon(label),
    createElement("span", {}, formatLabel(label || name)),
    createKeyLabel(keys[0]),
  );
}

/**
 * Returns a button that shows only an icon, and runs the command called commandName.
 * @param {string} commandName
 * @param {string} label
 */
export function createIconButton(commandName, label, iconName = commandName) {
  const attributes = { type: "button", class: "icon", "data-command": commandName, "aria-label": label, title: label };
  return createElement("button", attributes, createIcon(iconName));
}

/**
 * Returns those of commands that have one of names, in the order of names.
 * @param {Command[]} commands
 * @param {string[]} names
 */
export function selectCommands(commands, names) {
  return names.flatMap((name) => commands.find((command) => command.name === name) ?? []);
}
