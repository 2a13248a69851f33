import { createElement, formatLabel } from "./dom.js";
import { Modal } from "./modal.js";

/** Shows Update.dialog. */
export class EngineDialog {
  modal;
  #sendRequest;
  #shownSerial = 0;
  #errorText = createElement("p", { class: "warning", role: "alert" });

  /** @param {SendRequest} sendRequest */
  constructor(sendRequest) {
    this.#sendRequest = sendRequest;
    this.modal = new Modal("dialog", () => sendRequest({ kind: "cancel_dialog" }));
  }

  /** @param {Dialog | null} dialog */
  showDialog(dialog) {
    if (!dialog) {
      this.#shownSerial = 0;
      this.modal.element.close();
      return;
    }
    this.#errorText.textContent = dialog.error;
    if (dialog.serial === this.#shownSerial) {
      return;
    }
    this.#shownSerial = dialog.serial;
    const body = this.modal.showContent(dialog.title, [
      dialog.text && createElement("p", {}, dialog.text),
      dialog.entries.length > 0 && createElement("div", { class: "entries" }, ...dialog.entries.flatMap(createEntry)),
      dialog.choices.length > 0 && this.#createChoices(dialog.choices),
      dialog.fields.length > 0 && this.#createForm(dialog.fields),
    ]);
    body.scrollTop = dialog.scrollsToEnd ? body.scrollHeight : 0;
  }

  /** @param {string[]} choices */
  #createChoices(choices) {
    const buttons = choices.map((text, index) => {
      const button = createElement("button", { type: "button" }, text);
      button.addEventListener("click", () => this.#sendRequest({ kind: "submit_dialog", index }));
      return button;
    });
    return createElement("div", { class: "button-column" }, ...buttons);
  }

  /**
   * The result is not a form element, because a sandboxed frame may not submit one.
   * @param {Field[]} fields
   */
  #createForm(fields) {
    const inputs = fields.map(createInput);
    const labels = fields.map(({ name, help }, index) =>
      createElement("label", {}, createElement("span", {}, formatLabel(name), createElement("small", {}, help)), inputs[index]),
    );
    const submitButton = createElement("button", { type: "button", class: "primary" }, "Play");
    submitButton.addEventListener("click", () => this.#sendRequest({ kind: "submit_dialog", texts: inputs.map(readInput) }));
    const form = createElement("div", { class: "form", role: "form" }, ...labels, this.#errorText, submitButton);
    form.addEventListener("keydown", (event) => {
      if (event.key === "Enter" && event.target instanceof HTMLInputElement) {
        submitButton.click();
      }
    });
    return form;
  }
}

/** @param {TextEntry} entry */
function createEntry({ heading, term, text }) {
  if (heading) {
    return [createElement("h3", {}, heading)];
  }
  return term ? [createElement("b", {}, term), createElement("span", { dir: "auto" }, text)] : [createElement("p", { dir: "auto" }, text)];
}

/** @param {Field} field */
function createInput({ name, text, type, choices }) {
  if (choices.length > 0) {
    const options = choices.includes(text) ? choices : [text, ...choices];
    return createElement("select", { name }, ...options.map((choice) => createElement("option", { value: choice, selected: choice === text }, choice)));
  }
  switch (type) {
    case "bool":
      return createElement("input", { name, type: "checkbox", checked: text === "true" });
    case "text":
      return createElement("textarea", { name, rows: 3 }, text);
    case "int":
    case "number":
      return createElement("input", { name, type: "number", step: type === "int" ? 1 : "any", value: text });
    default:
      return createElement("input", { name, type: "text", value: text, autocomplete: "off", autocapitalize: "off", spellcheck: "false" });
  }
}

/** @param {HTMLInputElement | HTMLSelectElement | HTMLTextAreaElement} input */
function readInput(input) {
  return input instanceof HTMLInputElement && input.type === "checkbox" ? String(input.checked) : input.value;
}
