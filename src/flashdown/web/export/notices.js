// What the exported app says of itself: that it is starting, cannot, is ready offline, or is not saving.

import { HOME } from "../connection/api.js";
import { setup } from "../connection/setup.js";
import { icon } from "../parts/art/glyphs.js";
import { logo } from "../parts/art/logo.js";
import { button, h, set, setText, slot } from "../parts/common/dom.js";
import { warning } from "../parts/common/warnings.js";
import { t } from "../text/text.js";

/** @import { Engine } from "./engine.js" */
/** @import { Offline } from "./offline.js" */

/** For a device that cannot run the game: a link to the server that the site was exported with, or else how to get one. */
function serverAdvice() {
  const href = setup.exported?.server;
  return href
    ? h("a", { class: "button big light", href }, icon("people"), t("export.to_server"))
    : h("p", {}, t("export.no_server"));
}

/** "Play with friends" on a site that names a server. @param {import("../screens/app.js").App} app */
export const serverScreen = (app) =>
  h(
    "div",
    { class: "page centred" },
    logo(),
    h(
      "section",
      { class: "panel name-form" },
      h("h1", {}, t("home.friends")),
      h("p", {}, t("export.friends")),
      button({ class: "button primary" }, () => app.step("passing"), icon("phone"), t("home.pass")),
      button({ class: "button" }, () => app.step("real cards"), icon("cards"), t("home.real_cards")),
      serverAdvice(),
    ),
    button({ class: "button small quiet" }, () => app.go(""), t("home.back")),
  );

/** @type {(engine: Engine, until: AbortSignal) => HTMLElement} */
function startingPart(engine, until) {
  const el = h("div", { class: "starting" });
  const [bar, words] = [h("progress", { "aria-label": t("export.starting") }), h("p")];
  const show = slot(el);
  const retry = () => button({ class: "button primary" }, () => engine.start(), t("boot.retry"));
  function update() {
    const { progress, downloading, trouble } = engine;
    el.hidden = engine.ready;
    show(trouble, () =>
      trouble
        ? [
            h("p", { role: "alert" }, t(`export.${trouble}`)),
            trouble !== "old" && retry(),
            trouble !== "cut" && serverAdvice(),
          ]
        : [words, bar],
    );
    setText(words, t(downloading ? "export.fetching" : "export.starting"));
    bar.value = progress;
  }
  engine.changed.listen(update, until);
  addEventListener("online", () => engine.trouble === "cut" && engine.start(), { signal: until });
  update();
  return el;
}

/** @type {(engine: Engine) => Promise<boolean>} False if the player gives up. */
export function waitFor(engine) {
  if (engine.ready) return Promise.resolve(true);
  const waiting = new AbortController();
  const cancel = button({ class: "button small quiet" }, () => el.close(), t("choice.cancel"));
  const el = h(
    "dialog",
    { class: "panel waiting", "aria-label": t("export.starting") },
    startingPart(engine, waiting.signal),
    cancel,
  );
  document.body.append(el);
  el.showModal();
  engine.changed.listen(() => engine.ready && el.close(), waiting.signal);
  let left = false;
  const leave = () => {
    left = true;
    el.close();
  };
  addEventListener("popstate", leave, { signal: waiting.signal });
  return new Promise((resolve) => {
    el.onclose = () => {
      waiting.abort();
      el.remove();
      resolve(engine.ready && !left);
    };
  });
}

/** @type {(engine: Engine, offline: Offline, begun: boolean, until: AbortSignal) => HTMLElement} Empty until the engine has begun. */
export function homeStatus(engine, offline, begun, until) {
  const kept = h("p", { class: "ready-offline", role: "status" });
  const show = slot(kept);
  function update() {
    const state = engine.ready && (offline.ready ? "ready_offline" : "not_offline");
    set(kept, { "data-ready": state === "ready_offline" });
    show(state, () => [state === "ready_offline" && icon("check"), state && t(`export.${state}`)]);
  }
  for (const each of [offline, engine]) each.changed.listen(update, until);
  update();
  const el = h("div", { class: "app-status", hidden: !begun }, startingPart(engine, until), kept);
  engine.changed.listen(() => set(el, { hidden: false }), until);
  return el;
}

export function homeFooter() {
  // Only Safari on an iPhone or iPad has this, and it is false until the app is on the home screen.
  const mayInstall = /** @type {{standalone?: boolean}} */ (navigator).standalone === false;
  const text = h("pre", { lang: "en" });
  const licences = h("details", { class: "licences" }, h("summary", {}, t("export.licences")), text);
  // Not a link, since an installed app has no Back button.
  const fill = async () => text.append(await (await fetch(new URL("licences.txt", HOME))).text());
  licences.addEventListener("click", fill, { once: true });
  return [
    mayInstall &&
      h("section", { class: "panel" }, h("h2", {}, t("export.install")), h("p", {}, t("export.install.how"))),
    licences,
  ];
}

/** It can be put away, since play goes on and needs the room. @param {Engine} engine */
export function warnWhenUnsaved(engine) {
  const { signal } = new AbortController();
  const warn = warning("not-saving", signal, { closable: true });
  engine.changed.listen(() => warn(engine.saved ? "" : t("export.unsaved")), signal);
}
