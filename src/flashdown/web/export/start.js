// Makes this page its own server. Only the exported app loads it.

import { useLocalHost } from "../connection/api.js";
import { button, h } from "../parts/common/dom.js";
import { logo } from "../parts/common/logo.js";
import { t } from "../text/text.js";
import { Engine } from "./engine.js";
import { LocalSocket } from "./local-socket.js";
import { homeFooter, homeStatus, serverAdvice, waitFor, warnWhenUnsaved } from "./notices.js";
import { Offline } from "./offline.js";
import { keepSpareMemory } from "./spare-memory.js";

/** @param {import("./python.js").EngineFiles} files */
export async function startLocally(files) {
  await keepSpareMemory();
  const [engine, offline] = [new Engine(files), new Offline()];
  warnWhenUnsaved(engine);
  // A first visit fetches the engine once, before the copy is made. A kept site may need its update to start.
  engine.changed.listen(() => engine.ready && offline.keep(), new AbortController().signal);
  if (offline.ready) offline.keep();
  engine.startIfSafe();

  useLocalHost({
    whenReady: () => waitFor(engine),
    async createTable(request) {
      navigator.storage?.persist?.().catch(() => {});
      if (!(await waitFor(engine))) return null;
      const port = engine.ask({ create: JSON.stringify(request) });
      const asked = new AbortController();
      return new Promise((resolve) => {
        port.onmessage = ({ data }) => resolve(data);
        engine.changed.listen(() => engine.trouble && resolve(null), asked.signal);
      }).finally(() => asked.abort());
    },
    openSocket(code) {
      if (!engine.ready && !document.querySelector("dialog.waiting")) waitFor(engine);
      return /** @type {WebSocket} */ (/** @type {unknown} */ (new LocalSocket(engine.ask({ open: code }))));
    },
    homeStatus(until) {
      offline.atHome(until);
      return homeStatus(engine, offline, until);
    },
    homeFooter,
    friendsScreen: (goHome) =>
      h(
        "div",
        { class: "page centred" },
        logo(),
        h(
          "section",
          { class: "panel name-form" },
          h("h1", {}, t("home.friends")),
          h("p", {}, t("export.friends")),
          serverAdvice(),
        ),
        button({ class: "button small quiet" }, goHome, t("home.back")),
      ),
  });
}
