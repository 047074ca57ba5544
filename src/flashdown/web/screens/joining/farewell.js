import { localHost, roleAt } from "../../connection/api.js";
import { logo } from "../../parts/art/logo.js";
import { confirmedButton } from "../../parts/common/confirm.js";
import { button, h } from "../../parts/common/dom.js";
import { guardedHomeButton } from "../../parts/people/leave-buttons.js";
import { t } from "../../text/text.js";
import { joinForm } from "./join-form.js";

/** @import { App } from "../app.js" */

/**
 * Says why this page is not at the table, and what can be done about it.
 * @param {App} app
 * @param {import("../../state/session.js").Session} session
 * @param {string} reason
 */
export function farewellScreen(app, { code, isScreen: screen, goodbye, token }, reason) {
  /** @type {(key: string, onClick: () => void, style?: string) => HTMLElement} */
  const action = (key, onClick, style = "primary") => button({ class: `button ${style}` }, onClick, t(key));
  const retry = () => [action("farewell.retry", () => app.go(code, { screen }))];
  const askBack = () => [action("farewell.knock", () => app.go(code, { returning: true }), "")];
  function deleted() {
    if (!goodbye?.undoable) return retry();
    const erase = () => app.go(code, { deleted: "erase" });
    return [
      h("p", {}, t("farewell.undo.about")),
      action("farewell.undo", () => app.go(code, { deleted: "undo" })),
      ...(goodbye.erasable ? [confirmedButton("button quiet", "farewell.erase", erase)] : []),
    ];
  }
  const goOn = () => [action("farewell.join_again", () => app.go(code), "")];
  const runsHere = ["alone", "hosting"].includes(roleAt(code)); // Then one window has it at a time.
  /** @type {Record<string, () => HTMLElement[]>} */
  const actions = {
    replaced: () => [
      action("farewell.take_back", () => app.go(code, { screen })),
      ...(runsHere ? [] : [action("farewell.someone_else", () => app.go(code, { asNewcomer: true }), "")]),
    ],
    outdated: () => [action("farewell.reload", () => location.reload())],
    no_table: () => [localHost ? h("p", {}, t("friends.open_elsewhere")) : joinForm(app, code)],
    not_here: retry,
    deleted,
    declined: retry,
    bad_link: goOn,
    removed: askBack,
    kept_out: askBack,
    moved: goOn,
    no_storage: retry,
    locked: retry,
    full: retry,
    server_full: retry,
    too_many_codes: retry,
    too_many_sockets: retry,
  };
  // Someone who has a seat there did not mistype its code.
  const told = reason === "no_table" && token && !runsHere ? "not_here" : reason;
  const more = actions[told]?.() ?? [];
  if (roleAt(code) === "hosting" && ["moved", "removed", "kept_out"].includes(reason))
    more.push(h("p", {}, t("friends.keep_open")));
  return messageScreen(app, t(`farewell.${told}`, { code: code.slice(0, 12) }), ...more);
}

/** @type {(app: App, title: string, ...more: HTMLElement[]) => HTMLElement} */
export const messageScreen = (app, title, ...more) =>
  h(
    "div",
    { class: "page centred" },
    logo(),
    h("div", { class: "panel name-form" }, h("h1", {}, title), ...more),
    guardedHomeButton(() => app.go("")),
  );

/** @param {App} app */
export const connectingScreen = (app) =>
  h(
    "div",
    { class: "page centred connecting" },
    logo(),
    h("h1", { class: "note" }, t("connecting")),
    h("p", { class: "advice later", role: "status" }, t("connecting.advice")),
    guardedHomeButton(() => app.go("")),
  );
