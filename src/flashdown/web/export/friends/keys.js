// Secrets, and the key with which a hosting browser proves itself. All of them are text that fits in a link.

const CURVE = { name: "ECDSA", namedCurve: "P-256", hash: "SHA-256" };
const SECRET_BYTES = 16;

/** @typedef {{publicKey: string, privateKey: string}} KeyPair */

/** @param {ArrayBuffer} bytes */
const toText = (bytes) =>
  btoa(String.fromCharCode(...new Uint8Array(bytes)))
    .replaceAll("+", "-")
    .replaceAll("/", "_")
    .replaceAll("=", "");

/** @param {string} text */
const fromText = (text) =>
  Uint8Array.from(atob(text.replaceAll("-", "+").replaceAll("_", "/")), (each) => each.charCodeAt(0));

export const newSecret = () => toText(crypto.getRandomValues(new Uint8Array(SECRET_BYTES)).buffer);

/** @returns {Promise<KeyPair>} */
export async function newKeyPair() {
  const { publicKey, privateKey } = await crypto.subtle.generateKey(CURVE, true, ["sign", "verify"]);
  return {
    publicKey: toText(await crypto.subtle.exportKey("raw", publicKey)),
    privateKey: toText(await crypto.subtle.exportKey("pkcs8", privateKey)),
  };
}

/** @param {string} publicKey */
export const fingerprintOf = async (publicKey) =>
  toText((await crypto.subtle.digest("SHA-256", fromText(publicKey))).slice(0, SECRET_BYTES));

/** @type {(privateKey: string, text: string) => Promise<string>} */
export async function sign(privateKey, text) {
  const key = await crypto.subtle.importKey("pkcs8", fromText(privateKey), CURVE, false, ["sign"]);
  return toText(await crypto.subtle.sign(CURVE, key, new TextEncoder().encode(text)));
}

/** @type {(publicKey: string, signature: string, text: string) => Promise<boolean>} */
export async function verify(publicKey, signature, text) {
  const key = await crypto.subtle.importKey("raw", fromText(publicKey), CURVE, false, ["verify"]);
  return crypto.subtle.verify(CURVE, key, fromText(signature), new TextEncoder().encode(text));
}
