// The content of the dialogs that the page opens by itself.
import { createCommandButton, selectCommands } from "./buttons.js";
import { createElement } from "./dom.js";
import { formatURL } from "./link.js";

/** The label of each command in the options, in their order. */
const optionLabels = new Map([
  ["show_help", "How to play"],
  ["show_log", "Messages"],
  ["restart", "Restart"],
  ["new_game", "New game"],
  ["custom_game", "Custom game"],
  ["watch_game", "Watch this game"],
  ["seek_to_start", "Go to the start"],
  ["seek_to_end", "Go to the end"],
  ["type_moves", "Type moves"],
  ["share", "Share"],
  ["zoom_in", "Zoom in"],
  ["zoom_out", "Zoom out"],
  ["zoom_reset", "Reset the zoom"],
  ["level_menu", "Levels"],
  ["title_screen", "Title screen"],
  ["quit", "Close the replay"],
]);

/** @param {Command[]} commands those that are available */
export function createOptions(commands) {
  const buttons = selectCommands(commands, [...optionLabels.keys()]).map((command) =>
    createCommandButton({ ...command, label: optionLabels.get(command.name) ?? "" }),
  );
  buttons.push(createCommandButton({ name: "show_licences", label: "Licences", help: "Show the licences of the engine", keys: [] }));
  const touchHelp = "Swipe to move, and tap a cell to use it or walk there. A long press is a right click. Pan and zoom with two fingers.";
  return [createElement("div", { class: "options" }, ...buttons), createElement("p", { class: "touch-only" }, touchHelp)];
}

/** @param {Share} share */
export async function createShareLinks({ link, replay }) {
  const rows = [
    createLinkRow("level", "This level", await formatURL({ ...link, seed: "" })),
    createLinkRow("seed", `This level with seed ${link.seed}`, await formatURL(link)),
  ];
  if (replay) {
    const downloadButton = createElement("button", { type: "button", id: "download-replay" }, "Download the replay");
    downloadButton.addEventListener("click", () => downloadFile(replay));
    const url = await formatURL({ level: link.level, seed: "", params: [], replay: replay.text });
    return [...rows, createLinkRow("replay", "A replay of your moves", url), downloadButton];
  }
  return rows;
}

/**
 * @param {string} name of the input
 * @param {string} label
 * @param {string} url
 */
function createLinkRow(name, label, url) {
  const input = createElement("input", { name, type: "text", readonly: true, value: url });
  const button = createElement("button", { type: "button", "aria-live": "polite" }, "Copy");
  button.addEventListener("click", async () => {
    input.select(); // the player can still copy it in a frame that may not use the clipboard
    try {
      await navigator.clipboard.writeText(url);
      button.textContent = "Copied";
    } catch {
      button.textContent = "Selected";
    }
  });
  return createElement("div", { class: "link-row" }, createElement("label", {}, label, input), button);
}

/** @param {TextFile} file */
export function downloadFile({ name, text }) {
  const url = URL.createObjectURL(new Blob([text], { type: "application/yaml" }));
  createElement("a", { href: url, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(url), 60_000);
}
