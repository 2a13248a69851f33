// The text that is shown over the board: dialogue, notices, errors, the result and cards.
import { createCommandButton, createKeyLabel, selectCommands } from "./buttons.js";
import { createElement, getElement, renderState } from "./dom.js";

/** How many lines the dialogue box is filled to with earlier messages. */
const maxLogLines = 3;
const maxLogLineLength = 60;

/**
 * @param {Game | null} game
 * @param {Command[]} commands
 */
export function renderTextBoxes(game, commands) {
  const [continueCommand] = selectCommands(commands, ["continue"]);
  const notice = game && (game.storeError ? { text: game.storeError, isError: true } : game.notice);
  renderState(getElement("notice"), Boolean(notice?.text) && notice, ({ text, isError }) => [
    createElement("span", { class: isError && "warning" }, text),
  ]);
  renderState(getElement("error"), game?.error ?? null, ({ message, sourceLine }) => [
    createElement("h2", {}, "Script error"),
    createElement("p", {}, message),
    sourceLine && createElement("pre", {}, sourceLine),
  ]);
  renderState(getElement("card"), game?.card ? { ...game.card, continueCommand } : null, ({ title, text }) => [
    title && createElement("h1", { dir: "auto" }, title),
    text && createElement("p", { class: "prose", dir: "auto" }, text),
    continueCommand && createCommandButton(continueCommand, "primary"),
  ]);
  renderDialogue(game?.card ? null : game, continueCommand, commands);
  renderResult(game?.card ? null : game, commands);
}

/**
 * @param {Game | null} game
 * @param {Command | undefined} continueCommand
 * @param {Command[]} commands
 */
function renderDialogue(game, continueCommand, commands) {
  const element = getElement("dialogue");
  const lines = game?.dialogue ?? [];
  const question = game?.question;
  const isConversation = Boolean(question || continueCommand);
  const earlierCount = isConversation || game?.result ? 0 : Math.max(maxLogLines - lines.length, 0);
  const earlier = selectLogLines(game?.recentMessages ?? [], earlierCount);
  const hasText = game !== null && (lines.length > 0 || earlier.length > 0 || isConversation);
  element.classList.toggle("conversation", isConversation);
  const isRebuilt = renderState(element, hasText && { lines, earlier, question, continueCommand }, () => [
    ...earlier.map((text) => createElement("p", { class: "earlier", dir: "auto" }, text)),
    ...lines.map(createLine),
    question && createLine(question.line),
    question && createChoices(question, commands),
    continueCommand && createCommandButton(continueCommand, "continue"),
  ]);
  if (isRebuilt && question) {
    element.querySelector("button")?.focus();
  }
}

/**
 * Returns at most the last maxCount of messages. A long message has been read, and ends the log.
 * @param {string[]} messages
 * @param {number} maxCount
 */
function selectLogLines(messages, maxCount) {
  const lastLongIndex = messages.findLastIndex((text) => text.length > maxLogLineLength || text.includes("\n"));
  return messages.slice(Math.max(messages.length - maxCount, lastLongIndex + 1));
}

/** @param {Line} line */
function createLine({ speaker, text }) {
  return createElement("p", { dir: "auto" }, speaker && createElement("b", {}, `${speaker}: `), text);
}

/**
 * @param {Question} question
 * @param {Command[]} commands
 */
function createChoices({ line, choices }, commands) {
  const createChoice = (/** @type {string} */ text, /** @type {number} */ index) =>
    createElement("button", { type: "button", "data-choice": index + 1, dir: "auto" }, createKeyLabel(index < 9 ? String(index + 1) : ""), text);
  const cancelButtons = selectCommands(commands, ["undo"]).map((command) => createCommandButton(command, "quiet"));
  return createElement("div", { class: "choices", role: "group", "aria-label": line.text }, ...choices.map(createChoice), ...cancelButtons);
}

/**
 * @param {Game | null} game
 * @param {Command[]} commands
 */
function renderResult(game, commands) {
  const element = getElement("result");
  const result = game?.result;
  const [mainCommand] = selectCommands(commands, ["next_level", "show_ending", "play_again"]);
  const otherCommands = selectCommands(commands, ["watch_game", "share"]);
  element.classList.toggle("won", Boolean(result?.isWin));
  renderState(element, result ? { result, mainCommand, otherCommands } : null, ({ result: { headline, stats, recordComparison } }) => [
    createElement(
      "div",
      {},
      createElement("h2", {}, headline),
      stats.length > 0 && createElement("p", {}, stats.join(" · ")),
      recordComparison && createElement("p", { class: "record" }, recordComparison),
    ),
    createElement(
      "div",
      { class: "button-row" },
      ...otherCommands.map((command) => createCommandButton({ ...command, keys: [] })),
      mainCommand && createCommandButton(mainCommand, "primary"),
    ),
  ]);
}
