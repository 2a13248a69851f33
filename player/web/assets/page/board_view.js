import { Camera } from "./camera.js";
import { getElement } from "./dom.js";
import { containsRect, measureSize } from "./geometry.js";
import { drawMarks } from "./marks.js";
import { TilePainter } from "./tile_painter.js";

/** How many cells beyond the view are requested from the engine, and how few may remain before the next request. */
const windowMargin = 6;
const minWindowMargin = 2;
/** The height for messages below the board, in CSS pixels, in a view that is at least minHeightForMessages high. */
const messageHeight = 56;
const minHeightForMessages = 440;
/** The longest step of an animation, in milliseconds. The first frame after a pause takes no more. */
const maxFrameDuration = 34;

/** The canvas. It draws a frame only when something has changed. Its methods take CSS pixels, relative to the canvas. */
export class BoardView {
  canvas = /** @type {HTMLCanvasElement} */ (getElement("board"));
  #context = /** @type {CanvasRenderingContext2D} */ (this.canvas.getContext("2d"));
  #camera = new Camera();
  #painter = new TilePainter();
  #reducedMotion = matchMedia("(prefers-reduced-motion: reduce)");
  #sendRequest;

  /** @type {Board | null} */
  #board = null;
  /** @type {Game | null} */
  #game = null;
  /** @type {import("./zoom.js").BoardUse} */
  #use = "preview";
  #showsCursor = false;
  #follows = true;
  /** The serial of the last request to detach the camera. An update that precedes it must not move the camera back. */
  #detachSerial = 0;
  #requestedWindow = "";

  #isDrawPending = false;
  #animationTimer = 0;
  #lastFrameTime = 0;

  /** @param {(request: EngineRequest) => number} sendRequest returns the request's serial */
  constructor(sendRequest) {
    this.#sendRequest = sendRequest;
    new ResizeObserver(() => this.#resizeCanvas()).observe(this.canvas);
    addEventListener("resize", () => this.#resizeCanvas()); // for a change of devicePixelRatio
    const textBoxes = getElement("text-boxes");
    new ResizeObserver(() => {
      this.#camera.coveredHeight = textBoxes.offsetHeight * devicePixelRatio;
      this.#requestDraw();
    }).observe(textBoxes);
    this.#reducedMotion.addEventListener("change", () => this.#requestDraw());
  }

  /** Discards what was requested from an engine that has been replaced. */
  resetRequests() {
    this.#board = null;
    this.#detachSerial = 0;
  }

  /** @param {Update} update */
  showUpdate({ board, game, title, requestSerial }) {
    const use = getBoardUse(game, title);
    if (use !== this.#use || game?.link.level !== this.#game?.link.level) {
      this.#camera.resetZoom();
    }
    if (use !== this.#use || board?.mapSerial !== this.#board?.mapSerial) {
      this.#camera.resetPosition();
      this.#requestedWindow = "";
    }
    this.#board = board;
    this.#game = game;
    this.#use = use;
    if (board) {
      this.#follows = board.cameraFollows && (requestSerial >= this.#detachSerial || !game);
      this.#painter.setBoard(board, !this.#reducedMotion.matches);
    }
    this.#requestDraw();
  }

  /**
   * Hides the cursor while a finger is the pointer.
   * @param {boolean} showsCursor
   */
  setCursorShown(showsCursor) {
    this.#showsCursor = showsCursor;
    this.#requestDraw();
  }

  /** @param {Point} position */
  findCellAt(position) {
    return this.#camera.findCellAt(convertToDevicePixels(position));
  }

  canPan() {
    return this.#camera.canPan();
  }

  /** @param {Point} distance by which the board moves */
  panBy(distance) {
    if (this.canPan()) {
      this.#detachCamera();
      this.#camera.panBy(convertToDevicePixels(distance));
      this.#requestDraw();
    }
  }

  /**
   * @param {number} factor
   * @param {Point} [anchor] the position that stays still. Without it, the camera keeps following.
   */
  zoomBy(factor, anchor) {
    if (!this.#board) {
      return;
    }
    if (anchor) {
      this.#detachCamera();
    }
    this.#camera.zoomBy(factor);
    this.#camera.fitBoard(this.#board, this.#use, anchor && convertToDevicePixels(anchor));
    this.#requestDraw();
  }

  resetZoom() {
    this.#camera.resetZoom();
    this.#camera.resetPosition();
    this.#requestDraw();
  }

  #detachCamera() {
    if (this.#follows) {
      this.#follows = false;
      this.#detachSerial = this.#sendRequest({ kind: "detach_camera" });
    }
  }

  #resizeCanvas() {
    const bounds = this.canvas.getBoundingClientRect();
    const width = Math.max(Math.round(bounds.width * devicePixelRatio), 1);
    const height = Math.max(Math.round(bounds.height * devicePixelRatio), 1);
    if (width === this.canvas.width && height === this.canvas.height) {
      return;
    }
    Object.assign(this.canvas, { width, height });
    this.#camera.viewSize = { x: width, y: height };
    if (this.#follows) {
      this.#camera.resetPosition();
    }
    this.#drawFrame(); // resizing has cleared the canvas
  }

  #requestDraw() {
    if (this.#isDrawPending) {
      return;
    }
    this.#isDrawPending = true;
    requestAnimationFrame(() => {
      this.#resizeCanvas();
      this.#isDrawPending = false;
      this.#drawFrame();
    });
  }

  #drawFrame() {
    const context = this.#context;
    const camera = this.#camera;
    const board = this.#board;
    clearTimeout(this.#animationTimer);
    context.clearRect(0, 0, this.canvas.width, this.canvas.height);
    if (!board) {
      return;
    }
    const now = performance.now();
    const isScrolling = this.#moveCamera(board, now);
    const { origin, cellSize } = camera;
    context.save();
    context.translate(origin.x, origin.y);
    context.beginPath();
    context.rect(0, 0, board.size.x * cellSize.x, board.size.y * cellSize.y);
    context.clip();
    const isAnimated = !this.#reducedMotion.matches && this.#use !== "background";
    const nextChangeTime = this.#painter.drawTiles(context, camera, board.cellSize, now, isAnimated);
    drawMarks(context, board, cellSize, this.#showsCursor || Boolean(this.#game?.playback));
    context.restore();

    this.#requestWindow(board);
    this.#publishLayout();
    if (isScrolling || nextChangeTime <= now) {
      this.#requestDraw();
    } else if (nextChangeTime < Infinity) {
      this.#animationTimer = window.setTimeout(() => this.#requestDraw(), nextChangeTime - now);
    }
  }

  /**
   * Reports whether the camera has further to go.
   * @param {Board} board
   * @param {number} now
   */
  #moveCamera(board, now) {
    const camera = this.#camera;
    const hasSpaceForMessages = this.#game !== null && this.canvas.height >= minHeightForMessages * devicePixelRatio;
    camera.reservedHeight = hasSpaceForMessages ? messageHeight * devicePixelRatio : 0;
    camera.fitBoard(board, this.#use);
    const elapsed = this.#reducedMotion.matches ? Infinity : Math.min(now - this.#lastFrameTime, maxFrameDuration);
    this.#lastFrameTime = now;
    const target = board.hasPlayer ? "player" : "cursor";
    return camera.scrollToward(this.#painter.locateArrival(board.focus, now), this.#follows ? target : "none", elapsed);
  }

  /**
   * Asks the engine for the cells around the view, if board lacks some of them or has far more.
   * @param {Board} board
   */
  #requestWindow(board) {
    const cells = this.#camera.findVisibleCells(windowMargin);
    const countCells = (/** @type {Rect} */ rect) => measureSize(rect).x * measureSize(rect).y;
    const isSuitable = containsRect(board.window, this.#camera.findVisibleCells(minWindowMargin)) && countCells(board.window) < 2 * countCells(cells);
    const serialized = JSON.stringify(cells);
    if (!isSuitable && serialized !== this.#requestedWindow) {
      this.#requestedWindow = serialized;
      this.#sendRequest({ kind: "set_window", window: cells });
    }
  }

  /** Describes the frame in the canvas's data attributes, for tests and other automation. */
  #publishLayout() {
    const { origin, cellSize } = this.#camera;
    Object.assign(this.canvas.dataset, {
      originX: origin.x / devicePixelRatio,
      originY: origin.y / devicePixelRatio,
      cellWidth: cellSize.x / devicePixelRatio,
      cellHeight: cellSize.y / devicePixelRatio,
      moveCount: this.#game?.moveCount ?? "",
    });
  }
}

/**
 * @param {Game | null} game
 * @param {TitleScreen | null} title
 * @returns {import("./zoom.js").BoardUse}
 */
function getBoardUse(game, title) {
  if (!game) {
    return title ? "background" : "preview";
  }
  if (game.hasWalking) {
    return "walking";
  }
  return game.drawsOnDrag ? "drawing" : "pointing";
}

/** @param {Point} point in CSS pixels */
function convertToDevicePixels({ x, y }) {
  return { x: x * devicePixelRatio, y: y * devicePixelRatio };
}
