import { clampNumber, interpolatePoints, measureDistance } from "./geometry.js";
import { findDefaultCellWidth, findMinCellWidth, maxCellWidth, snapCellWidth } from "./zoom.js";

/** The time constant of scrolling, in milliseconds. */
const scrollSmoothing = 70;
/** How many cells around the cursor stay in view. */
const cursorMargin = 1.5;
/** The space around a board, in CSS pixels. */
const boardPadding = 8;
/** The least width, in CSS pixels, that one cell of a margin stands for. */
const minMarginUnit = 20;

/** Decides which part of the board the canvas shows. Its sizes are in device pixels, and its positions in cells. */
export class Camera {
  viewSize = { x: 1, y: 1 };
  cellSize = { x: 1, y: 1 };
  /** The height at the bottom of the view that is kept free for text, and the height that text covers at present. */
  reservedHeight = 0;
  coveredHeight = 0;
  /** The position of the view's top left corner. It is null until the first frame of a map. @type {Point | null} */
  #position = null;
  /** The cell width in CSS pixels that the player has chosen. @type {number | null} */
  #chosenWidth = null;
  #mapSize = { x: 1, y: 1 };

  /** The pixel of the view at which the top left corner of the map is. */
  get origin() {
    const { x, y } = this.#position ?? { x: 0, y: 0 };
    return { x: Math.round(-x * this.cellSize.x), y: Math.round(-y * this.cellSize.y) };
  }

  resetPosition() {
    this.#position = null;
  }

  resetZoom() {
    this.#chosenWidth = null;
  }

  /**
   * Updates cellSize. The point of the map at the pixel anchor stays there.
   * @param {Board} board
   * @param {import("./zoom.js").BoardUse} use
   */
  fitBoard(board, use, anchor = { x: this.viewSize.x / 2, y: this.viewSize.y / 2 }) {
    const freeSize = {
      x: Math.max(this.viewSize.x / devicePixelRatio - 2 * boardPadding, 1),
      y: Math.max((this.viewSize.y - this.reservedHeight) / devicePixelRatio - 2 * boardPadding, 1),
    };
    this.#chosenWidth &&= clampNumber(this.#chosenWidth, findMinCellWidth(board, freeSize), maxCellWidth);
    const width = this.#chosenWidth
      ? Math.max(Math.round(this.#chosenWidth * devicePixelRatio), 1)
      : snapCellWidth(findDefaultCellWidth(board, freeSize, use) * devicePixelRatio, board.cellSize.x);
    const previous = this.cellSize;
    this.cellSize = { x: width, y: Math.max(Math.round((width * board.cellSize.y) / board.cellSize.x), 1) };
    this.#mapSize = board.size;
    this.#position &&= {
      x: this.#position.x + anchor.x / previous.x - anchor.x / this.cellSize.x,
      y: this.#position.y + anchor.y / previous.y - anchor.y / this.cellSize.y,
    };
  }

  /**
   * Multiplies the size of a cell by factor, at the next call of fitBoard.
   * @param {number} factor
   */
  zoomBy(factor) {
    this.#chosenWidth = (this.#chosenWidth ?? this.cellSize.x / devicePixelRatio) * factor;
  }

  /** @param {Point} distance in pixels, by which the board moves */
  panBy(distance) {
    this.#position &&= this.#clampPosition({
      x: this.#position.x - distance.x / this.cellSize.x,
      y: this.#position.y - distance.y / this.cellSize.y,
    });
  }

  /**
   * Scrolls toward focus for elapsed milliseconds, and reports whether it has further to go.
   * @param {Point} focus the cell to keep in view, which is fractional during a glide
   * @param {"player" | "cursor" | "none"} follows the player is centred, and the cursor is only kept in view
   * @param {number} elapsed Infinity scrolls all the way
   */
  scrollToward(focus, follows, elapsed) {
    const span = this.#measureSpan();
    const centered = { x: focus.x + 0.5 - span.x / 2, y: focus.y + 0.5 - span.y / 2 };
    const start = this.#position ?? this.#clampPosition(centered);
    const keepInView = (/** @type {"x" | "y"} */ axis) =>
      clampNumber(start[axis], focus[axis] + 1 + cursorMargin - span[axis], focus[axis] - cursorMargin);
    const targets = { player: centered, cursor: { x: keepInView("x"), y: keepInView("y") }, none: start };
    const target = this.#clampPosition(targets[follows]);
    if (follows === "player") {
      const uncoveredSpan = (this.viewSize.y - this.coveredHeight) / this.cellSize.y;
      target.y = Math.max(target.y, Math.min(focus.y + 1.5 - uncoveredSpan, focus.y - 0.5));
    }
    const distance = measureDistance(start, target);
    const isJump = follows === "none" || distance > Math.max(span.x, span.y) / 2;
    const hasArrived = isJump || elapsed === Infinity || distance * this.cellSize.x < 0.5;
    this.#position = hasArrived ? target : interpolatePoints(start, target, 1 - Math.exp(-elapsed / scrollSmoothing));
    return !hasArrived;
  }

  /** Whether part of the map is out of view. */
  canPan() {
    const span = this.#measureSpan();
    return this.#mapSize.x > span.x || this.#mapSize.y > span.y;
  }

  /**
   * Returns the cells of the map that are in view, or within margin of it.
   * @param {number} margin in cells. It is enlarged when they are small, because a pan then passes more of them.
   * @returns {Rect}
   */
  findVisibleCells(margin) {
    const first = this.findCellAt({ x: 0, y: 0 });
    const last = this.findCellAt(this.viewSize);
    const clampCell = (/** @type {Point} */ cell, /** @type {number} */ offset) => ({
      x: clampNumber(cell.x + offset, 0, this.#mapSize.x),
      y: clampNumber(cell.y + offset, 0, this.#mapSize.y),
    });
    const cellCount = Math.ceil(margin * Math.max((minMarginUnit * devicePixelRatio) / this.cellSize.x, 1));
    return { min: clampCell(first, -cellCount), max: clampCell(last, cellCount + 1) };
  }

  /** @param {Point} pixel of the view */
  findCellAt(pixel) {
    const { origin, cellSize } = this;
    return { x: Math.floor((pixel.x - origin.x) / cellSize.x), y: Math.floor((pixel.y - origin.y) / cellSize.y) };
  }

  /** Returns the size in cells of the view, without its reserved part. */
  #measureSpan() {
    return { x: this.viewSize.x / this.cellSize.x, y: (this.viewSize.y - this.reservedHeight) / this.cellSize.y };
  }

  /**
   * Returns position, centred on each axis on which the map fits, and within the map on the other.
   * @param {Point} position
   */
  #clampPosition(position) {
    const span = this.#measureSpan();
    const clampAxis = (/** @type {"x" | "y"} */ axis) => {
      const overflow = this.#mapSize[axis] - span[axis];
      return overflow <= 0 ? overflow / 2 : clampNumber(position[axis], 0, overflow);
    };
    return { x: clampAxis("x"), y: clampAxis("y") };
  }
}
