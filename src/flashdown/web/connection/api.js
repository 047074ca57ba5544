// The few requests that go outside the socket.

/** @import { Forms, Invite, Level, Refusal, Settings } from "./wire.js" */

/** Where the game is served. A proxy may have put it under a path. */
export const HOME = new URL("../..", import.meta.url);

/** @returns {Promise<Forms>} */
export const fetchForms = async () => (await fetch(new URL("api/forms", HOME))).json();

/**
 * @param {{settings: Settings, name?: string, bots?: Level[], start?: boolean}} request
 * @returns {Promise<{code: string, token: string | null} | {refusal: Refusal}>}
 */
export async function createTable(request) {
  try {
    const headers = { "Content-Type": "application/json" };
    const response = await fetch(new URL("api/tables", HOME), {
      method: "POST",
      headers,
      body: JSON.stringify(request),
    });
    return await response.json();
  } catch {
    return { refusal: { code: "offline" } };
  }
}

/**
 * @param {string} code
 * @returns {Promise<Invite | null>}
 */
export async function fetchInvite(code) {
  try {
    const response = await fetch(
      new URL(`api/tables/${code}/invite?page=${encodeURIComponent(HOME.href)}`, HOME),
    );
    return response.ok ? await response.json() : null;
  } catch {
    return null;
  }
}
