import "./browser.js";
import assert from "node:assert/strict";
import { test } from "node:test";
import { useLocalHost } from "../../src/flashdown/web/connection/api.js";
import { remember, rememberToken } from "../../src/flashdown/web/state/memory.js";
import { Session } from "../../src/flashdown/web/state/session.js";
import { yourGames } from "../../src/flashdown/web/state/your-games.js";

document.addEventListener = () => {};
globalThis.WebSocket ??= { OPEN: 1 };

/** The lines under Your games, once a page in that role has been sent away from a finished match. */
function linesAfter(role, reason) {
  const socket = { send() {}, close() {} };
  useLocalHost({ openSocket: () => socket, friends: { roleAt: () => role } });
  remember("games", { CDFHJ: { code: "CDFHJ", kind: "table", at: Date.now(), players: [], over: true } });
  rememberToken("CDFHJ", "token");
  const visit = new AbortController();
  new Session("CDFHJ", {}, visit.signal);
  socket.onmessage({ data: JSON.stringify({ type: "goodbye", reason }) });
  visit.abort();
  return yourGames().map(([, { kind }]) => kind);
}

for (const [reason, lines] of Object.entries({
  removed: ["table"],
  moved: ["screen"],
  left: ["screen"],
  erased: [],
}))
  test(`only the hosting browser can keep a table listed after "${reason}"`, () => {
    assert.deepEqual(linesAfter("hosting", reason), lines);
    assert.deepEqual(linesAfter("guest", reason), []);
  });
