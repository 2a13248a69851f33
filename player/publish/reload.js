// Passes each new version of the pack from the playtest server to the page. This is a classic script.

/** @param {{pack: Uint8Array} | {error: string}} detail */
function dispatchReloadEvent(detail) {
  dispatchEvent(new CustomEvent("tilery-reload", { detail }));
}

/**
 * Requests each version of the pack that follows version, until the server stops.
 * @param {string} version
 */
async function pollPackVersions(version) {
  for (;;) {
    const response = await fetch(`pack?after=${version}`);
    version = response.headers.get("Tilery-Version") ?? "";
    if (response.ok) {
      dispatchReloadEvent({ pack: new Uint8Array(await response.arrayBuffer()) });
    } else if (version) {
      dispatchReloadEvent({ error: await response.text() });
    } else {
      return; // another server has the port
    }
  }
}

{
  const initialVersion = document.currentScript?.dataset.version ?? "";
  // The page's module script adds its listener before the load event.
  addEventListener("load", async () => {
    try {
      await pollPackVersions(initialVersion);
    } catch {
      // The server has stopped. The game stays playable as it is.
    }
  });
}
