/**
 * Something that can be listened to.
 * @template T
 */
export class Signal {
  /** @type {Set<(value: T) => void>} */
  #listeners = new Set();

  /**
   * @param {(value: T) => void} listener
   * @param {AbortSignal} [until] Without one, it listens for as long as the page lives.
   * @param {{first?: boolean}} [how] `first` is for state that the other listeners read.
   */
  listen(listener, until, { first = false } = {}) {
    this.#listeners = new Set(first ? [listener, ...this.#listeners] : [...this.#listeners, listener]);
    until?.addEventListener("abort", () => this.#listeners.delete(listener));
  }

  /** @param {T} value */
  emit(value) {
    for (const listener of [...this.#listeners]) listener(value);
  }
}
