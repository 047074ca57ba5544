// Watches the WebRTC connections that Trystero makes for one room, and closes those that are stuck or misused.

const JOIN_WITHIN = 10; // Seconds. Trystero would wait for up to two minutes, deaf to that peer meanwhile.
// In a second, Trystero's own included. It is well over the table's limit, since the table says why it refuses.
const MOST_FRAMES = 1000;

export class Connections {
  /** @type {Map<RTCPeerConnection, {waited: number, frames: number}>} */
  #open = new Map();
  #noRoute;
  /** What Trystero is given in place of `RTCPeerConnection`. */
  Connection;

  /** @param {() => void} noRoute A peer answered through a relay, and could not be reached. */
  constructor(noRoute) {
    this.#noRoute = noRoute;
    const open = this.#open;
    this.Connection = class extends RTCPeerConnection {
      #counts = { waited: 0, frames: 0 };
      #hasChannel = false;
      #hasConnected = false;
      #isDescribed = false;

      /** @param {RTCConfiguration} configuration */
      constructor(configuration) {
        super(configuration);
        open.set(this, this.#counts);
        this.addEventListener("datachannel", ({ channel }) => this.#watch(channel));
        this.addEventListener("track", () => this.close());
        this.addEventListener("connectionstatechange", () => {
          this.#hasConnected ||= this.connectionState === "connected";
          if (this.connectionState === "failed" && !this.#hasConnected) noRoute();
        });
      }

      /** @param {string} label */
      createDataChannel(label) {
        return this.#watch(super.createDataChannel(label));
      }

      /**
       * Only once, so that the description always names the certificate that the peer connected with.
       * @param {RTCSessionDescriptionInit} description
       */
      async setRemoteDescription(description) {
        if (this.#isDescribed) return this.close();
        this.#isDescribed = true;
        await super.setRemoteDescription(description);
      }

      close() {
        if (!open.delete(this)) return;
        super.close();
        // Browsers close in silence, and Trystero would go on counting the peer as present.
        queueMicrotask(() => this.dispatchEvent(new Event("connectionstatechange")));
      }

      /** @param {RTCDataChannel} channel */
      #watch(channel) {
        if (this.#hasChannel) this.close();
        this.#hasChannel = true;
        channel.addEventListener("message", () => ++this.#counts.frames > MOST_FRAMES && this.close());
        return channel;
      }
    };
  }

  /** Call it once a second. @param {RTCPeerConnection[]} joined Those of the room's peers. */
  tick(joined) {
    for (const [connection, counts] of this.#open) {
      counts.frames = 0;
      if (joined.includes(connection) || ++counts.waited <= JOIN_WITHIN) continue;
      if (connection.remoteDescription && connection.connectionState !== "connected") this.#noRoute();
      connection.close();
    }
  }

  /** @param {RTCPeerConnection[]} kept */
  closeAllBut(kept) {
    for (const connection of this.#open.keys()) if (!kept.includes(connection)) connection.close();
  }
}
