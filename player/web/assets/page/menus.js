// The title screen, the level menu and the failure screen.
import { createIcon, createIconButton } from "./buttons.js";
import { createElement, getElement, renderState } from "./dom.js";

/** @param {TitleScreen | null} title */
export function renderTitleScreen(title) {
  renderState(getElement("title-screen"), title, ({ name, author, text, items }) => [
    createElement("h1", { dir: "auto" }, name),
    author && createElement("p", { class: "author" }, `by ${author}`),
    text && createElement("p", { class: "prose", dir: "auto" }, text.trim()),
    createElement(
      "div",
      { class: "button-column" },
      ...items.map((item, index) => createElement("button", { type: "button", class: index === 0 && "primary", "data-command": item.name }, item.label)),
    ),
  ]);
}

/**
 * @param {Menu | null} menu
 * @param {Command[]} commands
 */
export function renderLevelMenu(menu, commands) {
  const element = getElement("level-menu");
  const hasTitleScreen = commands.some(({ name }) => name === "title_screen");
  const hadFocus = element.contains(document.activeElement);
  const scrollTop = element.querySelector("ol")?.scrollTop ?? 0;
  const state = menu && { ...menu, selectedIndex: 0, hasTitleScreen };
  const isRebuilt = renderState(element, state, ({ title, author, levels, wonCount, hasCustomItem, warning }) => [
    createElement(
      "header",
      {},
      hasTitleScreen && createIconButton("title_screen", "Return to the title screen", "left"),
      createElement("h1", { dir: "auto" }, title),
    ),
    author && createElement("p", { class: "author" }, `by ${author}`),
    createElement(
      "label",
      { class: "progress" },
      createElement("progress", { value: wonCount, max: levels.length }),
      `${wonCount} of ${levels.length} won`,
    ),
    createElement("ol", {}, ...levels.map(createLevelItem), hasCustomItem && createCustomItem(levels.length)),
    warning && createElement("p", { class: "warning", role: "status" }, warning),
  ]);
  for (const button of element.querySelectorAll("button[data-level]")) {
    button.ariaCurrent = String(button.getAttribute("data-level") === String(menu?.selectedIndex));
  }
  if (isRebuilt && hadFocus) {
    element.querySelector("ol")?.scrollTo(0, scrollTop);
    /** @type {HTMLElement | null} */ (element.querySelector('[aria-current="true"]'))?.focus();
  }
}

/**
 * @param {MenuLevel} level
 * @param {number} index
 */
function createLevelItem({ name, best, isWon, hasSave }, index) {
  const details = [hasSave && "In progress", best && `Best: ${best}`, isWon && !best && "Won"].filter(Boolean);
  return createElement(
    "li",
    {},
    createElement(
      "button",
      { type: "button", class: isWon && "won", "data-level": index },
      createElement("span", { class: "badge" }, isWon ? createIcon("won") : String(index + 1)),
      createElement("span", { class: "name", dir: "auto" }, name),
      createElement("small", {}, details.join(" · ")),
    ),
  );
}

/** @param {number} index */
function createCustomItem(index) {
  const badge = createElement("span", { class: "badge" }, createIcon("new_game"));
  return createElement("li", {}, createElement("button", { type: "button", "data-level": index }, badge, "Custom game…"));
}

/** @param {string} reason why nothing can be played, or "" */
export function renderFailure(reason) {
  renderState(getElement("failure"), reason || null, () => [
    createElement("h2", {}, "This game cannot continue"),
    createElement("pre", {}, reason),
    createElement("button", { type: "button", class: "primary", "data-command": "open_start" }, "Back to the start"),
  ]);
}
