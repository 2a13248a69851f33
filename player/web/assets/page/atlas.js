import { renderGlyph } from "./glyphs.js";

/** The art that the engine has sent, by index. */
export class Atlas {
  /** @type {Art[]} */
  #art = [];
  /** @type {HTMLCanvasElement[]} */
  #images = [];
  /** The picture of each glyph at the size at which it was last drawn. @type {Map<Art, HTMLCanvasElement>} */
  #glyphPictures = new Map();
  /** Whether all art is made of whole pixels of the tileset's cell size, and so can be drawn at that size and then enlarged. */
  isPixelAligned = true;
  /** The time of the animations, in milliseconds. */
  time = 0;
  /** The earliest time at which art that has been drawn shows another frame. The caller resets it. */
  nextFrameTime = Infinity;

  /**
   * @param {AtlasChanges} changes
   * @param {Point} cellSize of the tileset
   */
  applyChanges({ isReset, art, images }, cellSize) {
    if (isReset) {
      this.#art = [];
      this.#images = [];
      this.#glyphPictures.clear();
      this.isPixelAligned = true;
    }
    for (const { width, height, pixels } of images) {
      const canvas = Object.assign(document.createElement("canvas"), { width, height });
      canvas.getContext("2d")?.putImageData(new ImageData(new Uint8ClampedArray(pixels.buffer), width, height), 0, 0);
      this.#images.push(canvas);
    }
    for (const added of art) {
      this.#art.push(added);
      this.isPixelAligned &&= added.frames.length > 0 && added.frames.every((frame) => isFrameAligned(frame, cellSize));
    }
  }

  /**
   * Draws the art at artIndex in the cell whose top left corner is the pixel left,top.
   * @param {CanvasRenderingContext2D} context
   * @param {number} artIndex
   * @param {number} left
   * @param {number} top
   * @param {Point} cellSize in pixels
   */
  drawArt(context, artIndex, left, top, cellSize) {
    const art = this.#art[artIndex];
    if (context.globalAlpha !== art.opacity) {
      context.globalAlpha = art.opacity;
    }
    if (art.frames.length === 0) {
      const picture = this.#getGlyphPicture(art, cellSize);
      context.drawImage(picture, Math.round(left + art.offset.x * cellSize.x), Math.round(top + art.offset.y * cellSize.y));
      return;
    }
    const { imageIndex, transform: { origin, xAxis, yAxis } } = this.#findFrame(art);
    const image = this.#images[imageIndex];
    const x = Math.round(left + origin.x * cellSize.x);
    const y = Math.round(top + origin.y * cellSize.y);
    const isRotated = xAxis.y !== 0 || xAxis.x < 0;
    if (!isRotated && !art.repeatsX && !art.repeatsY) {
      context.drawImage(image, x, y, Math.round(image.width * xAxis.x * cellSize.x), Math.round(image.height * yAxis.y * cellSize.y));
      return;
    }
    context.save();
    context.transform(xAxis.x * cellSize.x, xAxis.y * cellSize.y, yAxis.x * cellSize.x, yAxis.y * cellSize.y, x, y);
    drawRepeatedImage(context, image, art.repeatsX && !isRotated, art.repeatsY && !isRotated);
    context.restore();
  }

  /** @param {Art} art */
  #findFrame({ frames }) {
    if (frames.length === 1) {
      return frames[0];
    }
    const loopDuration = frames.reduce((sum, frame) => sum + frame.milliseconds, 0);
    let index = 0;
    let remaining = frames[0].milliseconds - (this.time % loopDuration);
    while (remaining <= 0 && index + 1 < frames.length) {
      index++;
      remaining += frames[index].milliseconds;
    }
    this.nextFrameTime = Math.min(this.nextFrameTime, this.time + remaining);
    return frames[index];
  }

  /**
   * @param {Art} art
   * @param {Point} size
   */
  #getGlyphPicture(art, size) {
    let picture = this.#glyphPictures.get(art);
    if (picture?.width !== size.x || picture.height !== size.y) {
      picture = renderGlyph(art, size);
      this.#glyphPictures.set(art, picture);
    }
    return picture;
  }
}

/**
 * @param {Frame} frame
 * @param {Point} cellSize
 */
function isFrameAligned({ transform: { origin, xAxis, yAxis } }, cellSize) {
  const isWhole = (/** @type {number} */ value) => Math.abs(value - Math.round(value)) < 1e-6;
  return [origin, xAxis, yAxis].every(({ x, y }) => isWhole(x * cellSize.x) && isWhole(y * cellSize.y));
}

/**
 * Draws image at 0,0, and repeats it across the canvas along the selected axes.
 * @param {CanvasRenderingContext2D} context
 * @param {HTMLCanvasElement} image
 * @param {boolean} repeatsX
 * @param {boolean} repeatsY
 */
function drawRepeatedImage(context, image, repeatsX, repeatsY) {
  const inverse = context.getTransform().inverse();
  const start = inverse.transformPoint({ x: 0, y: 0 });
  const end = inverse.transformPoint({ x: context.canvas.width, y: context.canvas.height });
  const [left, width] = repeatsX ? [start.x, end.x - start.x] : [0, image.width];
  const [top, height] = repeatsY ? [start.y, end.y - start.y] : [0, image.height];
  context.fillStyle = context.createPattern(image, "repeat") ?? "transparent";
  context.fillRect(left, top, width, height);
}
