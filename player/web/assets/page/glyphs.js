// Draws the tiles that have no sprite.

const glyphFont = 'ui-monospace, "DejaVu Sans Mono", Menlo, Consolas, monospace';
/** Each block is at the index that is its mask: 1 is top left, 2 top right, 4 bottom left and 8 bottom right. */
const quadrantBlocks = " ▘▝▀▖▌▞▛▗▚▐▜▄▙▟█";
const shadeBlocks = "░▒▓";
/** Matches two columns that must reach the edges of their cell to join their neighbours. */
const joiningGlyphPattern = /^[ \u2500-\u259f]{2}$/;

/**
 * Returns a picture of the glyph of art, in a cell of size pixels.
 * @param {Art} art
 * @param {Point} size
 */
export function renderGlyph(art, size) {
  const canvas = Object.assign(document.createElement("canvas"), { width: size.x, height: size.y });
  const context = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
  context.fillStyle = art.background;
  context.fillRect(0, 0, size.x, size.y);
  context.fillStyle = art.foreground;
  if (joiningGlyphPattern.test(art.glyph)) {
    const middle = Math.round(size.x / 2);
    drawColumn(context, art.glyph[0], 0, middle);
    drawColumn(context, art.glyph[1], middle, size.x - middle);
  } else {
    drawCenteredText(context, art.glyph.trim());
  }
  return canvas;
}

/**
 * @param {CanvasRenderingContext2D} context
 * @param {string} text
 */
function drawCenteredText(context, text) {
  const { width, height } = context.canvas;
  context.font = `bold ${0.78 * Math.min(width, height)}px ${glyphFont}`;
  context.textAlign = "center";
  context.textBaseline = "middle";
  context.fillText(text, width / 2, 0.54 * height, width);
}

/**
 * Fills a column of the canvas with character, which is a block or a box-drawing character.
 * @param {CanvasRenderingContext2D} context
 * @param {string} character
 * @param {number} left
 * @param {number} width
 */
function drawColumn(context, character, left, width) {
  const { height } = context.canvas;
  const mask = quadrantBlocks.indexOf(character);
  const shadeIndex = shadeBlocks.indexOf(character);
  context.save();
  context.translate(left, 0);
  if (mask >= 0) {
    const xs = [0, Math.round(width / 2), width];
    const ys = [0, Math.round(height / 2), height];
    for (const [bit, column, row] of [[1, 0, 0], [2, 1, 0], [4, 0, 1], [8, 1, 1]]) {
      if (mask & bit) {
        context.fillRect(xs[column], ys[row], xs[column + 1] - xs[column], ys[row + 1] - ys[row]);
      }
    }
  } else if (shadeIndex >= 0) {
    context.globalAlpha = (shadeIndex + 1) / 4;
    context.fillRect(0, 0, width, height);
  } else {
    context.font = `${height}px ${glyphFont}`;
    const block = context.measureText("█");
    context.scale(width / block.width, height / (block.actualBoundingBoxAscent + block.actualBoundingBoxDescent));
    context.fillText(character, 0, block.actualBoundingBoxAscent);
  }
  context.restore();
}
