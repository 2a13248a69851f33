import { Atlas } from "./atlas.js";
import { containsRect, interpolatePoints, measureSize } from "./geometry.js";

const valuesPerTile = 3;
/** How many cells beyond the view the buffer has, so that scrolling seldom redraws it. */
const bufferMargin = 3;
/** The colour of a cell with no tile: render.DefaultBackground. */
const emptyCellColor = "#12141c";

/** @typedef {{ from: Point, to: Point }} Glide */

/**
 * Draws the tiles of a board. Those that precede the first gliding tile
 * are kept in a buffer, so that most frames copy one image and draw a few tiles.
 */
export class TilePainter {
  #atlas = new Atlas();
  /** @type {Int32Array} */
  #tiles = new Int32Array();
  /** By tile index. @type {Map<number, Glide>} */
  #glides = new Map();
  #glideStart = 0;
  #glideDuration = 0;

  #buffer = /** @type {CanvasRenderingContext2D} */ (document.createElement("canvas").getContext("2d", { alpha: false }));
  /** What the buffer has, or null if it must be redrawn. @type {{ cells: Rect, cellSize: Point, expiryTime: number } | null} */
  #buffered = null;

  /**
   * @param {Board} board
   * @param {boolean} animatesGlides
   */
  setBoard(board, animatesGlides) {
    this.#atlas.applyChanges(board.atlas, board.cellSize);
    if (!board.hasChanged) {
      return;
    }
    const now = performance.now();
    // A tile that moves again before it has arrived continues from where it is.
    const shownPositions = new Map([...this.#glides.values()].map((glide) => [`${glide.to.x},${glide.to.y}`, this.#locateGlide(glide, now)]));
    this.#glides = new Map();
    for (const { tileIndex, from } of animatesGlides ? board.glides : []) {
      const [x, y] = board.tiles.subarray(tileIndex * valuesPerTile + 1);
      this.#glides.set(tileIndex, { from: shownPositions.get(`${from.x},${from.y}`) ?? from, to: { x, y } });
    }
    this.#glideStart = now - board.glideProgress * board.glideMilliseconds;
    this.#glideDuration = board.glideMilliseconds;
    this.#tiles = board.tiles;
    this.#buffered = null;
  }

  /**
   * Returns where the tile that is arriving at cell is drawn, or cell if there is none.
   * @param {Point} cell
   * @param {number} now
   */
  locateArrival(cell, now) {
    const glide = [...this.#glides.values()].find(({ to }) => to.x === cell.x && to.y === cell.y);
    return glide ? this.#locateGlide(glide, now) : cell;
  }

  /**
   * @param {CanvasRenderingContext2D} context with its origin at the top left corner of the map
   * @param {import("./camera.js").Camera} camera
   * @param {Point} artSize the tileset's cell size
   * @param {number} now
   * @param {boolean} animatesSprites
   * @returns {number} the time at which the picture next changes
   */
  drawTiles(context, camera, artSize, now, animatesSprites) {
    const atlas = this.#atlas;
    const { cellSize } = camera;
    const tileCount = this.#tiles.length / valuesPerTile;
    const [bufferedCount = tileCount] = this.#glides.keys();
    atlas.time = animatesSprites ? now : 0;
    const { cells, expiryTime } = this.#updateBuffer(camera, atlas.isPixelAligned && cellSize.x > artSize.x ? artSize : cellSize, artSize, bufferedCount);
    const size = measureSize(cells);
    context.imageSmoothingEnabled = false;
    context.drawImage(this.#buffer.canvas, cells.min.x * cellSize.x, cells.min.y * cellSize.y, size.x * cellSize.x, size.y * cellSize.y);

    context.imageSmoothingEnabled = cellSize.x < artSize.x;
    atlas.nextFrameTime = expiryTime;
    for (let index = bufferedCount; index < tileCount; index++) {
      const offset = index * valuesPerTile;
      const glide = this.#glides.get(index);
      const { x, y } = glide ? this.#locateGlide(glide, now) : { x: this.#tiles[offset + 1], y: this.#tiles[offset + 2] };
      atlas.drawArt(context, this.#tiles[offset], x * cellSize.x, y * cellSize.y, cellSize);
    }
    context.globalAlpha = 1;
    if (this.#glides.size > 0 && now < this.#glideStart + this.#glideDuration) {
      return now;
    }
    return animatesSprites ? atlas.nextFrameTime : Infinity;
  }

  /**
   * @param {Glide} glide
   * @param {number} now
   */
  #locateGlide({ from, to }, now) {
    return interpolatePoints(from, to, Math.min((now - this.#glideStart) / this.#glideDuration, 1));
  }

  /**
   * Draws the first tileCount tiles in the buffer, unless it has them for the view of camera.
   * @param {import("./camera.js").Camera} camera
   * @param {Point} cellSize in the buffer
   * @param {Point} artSize
   * @param {number} tileCount
   */
  #updateBuffer(camera, cellSize, artSize, tileCount) {
    const atlas = this.#atlas;
    const previous = this.#buffered;
    if (previous?.cellSize.x === cellSize.x && atlas.time < previous.expiryTime && containsRect(previous.cells, camera.findVisibleCells(0))) {
      return previous;
    }
    const cells = camera.findVisibleCells(bufferMargin);
    const size = measureSize(cells);
    const buffer = this.#buffer;
    const width = Math.max(size.x * cellSize.x, 1);
    const height = Math.max(size.y * cellSize.y, 1);
    if (buffer.canvas.width !== width || buffer.canvas.height !== height) {
      Object.assign(buffer.canvas, { width, height });
    }
    buffer.imageSmoothingEnabled = cellSize.x < artSize.x;
    buffer.globalAlpha = 1;
    buffer.fillStyle = emptyCellColor;
    buffer.fillRect(0, 0, width, height);
    atlas.nextFrameTime = Infinity;
    const tiles = this.#tiles;
    for (let offset = 0; offset < tileCount * valuesPerTile; offset += valuesPerTile) {
      atlas.drawArt(buffer, tiles[offset], (tiles[offset + 1] - cells.min.x) * cellSize.x, (tiles[offset + 2] - cells.min.y) * cellSize.y, cellSize);
    }
    this.#buffered = { cells, cellSize, expiryTime: atlas.nextFrameTime };
    return this.#buffered;
  }
}
