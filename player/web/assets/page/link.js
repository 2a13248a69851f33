// Converts between a Link and a URL's fragment: #level=NAME&seed=N&param.NAME=VALUE&replay=DATA.

const paramPrefix = "param.";
/** A small fragment could otherwise expand to gigabytes. */
const maxReplayBytes = 32 << 20;

/** @returns {Link} the link to the start of the game */
export function createStartLink() {
  return { level: "", seed: "", params: [], replay: "" };
}

/**
 * @param {string} fragment with or without its "#"
 * @returns {Promise<Link>}
 */
export async function parseFragment(fragment) {
  const query = new URLSearchParams(fragment.replace(/^#/, ""));
  const replay = query.get("replay");
  return {
    level: query.get("level") ?? "",
    seed: query.get("seed") ?? "",
    params: [...query]
      .filter(([name]) => name.startsWith(paramPrefix))
      .map(([name, value]) => ({ name: name.slice(paramPrefix.length), value })),
    replay: replay ? await decompressReplay(replay) : "",
  };
}

/**
 * Returns the page's URL with the fragment for link.
 * @param {Link} link
 */
export async function formatURL({ level, seed, params, replay }) {
  const entries = [
    ["level", level],
    ["seed", seed],
    ...params.map(({ name, value }) => [paramPrefix + name, value]),
    ["replay", replay && (await compressReplay(replay))],
  ];
  const url = new URL(location.href);
  url.hash = new URLSearchParams(entries.filter(([name, value]) => value || name.startsWith(paramPrefix))).toString();
  return url.href;
}

/**
 * Returns the link that reopens what update shows. It keeps the seed of previous only
 * while that seed is being played, so that a reload resumes the latest game.
 * @param {Link} previous
 * @param {Update} update
 * @returns {Link}
 */
export function findCurrentLink(previous, { game, status }) {
  if (!game) {
    return status === "menu" ? createStartLink() : previous;
  }
  if (game.playback && previous.replay) {
    return previous;
  }
  return { ...game.link, seed: game.link.seed === previous.seed ? previous.seed : "" };
}

/** @param {string} text */
async function compressReplay(text) {
  const stream = new Blob([text]).stream().pipeThrough(new CompressionStream("deflate"));
  const bytes = new Uint8Array(await new Response(stream).arrayBuffer());
  const base64 = btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
  return base64.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
}

/** @param {string} data a result of compressReplay */
async function decompressReplay(data) {
  let byteCount = 0;
  const sizeLimiter = new TransformStream({
    transform(chunk, controller) {
      byteCount += chunk.length;
      if (byteCount > maxReplayBytes) {
        throw new RangeError("the replay is too large");
      }
      controller.enqueue(chunk);
    },
  });
  try {
    const bytes = Uint8Array.from(atob(data.replaceAll("-", "+").replaceAll("_", "/")), (character) => character.charCodeAt(0));
    const stream = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("deflate")).pipeThrough(sizeLimiter);
    return await new Response(stream).text();
  } catch (cause) {
    const problem = byteCount > maxReplayBytes ? `is larger than ${maxReplayBytes >> 20} MB` : "is damaged or incomplete";
    throw new Error(`The replay in this link ${problem}.`, { cause });
  }
}
