// Games in the browser's local storage, which all tabs of the site share.

const PREFIX = "qiju.game.";

/** @typedef {{restore(name: string, text: string): string | undefined, forget(name: string): void}} Keeper */

function storedNames() {
  try {
    const keys = Object.keys(localStorage).filter((key) => key.startsWith(PREFIX));
    return keys.map((key) => key.slice(PREFIX.length));
  } catch {
    // The browser forbids storage, which the first save will say.
    return [];
  }
}

export class Store {
  /** Each game's text as this tab's lobby has it. @type {Map<string, ?string>} */
  #known = new Map();
  #changed;

  /** @param {() => void} changed Called when any tab has changed a game. */
  constructor(changed) {
    this.#changed = changed;
    addEventListener("storage", changed);
  }

  /** @param {string} name @param {string} text */
  save(name, text) {
    return this.#write(() => {
      localStorage.setItem(PREFIX + name, text);
      this.#known.set(name, text);
    });
  }

  /** @param {string} name */
  remove(name) {
    return this.#write(() => {
      localStorage.removeItem(PREFIX + name);
      this.#known.delete(name);
    });
  }

  /** Gives the cause if the write fails. @param {() => void} write */
  #write(write) {
    try {
      write();
    } catch (error) {
      return String(error);
    }
    this.#changed();
    return undefined;
  }

  /** Tells the lobby what other tabs have changed. @param {Keeper} lobby */
  refresh(lobby) {
    for (const name of new Set([...storedNames(), ...this.#known.keys()])) {
      const text = localStorage.getItem(PREFIX + name);
      if (text === this.#known.get(name)) continue;
      this.#known.set(name, text);
      const damage = text === null ? lobby.forget(name) : lobby.restore(name, text);
      if (damage) console.warn(`The stored game ${name} is damaged: ${damage}`);
    }
  }
}
