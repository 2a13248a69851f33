import { announceChanges } from "./announcer.js";
import { AudioPlayer } from "./audio.js";
import { BoardView } from "./board_view.js";
import { EngineConnection } from "./connection.js";
import { renderHeader, renderSystemButtons, renderToolbar } from "./controls.js";
import { createElement, getElement, renderState } from "./dom.js";
import { EngineDialog } from "./engine_dialog.js";
import { restoreFocus } from "./focus.js";
import { createStartLink, findCurrentLink, formatURL, parseFragment } from "./link.js";
import { renderFailure, renderLevelMenu, renderTitleScreen } from "./menus.js";
import { Modal } from "./modal.js";
import { createOptions, createShareLinks, downloadFile } from "./panels.js";
import { PlaytestLog } from "./playtest.js";
import { GameStorage } from "./storage.js";
import { renderTextBoxes } from "./text_boxes.js";

/** How long the engine may be unresponsive, in milliseconds, before the Stop button is shown. */
const stopButtonDelay = 1500;
const watchdogInterval = 250;
const zoomStep = 1.5;

/** Connects the engine to the parts of the page. The input modules call its methods. */
export class App {
  /** The action on a cell that a tap plays instead of the usual one, or "". */
  selectedActionName = "";
  boardView = new BoardView((request) => this.sendRequest(request));

  #settings;
  #payload;
  #storage;
  #audio;
  #dialog = new EngineDialog((request) => this.sendRequest(request));
  #panel = new Modal("panel", () => this.sendRequest({ kind: "resume" }));
  #playtestLog = new PlaytestLog();
  /** Null after the engine has exited. @type {EngineConnection | null} */
  #connection = null;
  /** @type {Update | null} */
  #update = null;
  /** What is open, or is being opened. */
  #link = createStartLink();

  /**
   * @param {Settings} settings
   * @param {Promise<Payload>} payload
   */
  constructor(settings, payload) {
    this.#settings = settings;
    this.#payload = payload;
    this.#storage = new GameStorage(settings, (text) => renderState(getElement("storage-warning"), text, () => [text]));
    this.#audio = new AudioPlayer(this.#storage);
    setInterval(() => this.#checkEngine(), watchdogInterval);
  }

  get game() {
    return this.#update?.game ?? null;
  }

  get commands() {
    return this.#update?.commands ?? [];
  }

  get isBusy() {
    return this.#connection?.isBusy ?? false;
  }

  /**
   * @param {EngineRequest} request
   * @returns {number} its serial
   */
  sendRequest(request) {
    const serial = this.#connection?.sendRequest(request) ?? 0;
    document.body.dataset.busy = String(this.isBusy);
    return serial;
  }

  /** Opens what the URL's fragment selects or, if it has none, what the settings do. */
  async openFragment() {
    const { levelPath, seed = "", params = {}, replay = "" } = this.#settings;
    const defaultParams = Object.entries(params ?? {}).map(([name, value]) => ({ name, value }));
    try {
      this.#openLink(location.hash ? await parseFragment(location.hash) : { level: replay && levelPath, seed, params: defaultParams, replay });
    } catch (error) {
      this.#stopWithFailure(error instanceof Error ? error.message : String(error));
    }
  }

  /**
   * Runs a command of the page, or else one of the engine.
   * @param {string} name
   */
  runCommand(name) {
    this.#panel.dismiss();
    if (!this.#runPageCommand(name)) {
      this.sendRequest({ kind: "command", name });
    }
  }

  /**
   * Plays the action called name or, if it needs a cell, selects or deselects it for taps.
   * @param {string} name
   */
  chooseAction(name) {
    if (this.game?.actions.some((action) => action.name === name && action.onCell)) {
      this.selectedActionName = name === this.selectedActionName ? "" : name;
      renderToolbar(this.game, this.commands, this.selectedActionName);
    } else {
      this.sendRequest({ kind: "action", name });
    }
  }

  /** Does what Esc does. */
  goBack() {
    const modal = [this.#panel, this.#dialog.modal].find(({ element }) => element.open);
    if (modal) {
      modal.dismiss();
    } else {
      this.sendRequest({ kind: "key", name: "esc" });
    }
  }

  /** Suspends the game's timers while the page is hidden, or a panel covers the game. */
  syncSuspension() {
    this.sendRequest({ kind: document.hidden || this.#panel.element.open ? "suspend" : "resume" });
  }

  /**
   * Switches to a later version of the game's files.
   * @param {Bytes} pack
   */
  reloadPack(pack) {
    this.#payload = this.#payload.then(({ wasm }) => ({ wasm, pack }));
    this.#panel.dismiss();
    if (this.#connection) {
      this.sendRequest({ kind: "reload", pack });
    } else {
      this.#openLink(this.#link);
    }
  }

  /** @param {string} text of an error that does not end the game */
  showAlert(text) {
    this.#showPanel("The game's files cannot be loaded", [createElement("pre", {}, text)]);
  }

  /** Interrupts the engine. A game continues from its save, which has every finished move. A playtest replays its moves. */
  stopEngine() {
    const game = this.#connection?.isOpening ? null : this.game;
    this.#stopWithFailure("You stopped the game's script.");
    if (game && this.#settings.isPlaytest && !game.playback) {
      this.#openLink(game.link, this.#playtestLog.moves);
    } else if (game) {
      this.#openLink(this.#link);
    }
  }

  /**
   * @param {Link} link
   * @param {string[]} moves to replay, if this call starts the engine
   */
  #openLink(link, moves = []) {
    this.#link = link;
    document.body.dataset.status = "loading";
    this.#panel.dismiss();
    if (this.#connection) {
      this.sendRequest({ kind: "open", link });
      return;
    }
    this.#showScreen("loading");
    renderFailure("");
    this.boardView.resetRequests();
    this.#connection = new EngineConnection({
      settings: this.#settings,
      payload: this.#payload,
      storage: this.#storage,
      onStart: () => this.sendRequest({ kind: "open", link: this.#link, texts: this.#link === link ? moves : [] }),
      onUpdate: (update) => this.#showUpdate(update),
      onExit: (reason) => this.#stopWithFailure(reason),
    });
  }

  /** @param {string} reason */
  #stopWithFailure(reason) {
    this.#connection?.terminate();
    this.#connection = null;
    this.#update = null;
    void this.#storage.releaseAllLocks();
    this.#audio.stopMusic();
    Object.assign(document.body.dataset, { status: "error", busy: false });
    this.#dialog.showDialog(null);
    renderTitleScreen(null);
    renderLevelMenu(null, []);
    renderTextBoxes(null, []);
    renderFailure(reason);
    this.#showScreen("failure");
    this.#checkEngine();
  }

  /** Offers the Stop button if the engine is unresponsive. A turn that a timer plays is detected by a ping. */
  #checkEngine() {
    getElement("busy").hidden = (this.#connection?.busyDuration ?? 0) < stopButtonDelay;
    if (!this.isBusy && (this.game?.isTicking || this.game?.playback?.isRunning)) {
      this.sendRequest({ kind: "ping" });
    }
  }

  /** @param {Update} update */
  #showUpdate(update) {
    const { game, commands } = update;
    const previous = this.#update;
    this.#update = update;
    if (game?.link.level !== previous?.game?.link.level) {
      this.selectedActionName = "";
    }
    this.#dialog.showDialog(update.dialog);
    // A dialog has no commands. What is behind it keeps its buttons.
    if (!update.dialog || update.status !== previous?.status) {
      renderLevelMenu(update.menu, commands);
      renderTextBoxes(game, commands);
      if (game) {
        renderHeader(game, commands);
        renderToolbar(game, commands, this.selectedActionName);
      }
    }
    if (update.playtest) {
      this.#playtestLog.applyUpdate(update.playtest);
    }
    renderTitleScreen(update.title);
    renderFailure(update.failure);
    this.boardView.showUpdate(update);
    this.#showScreen(/** @type {const} */ (["game", "menu", "title", "failure"]).find((name) => update[name]) ?? "loading");
    this.#audio.playUpdate(update);
    this.#handleEvents(update.events);
    announceChanges(previous, update);
    if (!this.#connection?.isOpening) {
      document.body.dataset.status = update.status;
      this.#setLink(findCurrentLink(this.#link, update));
    }
    document.body.dataset.busy = String(this.isBusy);
  }

  /** @param {string} name */
  #showScreen(name) {
    if (document.body.dataset.screen !== name) {
      document.body.dataset.screen = name;
    }
    renderSystemButtons(this.#audio.isMuted, name === "game");
    restoreFocus(this.boardView.canvas);
  }

  /** @param {Events} events */
  #handleEvents({ pageCommands, download, share, alert }) {
    for (const name of pageCommands) {
      this.#runPageCommand(name);
    }
    if (download) {
      downloadFile(download);
    }
    if (share) {
      void createShareLinks(share).then((children) => this.#showPanel("Share", children));
    }
    if (alert) {
      this.showAlert(alert);
    }
  }

  /**
   * Puts link in the address bar, so that a reload returns to the same level.
   * @param {Link} link
   */
  #setLink(link) {
    if (link === this.#link || JSON.stringify(link) === JSON.stringify(this.#link)) {
      return;
    }
    this.#link = link;
    // A sandboxed frame may not change its URL.
    formatURL(link).then((url) => history.replaceState(null, "", url)).catch(() => {});
  }

  /**
   * Reports whether name is a command of the page.
   * @param {string} name
   */
  #runPageCommand(name) {
    switch (name) {
      case "zoom_in":
      case "zoom_out":
        this.boardView.zoomBy(name === "zoom_in" ? zoomStep : 1 / zoomStep);
        break;
      case "zoom_reset":
        this.boardView.resetZoom();
        break;
      case "toggle_sound":
        this.#audio.toggleMuted();
        renderSystemButtons(this.#audio.isMuted, this.game !== null);
        break;
      case "toggle_full_screen":
        if (document.fullscreenEnabled) {
          void (document.fullscreenElement ? document.exitFullscreen() : document.documentElement.requestFullscreen());
        }
        break;
      case "show_options":
        this.#showPanel("Options", createOptions(this.commands));
        break;
      case "show_licences":
        this.#showPanel("Licences", [createElement("pre", {}, document.getElementById("tilery-notices")?.textContent)]);
        break;
      case "open_start":
        this.#setLink(createStartLink());
        this.#openLink(this.#link);
        break;
      default:
        return false;
    }
    return true;
  }

  /**
   * @param {string} title
   * @param {import("./dom.js").Child[]} children
   */
  #showPanel(title, children) {
    this.#panel.showContent(title, children);
    this.syncSuspension();
  }
}
