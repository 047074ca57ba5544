// The room that a TV's short code names.

import { joinRoom, relaysReached } from "./network.js";
import { certificatesOf } from "./proof.js";

/** @type {import("./pairing-ends.js").Enter} */
export async function enterRoom(code, passive, { joined, heard, left }, until) {
  let unreachable = false;
  const onNoRoute = () => {
    unreachable = true;
  };
  const room = await joinRoom(`tv ${code}`, code, { passive, onNoRoute });
  const action = room.makeAction("pairing");
  action.onMessage = (message, { peerId }) => heard(peerId, message);
  room.onPeerJoin = joined ?? null;
  room.onPeerLeave = left;
  let sending = Promise.resolve();
  const leave = () => sending.then(() => room.leave()); // Its last word must not be overtaken by its farewell.
  if (until.aborted) leave();
  else until.addEventListener("abort", leave);
  return {
    send(peer, message) {
      sending = action.send(message, { target: peer }).catch(() => {}); // Its end gives up in time.
    },
    fingerprints(peer) {
      const { localDescription, remoteDescription } = room.getPeers()[peer];
      return { own: certificatesOf(localDescription), theirs: certificatesOf(remoteDescription) };
    },
    trouble: () => (unreachable ? "no_route" : relaysReached() ? "no_host" : "no_relay"),
  };
}
