// The short code that a TV types, and the pictures that show whom it has reached.

const LETTERS = "CDFHJKMNPRTWX3479"; // A table's, from `table/names.py`.
export const CODE_LENGTH = 6; // One more than a table's, so that neither is taken for the other.
const PICTURES_SHOWN = 4;

/** @type {<T>(choices: ArrayLike<T>, numbers: Uint32Array) => T[]} */
const pick = (choices, numbers) => Array.from(numbers, (number) => choices[number % choices.length]);

export const newCode = () => pick(LETTERS, crypto.getRandomValues(new Uint32Array(CODE_LENGTH))).join("");

/** @type {(typed: string) => string | null} */
export function readCode(typed) {
  const code = typed.replace(/[\s\p{Pd}\p{Cf}]/gu, "").toUpperCase();
  return code.length === CODE_LENGTH && [...code].every((letter) => LETTERS.includes(letter)) ? code : null;
}

/** @param {unknown[]} parts */
async function hash(...parts) {
  const bytes = new TextEncoder().encode(JSON.stringify(parts));
  const digest = new DataView(await crypto.subtle.digest("SHA-256", bytes));
  return Uint32Array.from({ length: 8 }, (_, place) => digest.getUint32(4 * place));
}

/** Binds its sender to a nonce, without telling what that is. @param {unknown} nonce */
export const commitmentTo = async (nonce) => (await hash("commitment", nonce)).join();

/** @typedef {{nonce: unknown, fingerprints: string[]}} Share One end's random part, and its DTLS fingerprints. */

/** @type {(host: Share, tv: Share, pictures: string[]) => Promise<string[]>} */
export async function picturesFor(host, tv, pictures) {
  const numbers = await hash("pictures", host.nonce, host.fingerprints, tv.nonce, tv.fingerprints);
  return pick(pictures, numbers.slice(0, PICTURES_SHOWN));
}
