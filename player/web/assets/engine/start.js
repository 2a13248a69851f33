// Runs cmd/tilery-web. This script follows wasm_exec.js, both in the page and in the Worker that is made from it.

/**
 * Runs the WebAssembly module that is the first message on port. The module then takes over port.
 * @param {EnginePort} port
 */
function serveTileryEngine(port) {
  port.onmessage = async ({ data: wasm }) => {
    let reason = "The engine has stopped unexpectedly.";
    try {
      const go = new Go();
      const module = wasm instanceof WebAssembly.Module ? wasm : await WebAssembly.compile(wasm);
      const instance = await WebAssembly.instantiate(module, go.importObject);
      Object.assign(globalThis, { tileryPort: port });
      await go.run(instance);
    } catch (error) {
      reason = `The engine cannot run in this browser: ${error}`;
    }
    port.postMessage({ method: "reportExit", args: [reason] });
  };
  port.postMessage({ method: "requestModule", args: [] });
}

if (typeof document === "undefined") {
  serveTileryEngine(/** @type {EnginePort} */ (/** @type {unknown} */ (globalThis)));
}
