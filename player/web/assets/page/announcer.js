import { createElement, getElement } from "./dom.js";

const maxAnnouncements = 12;

/**
 * Tells a screen reader what has changed between the game of previous and that of update.
 * @param {Update | null} previous
 * @param {Update} update
 */
export function announceChanges(previous, { game, events }) {
  if (!game) {
    return;
  }
  const earlierTexts = previous?.game ? listStateTexts(previous.game) : [];
  const changedTexts = listStateTexts(game).filter((text, index) => text && text !== earlierTexts[index]);
  const announcer = getElement("announcer");
  announcer.append(...[...events.messages, ...changedTexts].map((text) => createElement("p", {}, text)));
  while (announcer.childElementCount > maxAnnouncements) {
    announcer.firstChild?.remove();
  }
}

/**
 * Returns the texts that are announced when they change. It omits those that a timer keeps changing.
 * @param {Game} game
 */
function listStateTexts({ title, card, question, notice, result, statusLine, cursorText, isTicking, playback }) {
  const isRunning = isTicking || playback?.isRunning;
  return [
    title,
    card ? `${card.title}\n${card.text}` : "",
    question?.line.text ?? "",
    notice.text,
    result ? [result.headline, ...result.stats, result.recordComparison].join(" ") : "",
    isRunning ? "" : statusLine,
    isRunning ? "" : cursorText,
  ];
}
