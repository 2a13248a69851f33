export const directionKeys = ["left", "up", "down", "right"];

/**
 * @param {number} value
 * @param {number} low
 * @param {number} high
 */
export function clampNumber(value, low, high) {
  return Math.max(low, Math.min(value, high));
}

/**
 * @param {Point} from
 * @param {Point} to
 * @param {number} fraction
 */
export function interpolatePoints(from, to, fraction) {
  return { x: from.x + (to.x - from.x) * fraction, y: from.y + (to.y - from.y) * fraction };
}

/**
 * @param {Point} a
 * @param {Point} b
 */
export function measureDistance(a, b) {
  return Math.hypot(a.x - b.x, a.y - b.y);
}

/**
 * @param {Rect} outer
 * @param {Rect} inner
 */
export function containsRect(outer, inner) {
  return outer.min.x <= inner.min.x && outer.min.y <= inner.min.y && outer.max.x >= inner.max.x && outer.max.y >= inner.max.y;
}

/** @param {Rect} rect */
export function measureSize({ min, max }) {
  return { x: max.x - min.x, y: max.y - min.y };
}

/**
 * Returns the name of the arrow key that is closest to the vector x,y.
 * @param {number} x
 * @param {number} y
 */
export function getDirectionKey(x, y) {
  if (Math.abs(x) > Math.abs(y)) {
    return x < 0 ? "left" : "right";
  }
  return y < 0 ? "up" : "down";
}
