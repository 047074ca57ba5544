// Takes the place of Trystero, and of the relays and WebRTC under it. The test carries what pages say to each other.
// A page's `trouble` is what its network suffers from: "no_relay", "no_route" or "wrong_host".

window.networkUsed = true;

window.RTCPeerConnection = class extends EventTarget {
  connectionState = "failed";

  close() {}
};

window.WebSocket = class {
  static CONNECTING = 0;
  static OPEN = 1;
  static CLOSED = 3;
  readyState = 1;

  constructor() {
    queueMicrotask(() => this.onopen?.());
  }

  send() {
    queueMicrotask(() => (window.trouble === "no_relay" ? this.onclose?.() : this.onmessage?.({ data: '["OK","",true]' })));
  }

  close() {}
};

export const selfId = crypto.randomUUID().replaceAll("-", "").slice(0, 20);
export const schnorr = { keygen: () => ({ publicKey: [] }), signAsync: async () => [] };

export const createTopicStrategy = (strategy) => (config, name) => {
  const [peers, action] = [{}, { send: (data, { target }) => say({ to: target, data }) }];
  const say = (message) => window.broadcast({ name, from: selfId, passive: config.passive, ...message });
  const described = (id) => ({ sdp: `fingerprint:${window.trouble === "wrong_host" ? "another" : id}` });

  function part(id) {
    if (peers[id] && delete peers[id]) room.onPeerLeave?.(id);
  }

  function meet(id) {
    const close = () => peers[id] === connection && delete peers[id] && say({ to: id, bye: true });
    const connection = { localDescription: described(selfId), remoteDescription: described(id), close };
    peers[id] = connection;
    room.onPeerJoin?.(id);
  }

  function hear({ detail: { from, to = selfId, ...message } }) {
    if (message.name !== name || to !== selfId) return;
    if (message.bye) part(from);
    else if (message.data) action.onMessage?.(message.data, { peerId: from });
    else if (peers[from] || (config.passive && message.passive) || window.trouble === "no_relay") return;
    else if (window.trouble === "no_route") new config.rtcPolyfill().dispatchEvent(new Event("connectionstatechange"));
    else if (!config.passive && !message.offer) say({ to: from }); // A guest makes the offer.
    else {
      if (config.passive) say({ to: from, offer: true });
      meet(from);
    }
  }

  const relays = strategy.init();
  const end = strategy.subscribeTopic(relays, name, () => {}, { kind: "root" });
  function announce() {
    strategy.publishTopic(relays, name, "here", { kind: "announce" });
    if (window.trouble !== "no_relay") say({});
  }
  const room = {
    makeAction: () => action,
    getPeers: () => peers,
    async leave() {
      clearInterval(announcing);
      removeEventListener("heard", hear);
      end();
    },
  };
  const announcing = setInterval(announce, 1000);
  addEventListener("heard", hear);
  announce();
  return room;
};
