/** A value longer than this is written at most once in flushDelay milliseconds, since each write copies all of it. */
const maxImmediateLength = 64 << 10;
const flushDelay = 1000;

/**
 * One game's part of localStorage, as web.Storage describes it. Each value is the time of its write, a line break
 * and the text. Every write replaces a whole value, so two tabs cannot interleave theirs, even without Web Locks.
 */
export class GameStorage {
  #prefix;
  #showWarning;
  /** The values that localStorage does not have yet, by key. @type {Map<string, string>} */
  #unsavedValues = new Map();
  /** The text that this tab last wrote to each key that it has locked. @type {Map<string, string>} */
  #lockedTexts = new Map();
  /** The function that releases each lock, by key. @type {Map<string, () => Promise<unknown>>} */
  #lockReleasers = new Map();
  /** @type {Storage | null} */
  #localStorage = null;
  #flushTimer = 0;

  /**
   * @param {Settings} settings
   * @param {(text: string) => void} showWarning receives "" once the warning has ceased to apply
   */
  constructor(settings, showWarning) {
    this.#prefix = `tilery/${settings.id}/`;
    this.#showWarning = showWarning;
    if (settings.isPlaytest) {
      return;
    }
    addEventListener("pagehide", () => this.#flushValues());
    document.addEventListener("visibilitychange", () => this.#flushValues());
    try {
      this.#localStorage = window.localStorage;
    } catch {
      // The getter throws in a sandboxed frame, and where site data is blocked.
    }
    if (!this.#localStorage) {
      showWarning("Saving is off: this browser blocks storage here.");
    }
  }

  /** @param {string} prefix */
  listKeys(prefix) {
    const storedKeys = Object.keys(this.#localStorage ?? {})
      .filter((name) => name.startsWith(this.#prefix))
      .map((name) => name.slice(this.#prefix.length));
    const keys = new Set([...storedKeys, ...this.#unsavedValues.keys()].filter((key) => key.startsWith(prefix)));
    const getWriteTime = (/** @type {string} */ key) => parseInt(this.#readValue(key) ?? "") || 0;
    return [...keys].sort((a, b) => getWriteTime(b) - getWriteTime(a));
  }

  /** @param {string} key */
  readText(key) {
    const value = this.#readValue(key);
    return value === null ? null : value.slice(value.indexOf("\n") + 1);
  }

  /**
   * @param {string} key
   * @param {string} text
   */
  writeText(key, text) {
    if (this.#lockReleasers.has(key)) {
      this.#lockedTexts.set(key, text);
    }
    this.#unsavedValues.set(key, `${Date.now()}\n${text}`);
    if (text.length > maxImmediateLength) {
      this.#flushTimer ||= window.setTimeout(() => this.#flushValues(), flushDelay);
    } else {
      this.#flushValues();
    }
  }

  /**
   * @param {string} key
   * @param {string} text
   */
  appendText(key, text) {
    this.writeText(key, this.#lockedTexts.get(key) + text);
  }

  /** @param {string} key */
  removeKey(key) {
    this.#unsavedValues.delete(key);
    this.#localStorage?.removeItem(this.#prefix + key);
    this.#flushValues();
  }

  /**
   * @param {string} key
   * @param {boolean} waits
   * @returns {Promise<boolean>}
   */
  async acquireLock(key, waits) {
    this.#lockReleasers.set(key, async () => {});
    if (!this.#localStorage || !navigator.locks) {
      return true;
    }
    return new Promise((resolve) => {
      const request = navigator.locks.request(this.#prefix + key, { ifAvailable: !waits }, async (lock) => {
        resolve(lock !== null);
        if (!lock) {
          this.#lockReleasers.delete(key);
          return;
        }
        await new Promise((release) => {
          this.#lockReleasers.set(key, () => {
            release(undefined);
            return request;
          });
        });
      });
      request.catch(() => resolve(true)); // an opaque origin has no locks
    });
  }

  /** @param {string} key */
  async releaseLock(key) {
    this.#flushValues();
    const release = this.#lockReleasers.get(key);
    this.#lockReleasers.delete(key);
    this.#lockedTexts.delete(key);
    await release?.();
  }

  async releaseAllLocks() {
    await Promise.all([...this.#lockReleasers.keys()].map((key) => this.releaseLock(key)));
  }

  /** @param {string} key */
  #readValue(key) {
    return this.#unsavedValues.get(key) ?? this.#localStorage?.getItem(this.#prefix + key) ?? null;
  }

  #flushValues() {
    clearTimeout(this.#flushTimer);
    this.#flushTimer = 0;
    if (!this.#localStorage) {
      return;
    }
    for (const [key, value] of this.#unsavedValues) {
      try {
        this.#localStorage.setItem(this.#prefix + key, value);
        this.#unsavedValues.delete(key);
      } catch {
        // The quota is exhausted. The previous value is intact, and the next write tries again.
      }
    }
    this.#showWarning(this.#unsavedValues.size > 0 ? "Saving is off: this browser's storage is full." : "");
  }
}
