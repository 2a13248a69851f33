// Chooses the width of a cell, in CSS pixels.
import { clampNumber } from "./geometry.js";

/**
 * How a board is used, which decides how small its cells may be.
 * @typedef {"background" | "preview" | "walking" | "pointing" | "drawing"} BoardUse
 */

export const maxCellWidth = 192;
const maxDefaultCellWidth = 96;
/** Bounds the work for one frame. */
const maxVisibleCells = 20_000;
/** A map with walking that has more cells than this is a world to explore, and not a puzzle to see whole. */
const maxPuzzleCells = 400;
const coarsePointer = matchMedia("(pointer: coarse)");

/**
 * @param {Board} board
 * @param {Point} viewSize in CSS pixels
 */
export function findMinCellWidth(board, viewSize) {
  const boundedWidth = Math.sqrt((viewSize.x * viewSize.y * board.cellSize.x) / board.cellSize.y / maxVisibleCells);
  const isSmallMap = board.size.x * board.size.y <= maxVisibleCells;
  return isSmallMap ? Math.min(findFittingWidth(board, viewSize), 16) : boundedWidth;
}

/**
 * Returns the width at which the whole board fits, unless its cells would then be too small for use.
 * @param {Board} board
 * @param {Point} viewSize in CSS pixels
 * @param {BoardUse} use
 */
export function findDefaultCellWidth(board, viewSize, use) {
  const fittingWidth = Math.min(findFittingWidth(board, viewSize), maxDefaultCellWidth);
  const explorationWidth = clampNumber(Math.min(viewSize.x, viewSize.y) / 11, 32, 64);
  const isWorld = board.size.x * board.size.y > maxPuzzleCells;
  switch (use) {
    case "background":
      return 1.4 * Math.max(viewSize.x / board.size.x, (viewSize.y / board.size.y) * (board.cellSize.x / board.cellSize.y), 32);
    case "walking":
      return fittingWidth < (isWorld ? 32 : 16) ? explorationWidth : fittingWidth;
    case "pointing":
      return fittingWidth < (coarsePointer.matches ? 22 : 16) ? 32 : fittingWidth;
    default:
      return fittingWidth < findMinCellWidth(board, viewSize) ? 16 : fittingWidth;
  }
}

/**
 * Rounds width down to a multiple of artWidth, at which every pixel of the art has the same size, unless that loses too much.
 * @param {number} width in device pixels
 * @param {number} artWidth
 */
export function snapCellWidth(width, artWidth) {
  const multiple = Math.floor(width / artWidth) * artWidth;
  const minFraction = devicePixelRatio >= 2 ? 0.9 : 0.75; // unequal pixels are hard to see on a dense screen
  return Math.max(multiple >= minFraction * width ? multiple : Math.floor(width), 1);
}

/**
 * @param {Board} board
 * @param {Point} viewSize
 */
function findFittingWidth({ size, cellSize }, viewSize) {
  return Math.min(viewSize.x / size.x, (viewSize.y / size.y) * (cellSize.x / cellSize.y));
}
