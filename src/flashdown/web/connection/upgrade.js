// Loads the new page when the server has been upgraded.

import { setup } from "./setup.js";

const KEY = "flashdown.reloaded";
const NOT_AGAIN_WITHIN = 60_000;

/** Says whether it is reloading. It never tries twice, since a cache may keep serving the old page. */
export function reloadOnce() {
  try {
    const last = JSON.parse(sessionStorage.getItem(KEY) ?? "{}");
    if (last.client === setup.client || Date.now() - last.at < NOT_AGAIN_WITHIN) return false;
    sessionStorage.setItem(KEY, JSON.stringify({ client: setup.client, at: Date.now() }));
  } catch {
    return false; // With nowhere to note it, it could go on for ever.
  }
  location.reload();
  return true;
}
