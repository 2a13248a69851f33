import { getDirectionKey, interpolatePoints, measureDistance } from "./geometry.js";

/** How far a pointer moves, in CSS pixels, before a press becomes a drag. */
const dragThreshold = 10;
/** How far a finger moves for the first step of a swipe, and for each further one. */
const firstSwipeDistance = 22;
const nextSwipeDistance = 36;
const longPressDelay = 400;
/** How long a finger waits before it draws, in case a second one follows. */
const touchDrawDelay = 90;
/** By MouseEvent.button. */
const buttonNames = ["left", "middle", "right"];

/**
 * A press, from its first pointer down to its last pointer up. It is a "tap" until it has become something else.
 * @typedef {object} Gesture
 * @property {"tap" | "swipe" | "pan" | "draw" | "pinch" | "finished"} kind
 * @property {Point} start the position of the press, or of the last step of a swipe
 * @property {string} button
 * @property {boolean} isTouch
 */

/** Turns the mouse and touch events on the board into requests, and into panning and zooming. */
export class PointerInput {
  #app;
  #view;
  /** The pointers that are down, by ID. @type {Map<number, Point>} */
  #positions = new Map();
  /** @type {Gesture | null} */
  #gesture = null;
  #holdTimer = 0;
  #lastCell = { x: -1, y: -1 };

  /** @param {import("./app.js").App} app */
  constructor(app) {
    this.#app = app;
    this.#view = app.boardView;
    const { canvas } = this.#view;
    canvas.addEventListener("pointerdown", (event) => this.#handleDown(event));
    canvas.addEventListener("pointermove", (event) => this.#handleMove(event));
    canvas.addEventListener("pointerup", (event) => this.#handleUp(event));
    canvas.addEventListener("pointercancel", (event) => this.#handleUp(event));
    canvas.addEventListener("wheel", (event) => this.#handleWheel(event), { passive: false });
    canvas.addEventListener("contextmenu", (event) => event.preventDefault());
    // Despite touch-action, Chromium starts a fling after a fast swipe, and spends the next tap on stopping it.
    canvas.addEventListener("touchmove", (event) => event.preventDefault(), { passive: false });
  }

  /** @param {PointerEvent} event */
  #handleDown(event) {
    const { game } = this.#app;
    const button = buttonNames[event.button];
    if (!game || !button) {
      return;
    }
    const position = { x: event.offsetX, y: event.offsetY };
    const isTouch = event.pointerType !== "mouse";
    this.#view.canvas.setPointerCapture(event.pointerId);
    this.#view.setCursorShown(!isTouch);
    this.#positions.set(event.pointerId, position);
    clearTimeout(this.#holdTimer);
    if (this.#gesture && this.#positions.size > 1) {
      this.#gesture.kind = "pinch";
      return;
    }
    /** @type {Gesture} */
    const gesture = { kind: "tap", start: position, button, isTouch };
    this.#gesture = gesture;
    const hasAction = (/** @type {string} */ name) => game.actions.some(({ mouse }) => mouse === name);
    const draws = game.drawsOnDrag && !game.playback && (button === "left" || hasAction(button));
    if (draws && !isTouch) {
      this.#startDrawing(gesture);
    } else if (isTouch && hasAction("right")) {
      this.#holdTimer = window.setTimeout(() => this.#finishLongPress(gesture), longPressDelay);
    } else if (draws) {
      this.#holdTimer = window.setTimeout(() => this.#startDrawing(gesture), touchDrawDelay);
    }
  }

  /** @param {PointerEvent} event */
  #handleMove(event) {
    const position = { x: event.offsetX, y: event.offsetY };
    const previous = this.#positions.get(event.pointerId);
    const gesture = this.#gesture;
    if (!gesture || !previous) {
      this.#handleHover(event, position);
      return;
    }
    this.#positions.set(event.pointerId, position);
    if (gesture.kind === "tap") {
      this.#classifyDrag(gesture, position);
    } else if (gesture.kind === "swipe" && measureDistance(gesture.start, position) >= nextSwipeDistance) {
      this.#stepSwipe(gesture, position);
    }
    if (gesture.kind === "pan") {
      this.#view.panBy({ x: position.x - previous.x, y: position.y - previous.y });
    } else if (gesture.kind === "draw") {
      this.#sendPointer("drag", position, gesture.button);
    } else if (gesture.kind === "pinch") {
      this.#continuePinch(event.pointerId, previous, position);
    }
  }

  /** @param {PointerEvent} event */
  #handleUp(event) {
    const gesture = this.#gesture;
    if (!this.#positions.delete(event.pointerId) || !gesture) {
      return;
    }
    clearTimeout(this.#holdTimer);
    if (gesture.kind === "tap" && event.type === "pointerup") {
      this.#sendPointer("press", gesture.isTouch ? gesture.start : { x: event.offsetX, y: event.offsetY }, gesture.button);
    }
    if (this.#positions.size === 0) {
      this.#gesture = null;
    }
  }

  /**
   * @param {PointerEvent} event
   * @param {Point} position
   */
  #handleHover(event, position) {
    const { game, isBusy } = this.#app;
    if (event.pointerType === "mouse" && !isBusy && game?.actions.some(({ onCell }) => onCell)) {
      this.#view.setCursorShown(true);
      this.#sendPointer("hover", position, "");
    }
  }

  /** @param {WheelEvent} event */
  #handleWheel(event) {
    if (!this.#app.game || !(event.ctrlKey || this.#view.canPan())) {
      return;
    }
    event.preventDefault();
    const { deltaX, deltaY } = event;
    if (event.ctrlKey) {
      const maxDelta = 25; // a mouse's notch is far larger than a step of a pinch on a touchpad
      this.#view.zoomBy(Math.exp(-Math.sign(deltaY) * Math.min(Math.abs(deltaY), maxDelta) / 100), { x: event.offsetX, y: event.offsetY });
    } else {
      this.#view.panBy(event.shiftKey && deltaX === 0 ? { x: -deltaY, y: 0 } : { x: -deltaX, y: -deltaY });
    }
  }

  /**
   * Decides what a tap becomes once its pointer has moved to position.
   * @param {Gesture} gesture
   * @param {Point} position
   */
  #classifyDrag(gesture, position) {
    const { game } = this.#app;
    const swipes = gesture.isTouch && game?.hasWalking && !game.playback;
    if (measureDistance(gesture.start, position) < (swipes ? firstSwipeDistance : dragThreshold)) {
      return;
    }
    clearTimeout(this.#holdTimer);
    if (swipes) {
      this.#stepSwipe(gesture, position);
    } else if (gesture.isTouch && game?.drawsOnDrag && !game.playback) {
      this.#startDrawing(gesture);
    } else if (this.#view.canPan()) {
      gesture.kind = "pan";
    } else if (gesture.isTouch) {
      gesture.kind = "finished";
    }
  }

  /**
   * @param {Gesture} gesture
   * @param {Point} position
   */
  #stepSwipe(gesture, position) {
    this.#app.sendRequest({ kind: "key", name: getDirectionKey(position.x - gesture.start.x, position.y - gesture.start.y) });
    // A flick is one step however long it is. Further steps need a finger that stays down.
    gesture.kind = "finished";
    this.#holdTimer = window.setTimeout(() => {
      gesture.kind = "swipe";
      [gesture.start = position] = this.#positions.values();
    }, longPressDelay / 2);
  }

  /** @param {Gesture} gesture */
  #startDrawing(gesture) {
    gesture.kind = "draw";
    this.#sendPointer("press", gesture.start, gesture.button);
  }

  /** @param {Gesture} gesture */
  #finishLongPress(gesture) {
    gesture.kind = "finished";
    if (navigator.userActivation?.hasBeenActive) {
      navigator.vibrate?.(15);
    }
    this.#sendPointer("press", gesture.start, "right");
  }

  /**
   * @param {number} pointerID of the finger that has moved from previous to position
   * @param {Point} previous
   * @param {Point} position
   */
  #continuePinch(pointerID, previous, position) {
    const [, other] = [...this.#positions].find(([id]) => id !== pointerID) ?? [];
    if (!other) {
      return;
    }
    const factor = Math.max(measureDistance(position, other), 1) / Math.max(measureDistance(previous, other), 1);
    this.#view.zoomBy(factor, interpolatePoints(previous, other, 0.5));
    this.#view.panBy({ x: (position.x - previous.x) / 2, y: (position.y - previous.y) / 2 });
  }

  /**
   * Sends a drag or a hover only if it reaches another cell.
   * @param {"press" | "drag" | "hover"} kind
   * @param {Point} position
   * @param {string} button
   */
  #sendPointer(kind, position, button) {
    const cell = this.#view.findCellAt(position);
    if (kind === "press" || measureDistance(cell, this.#lastCell) > 0) {
      this.#lastCell = cell;
      this.#app.sendRequest({ kind, cell, button, name: button === "left" ? this.#app.selectedActionName : "" });
    }
  }
}
