import { localHost } from "../connection/api.js";
import { button, h } from "../parts/common/dom.js";
import { logo } from "../parts/common/logo.js";
import { t } from "../text/text.js";
import { joinForm } from "./join-form.js";

/** @import { App } from "./app.js" */

/**
 * Says why this page is not at the table, and what can be done about it.
 * @param {App} app
 * @param {import("../state/session.js").Session} session
 * @param {string} reason
 */
export function farewellScreen(app, { code, isScreen: screen }, reason) {
  /** @type {(key: string, onClick: () => void, style?: string) => HTMLElement} */
  const way = (key, onClick, style = "primary") => button({ class: `button ${style}` }, onClick, t(key));
  const retry = () => [way("farewell.retry", () => app.go(code, { screen }))];
  const knock = () => [way("farewell.knock", () => app.go(code, { knock: true }), "")];
  /** @type {Record<string, () => HTMLElement[]>} */
  const ways = {
    replaced: () => [
      way("farewell.take_back", () => app.go(code)),
      ...(localHost ? [] : [way("farewell.someone_else", () => app.go(code, { asNewcomer: true }), "")]),
    ],
    outdated: () => [way("farewell.reload", () => location.reload())],
    no_table: () => (localHost ? [] : [joinForm(app, code)]),
    removed: knock,
    kept_out: knock,
    moved: () => [way("farewell.join_again", () => app.go(code), "")],
    no_storage: retry,
    locked: retry,
    full: retry,
    server_full: retry,
    too_many_codes: retry,
    too_many_sockets: retry,
  };
  const panel = h(
    "div",
    { class: "panel name-form" },
    h("h1", {}, t(`farewell.${reason}`, { code: code.slice(0, 12) })),
    ...(ways[reason]?.() ?? []),
  );
  return h(
    "div",
    { class: "page centred" },
    logo(),
    panel,
    way("home.back", () => app.go(""), "quiet"),
  );
}

/** @param {App} app */
export const connectingScreen = (app) =>
  h(
    "div",
    { class: "page centred connecting" },
    logo(),
    h("h1", { class: "note" }, t("connecting")),
    h("p", { class: "advice later", role: "status" }, t("connecting.advice")),
    button({ class: "button quiet" }, () => app.go(""), t("home.back")),
  );
