import { getElement } from "./dom.js";

/**
 * @typedef {object} EngineClient
 * @property {Settings} settings
 * @property {Promise<Payload>} payload
 * @property {import("./storage.js").GameStorage} storage
 * @property {() => void} onStart is called once the engine accepts requests
 * @property {(update: Update) => void} onUpdate
 * @property {(reason: string) => void} onExit
 */

/** One run of the engine: in a Worker, or on the main thread where the host forbids Workers. */
export class EngineConnection {
  #client;
  /** @type {EnginePort | null} */
  #port = null;
  #hasLoadedScript = false;
  #isStarted = false;
  #sentSerial = 0;
  #handledSerial = 0;
  #openSerial = 0;
  /** The time of the last update or, if it was idle then, of the first request since. */
  #waitStart = 0;

  /** @param {EngineClient} client */
  constructor(client) {
    this.#client = client;
    const source = new Blob([getElement("tilery-engine").textContent], { type: "text/javascript" });
    try {
      const worker = new Worker(URL.createObjectURL(source));
      worker.onerror = (event) => (this.#hasLoadedScript ? client.onExit(event.message) : this.#startOnMainThread());
      this.#attachPort(worker);
    } catch {
      this.#startOnMainThread();
    }
  }

  /** Whether a request has not been answered yet. */
  get isBusy() {
    return this.#sentSerial > this.#handledSerial;
  }

  /** Whether the last request to open a link has not been answered yet. */
  get isOpening() {
    return this.#openSerial > this.#handledSerial;
  }

  /** How long the engine has been busy without sending an update, in milliseconds. */
  get busyDuration() {
    return this.isBusy ? performance.now() - this.#waitStart : 0;
  }

  /**
   * Drops request if the engine has not started.
   * @param {EngineRequest} request
   * @returns {number} the value of Update.requestSerial once request has been handled
   */
  sendRequest(request) {
    if (this.#isStarted) {
      this.#waitStart = this.isBusy ? this.#waitStart : performance.now();
      this.#sentSerial++;
      this.#openSerial = request.kind === "open" ? this.#sentSerial : this.#openSerial;
      this.#port?.postMessage({ request: { ...request, serial: this.#sentSerial } });
    }
    return this.#sentSerial;
  }

  /** An engine on the main thread cannot be interrupted. It finishes its turn, and its messages are ignored. */
  terminate() {
    if (this.#port instanceof Worker) {
      this.#port.terminate();
    }
    this.#port = null;
    this.#isStarted = false;
    this.#handledSerial = this.#sentSerial;
  }

  #startOnMainThread() {
    const { port1, port2 } = new MessageChannel();
    this.#attachPort(port1);
    /** @type {{ serveTileryEngine: (port: EnginePort) => void }} */ (/** @type {unknown} */ (globalThis)).serveTileryEngine(port2);
  }

  /** @param {EnginePort} port */
  #attachPort(port) {
    const methods = this.#createMethods(port);
    this.#port = port;
    port.onmessage = async ({ data: { method, args, expectsReply } }) => {
      if (port !== this.#port) {
        return;
      }
      let reply;
      try {
        reply = await methods[method](...args);
      } catch (error) {
        this.#client.onExit(String(error));
        throw error;
      }
      if (expectsReply) {
        port.postMessage({ reply });
      }
    };
  }

  /**
   * Returns what engine/start.js and cmd/tilery-web can call.
   * @param {EnginePort} port
   * @returns {Record<string, Function>}
   */
  #createMethods(port) {
    const { settings, payload, storage, onStart, onUpdate, onExit } = this.#client;
    return {
      requestModule: async () => {
        this.#hasLoadedScript = true;
        port.postMessage((await payload).wasm);
      },
      reportExit: onExit,
      getGame: async () => ({ settings, pack: (await payload).pack }),
      start: () => {
        this.#isStarted = true;
        onStart();
      },
      showUpdate: (/** @type {Update} */ update) => {
        this.#handledSerial = update.requestSerial;
        this.#waitStart = performance.now();
        onUpdate(update);
      },
      listKeys: storage.listKeys.bind(storage),
      readText: storage.readText.bind(storage),
      writeText: storage.writeText.bind(storage),
      appendText: storage.appendText.bind(storage),
      removeKey: storage.removeKey.bind(storage),
      acquireLock: storage.acquireLock.bind(storage),
      releaseLock: storage.releaseLock.bind(storage),
    };
  }
}
