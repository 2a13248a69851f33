const mutedKey = "muted";
const musicVolume = 0.5;

/** Plays the sound effects and the music. A browser allows that only after a key press or a tap. */
export class AudioPlayer {
  #storage;
  #isMuted;
  /** @type {AudioContext | null} */
  #context = null;
  /** The decoded effects by name. One that cannot be decoded is null. @type {Map<string, Promise<AudioBuffer | null>>} */
  #effects = new Map();
  #music = Object.assign(new Audio(), { loop: true, volume: musicVolume });
  #musicURL = "";

  /** @param {import("./storage.js").GameStorage} storage keeps the choice to mute */
  constructor(storage) {
    this.#storage = storage;
    this.#isMuted = storage.readText(mutedKey) === "true";
    for (const type of ["keyup", "pointerup"]) {
      addEventListener(type, () => this.#syncPlayback());
    }
    document.addEventListener("visibilitychange", () => this.#syncPlayback());
  }

  get isMuted() {
    return this.#isMuted;
  }

  toggleMuted() {
    this.#isMuted = !this.#isMuted;
    this.#storage.writeText(mutedKey, String(this.#isMuted));
    this.#syncPlayback();
  }

  /** @param {Update} update */
  playUpdate({ musicPath, events }) {
    for (const { name, data } of events.sounds) {
      // Creating an AudioContext can block for several frames, so the move is drawn first.
      requestAnimationFrame(() => setTimeout(() => this.#playEffect(name)));
      if (data.length > 0) {
        this.#effects.set(name, new OfflineAudioContext(1, 1, 44100).decodeAudioData(data.buffer).catch(() => null));
      }
    }
    if (events.music.length > 0 || (this.#musicURL && !musicPath)) {
      this.#replaceMusic(events.music);
    }
  }

  stopMusic() {
    this.#replaceMusic(new Uint8Array());
  }

  #isAudible() {
    return !this.#isMuted && !document.hidden;
  }

  /** @param {string} name */
  async #playEffect(name) {
    const buffer = await this.#effects.get(name);
    if (!buffer || !this.#isAudible() || navigator.userActivation?.hasBeenActive === false) {
      return;
    }
    this.#context ??= new AudioContext();
    this.#syncPlayback();
    const source = new AudioBufferSourceNode(this.#context, { buffer });
    source.connect(this.#context.destination);
    source.start();
  }

  /** @param {Bytes} data empty for no music */
  #replaceMusic(data) {
    URL.revokeObjectURL(this.#musicURL);
    this.#musicURL = data.length > 0 ? URL.createObjectURL(new Blob([data])) : "";
    if (this.#musicURL) {
      this.#music.src = this.#musicURL;
    }
    this.#syncPlayback();
  }

  #syncPlayback() {
    if (!this.#isAudible() && this.#context) {
      void this.#context.close(); // which ends the effects that are playing
      this.#context = null;
    }
    void this.#context?.resume();
    if (this.#isAudible() && this.#musicURL) {
      this.#music.play().catch(() => {}); // the next key press or tap tries again
    } else {
      this.#music.pause();
    }
  }
}
