// How a guest knows that it has reached the hosting browser, and not another guest, who has the same secret.
//
// The host signs the guest's challenge with the certificates at both ends of their connection. Someone in the
// middle has a connection to each, with other certificates, so a proof that is passed on does not fit.

import { fingerprintOf, sign, verify } from "./keys.js";

/** @typedef {{publicKey: string, signature: string}} Proof */

/**
 * Every DTLS fingerprint in it, since a browser heeds only one, and a liar may list the host's beside its own.
 * @param {RTCSessionDescription | null} description
 */
export function certificatesOf(description) {
  const found = description?.sdp.toLowerCase().match(/fingerprint:.*/g);
  if (!found) throw new Error("The connection has no certificate.");
  return [...new Set(found.map((line) => line.trim()))].sort();
}

/** @type {(challenge: string, host: RTCSessionDescription | null, guest: RTCSessionDescription | null) => string} */
const statement = (challenge, host, guest) =>
  JSON.stringify(["flashdown host", challenge, certificatesOf(host), certificatesOf(guest)]);

/** @type {(keys: import("./keys.js").KeyPair, challenge: string, connection: RTCPeerConnection) => Promise<Proof>} */
export async function prove({ publicKey, privateKey }, challenge, { localDescription, remoteDescription }) {
  const signature = await sign(privateKey, statement(challenge, localDescription, remoteDescription));
  return { publicKey, signature };
}

/** @type {(proof: Proof, fingerprint: string, challenge: string, connection: RTCPeerConnection) => Promise<boolean>} */
export async function isProved(proof, fingerprint, challenge, { localDescription, remoteDescription }) {
  try {
    if ((await fingerprintOf(proof.publicKey)) !== fingerprint) return false;
    const text = statement(challenge, remoteDescription, localDescription);
    return await verify(proof.publicKey, proof.signature, text);
  } catch {
    return false; // It is not even a key or a signature.
  }
}
