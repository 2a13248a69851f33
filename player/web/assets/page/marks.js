// Draws the cursor, the hint and the other marks.

const markColors = { legal: "#ffffff2b", hintCell: "#5cb0ff59", hint: "#6fe39a", error: "#ff6b6b", cursor: "#ffd24f", shadow: "#0b0d14cc" };

/**
 * @param {CanvasRenderingContext2D} context with its origin at the top left corner of the map
 * @param {Board} board
 * @param {Point} cellSize in pixels
 * @param {boolean} showsCursor
 */
export function drawMarks(context, { marks, focus, hasPlayer }, cellSize, showsCursor) {
  const fillCell = (/** @type {number} */ x, /** @type {number} */ y) =>
    context.fillRect(x * cellSize.x, y * cellSize.y, cellSize.x, cellSize.y);
  context.fillStyle = markColors.legal;
  for (let index = 0; index < marks.legalCells.length; index += 2) {
    fillCell(marks.legalCells[index], marks.legalCells[index + 1]);
  }
  context.fillStyle = markColors.hintCell;
  for (const { x, y } of marks.hintCells) {
    fillCell(x, y);
  }
  if (marks.cursor && showsCursor) {
    drawCellFrame(context, marks.cursor, cellSize, markColors.cursor);
  }
  if (marks.errorCell) {
    drawCellFrame(context, marks.errorCell, cellSize, markColors.error);
  }
  if (marks.hintTarget) {
    drawCellFrame(context, marks.hintTarget, cellSize, markColors.hint);
    const step = { x: marks.hintTarget.x - focus.x, y: marks.hintTarget.y - focus.y };
    if (hasPlayer && Math.abs(step.x) + Math.abs(step.y) === 1) {
      drawArrow(context, marks.hintTarget, cellSize, Math.atan2(step.y, step.x));
    }
  }
}

/**
 * @param {CanvasRenderingContext2D} context
 * @param {Point} cell
 * @param {Point} cellSize
 * @param {string} color
 */
function drawCellFrame(context, cell, cellSize, color) {
  const width = Math.max(Math.round(cellSize.x / 14), 1);
  const frame = new Path2D();
  frame.rect(cell.x * cellSize.x + width / 2, cell.y * cellSize.y + width / 2, cellSize.x - width, cellSize.y - width);
  strokeOutlinedPath(context, frame, width, color);
}

/**
 * @param {CanvasRenderingContext2D} context
 * @param {Point} cell
 * @param {Point} cellSize
 * @param {number} angle in radians, clockwise from the right
 */
function drawArrow(context, cell, cellSize, angle) {
  context.save();
  context.translate((cell.x + 0.5) * cellSize.x, (cell.y + 0.5) * cellSize.y);
  context.scale(cellSize.x / 16, cellSize.y / 16);
  context.rotate(angle);
  context.lineCap = "round";
  strokeOutlinedPath(context, new Path2D("M-4 0H4M.5-3.5 4 0 .5 3.5"), 1.6, markColors.hint);
  context.restore();
}

/**
 * Strokes path with a dark outline, so that it shows on any tile.
 * @param {CanvasRenderingContext2D} context
 * @param {Path2D} path
 * @param {number} width
 * @param {string} color
 */
function strokeOutlinedPath(context, path, width, color) {
  context.lineWidth = 2 * width;
  context.strokeStyle = markColors.shadow;
  context.stroke(path);
  context.lineWidth = width;
  context.strokeStyle = color;
  context.stroke(path);
}
