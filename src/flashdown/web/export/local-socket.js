// As much of a WebSocket as `TableSocket` uses, over a port to the worker.

export class LocalSocket {
  /** @type {number} */
  readyState = WebSocket.OPEN;
  /** @type {(() => void) | null} */
  onopen = null;
  /** @type {(() => void) | null} */
  onclose = null;
  /** @type {((event: {data: string}) => void) | null} */
  onmessage = null;
  #port;

  /** @param {MessagePort} port A null closes it, from either end. */
  constructor(port) {
    this.#port = port;
    port.onmessage = (event) => {
      if (event.data !== null) return this.onmessage?.(event);
      this.readyState = WebSocket.CLOSED;
      this.onclose?.();
    };
  }

  /** @param {string} text */
  send(text) {
    this.#port.postMessage(text);
  }

  close() {
    this.readyState = WebSocket.CLOSED;
    this.#port.postMessage(null);
    this.#port.onmessage = null;
  }
}
