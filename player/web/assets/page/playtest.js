import { getElement, renderState } from "./dom.js";

/** Shows what the scripts of a playtest print, and keeps its moves in case the engine is stopped. */
export class PlaytestLog {
  /** @type {string[]} */
  moves = [];

  /** @param {PlaytestUpdate} update */
  applyUpdate({ printedText, keptMoveCount, addedMoves }) {
    this.moves.length = keptMoveCount;
    for (const move of addedMoves) {
      this.moves.push(move);
    }
    const output = getElement("print-output");
    getElement("print-log").hidden = printedText === "";
    if (renderState(output, printedText, () => [printedText])) {
      output.scrollTop = output.scrollHeight;
    }
  }
}
