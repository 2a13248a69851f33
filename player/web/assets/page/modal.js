import { createIcon } from "./buttons.js";
import { createElement, getElement, setChildren } from "./dom.js";

/** A dialog element with a title and a close button. It also closes at Esc, and at a click outside it. */
export class Modal {
  element;

  /**
   * @param {string} id of the element
   * @param {() => void} onDismiss is called when the player has closed it
   */
  constructor(id, onDismiss) {
    const element = /** @type {HTMLDialogElement} */ (getElement(id));
    this.element = element;
    element.addEventListener("pointerdown", (event) => {
      if (event.target === element) {
        this.dismiss();
      }
    });
    element.addEventListener("cancel", onDismiss);
  }

  /**
   * Returns the scrollable element that has children.
   * @param {string} title
   * @param {import("./dom.js").Child[]} children
   */
  showContent(title, children) {
    const closeButton = createElement("button", { type: "button", class: "icon", "aria-label": "Close" }, createIcon("quit"));
    closeButton.addEventListener("click", () => this.dismiss());
    const body = createElement("div", { class: "dialog-body", tabindex: -1 }, ...children);
    setChildren(this.element, [createElement("header", {}, createElement("h2", { dir: "auto" }, title), closeButton), body]);
    this.element.ariaLabel = title;
    if (!this.element.open) {
      this.element.showModal();
    }
    (/** @type {HTMLElement | null} */ (body.querySelector("input, select, textarea, button")) ?? body).focus();
    return body;
  }

  /** Closes the dialog as Esc does. */
  dismiss() {
    if (this.element.open) {
      this.element.close();
      this.element.dispatchEvent(new Event("cancel"));
    }
  }
}
