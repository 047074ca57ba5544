// The screens on the way to a table of friends, and what they say of others' services.

import { setup } from "../../connection/setup.js";
import { icon } from "../../parts/art/glyphs.js";
import { logo } from "../../parts/art/logo.js";
import { button, h, slot } from "../../parts/common/dom.js";
import { openLobby, problemLine } from "../../screens/home/opening.js";
import { messageScreen } from "../../screens/joining/farewell.js";
import { listOf, t } from "../../text/text.js";
import { troubleOf } from "./notices.js";
import { pairScreenForm } from "./pairing.js";

/** @import { App } from "../../screens/app.js" */

/** Each once, from addresses such as wss://host/path and turn:host:3478. @param {string[]} urls */
const hostsOf = (urls) =>
  listOf([...new Set(urls.map((url) => new URL(url.replace(/^\w+:\/*/, "http://")).hostname))]);

/** One plain line, which opens to name each service. */
export function servicesNote() {
  const { relays = [], ice = [] } = setup.exported?.friends ?? {};
  return h(
    "details",
    { class: "services" },
    h("summary", {}, t("friends.services")),
    h("p", {}, t("friends.relays", { hosts: hostsOf(relays) })),
    ice.length > 0 && h("p", {}, t("friends.ice", { hosts: hostsOf(ice.flatMap(({ urls }) => urls)) })),
    h("p", {}, t("friends.seen")),
  );
}

export const canConnect = () => isSecureContext && "RTCPeerConnection" in window;

const hostingAdvice = () =>
  canConnect()
    ? h("p", {}, t("friends.advice"))
    : h("p", { class: "problem" }, `${t("friends.no_webrtc")} ${t("friends.no_webrtc.advice")}`);

export const beforeHosting = () => h("div", { class: "before-hosting" }, servicesNote(), hostingAdvice());

/** @type {(app: App, body: HTMLElement) => HTMLElement} */
const page = (app, body) =>
  h(
    "div",
    { class: "page centred" },
    logo(),
    body,
    servicesNote(),
    button({ class: "button small quiet" }, () => app.go(""), t("home.back")),
  );

/** @type {(app: App, onPaired: Parameters<typeof pairScreenForm>[0], until: AbortSignal) => HTMLElement} */
export function tvScreen(app, onPaired, until) {
  const { problem, trying } = problemLine();
  const start = button(
    { class: "button big primary" },
    trying(() => openLobby(app)),
    icon("tv"),
    t("friends.tv.new"),
  );
  const ways = h(
    "div",
    { class: "tv-ways" },
    h("section", { class: "panel name-form" }, h("h1", {}, t("home.tv")), hostingAdvice(), problem, start),
    canConnect() &&
      h(
        "section",
        { class: "panel name-form" },
        h("h2", {}, t("friends.tv.join")),
        pairScreenForm(onPaired, until),
      ),
  );
  return page(app, ways);
}

/** Until a guest is through to the table. @type {(app: App, guest: import("./guest.js").Guest, until: AbortSignal) => HTMLElement} */
export function findingScreen(app, guest, until) {
  const panel = h("div", { class: "panel name-form finding", role: "status" });
  const show = slot(panel);
  function update() {
    const trouble = troubleOf(guest);
    panel.dataset.state = trouble ?? "connecting";
    show(trouble, () =>
      trouble
        ? [
            h("h1", {}, t(`friends.${trouble}`)),
            h("p", {}, t(`friends.${trouble}.advice`)),
            h("p", { class: "note" }, t("friends.trying")),
          ]
        : [h("h1", {}, t("connecting"))],
    );
  }
  guest.changed.listen(update, until);
  update();
  return page(app, panel);
}

/** @type {(app: App, why: string) => HTMLElement} */
export const refusedLinkScreen = (app, why) =>
  messageScreen(app, t(`friends.${why}`), h("p", {}, t(`friends.${why}.advice`)));
