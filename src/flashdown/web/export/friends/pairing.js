// Adding a TV, as people see it: the hosting page's dialog, and the TV's form.

import { HOME } from "../../connection/api.js";
import { icon } from "../../parts/art/glyphs.js";
import { portrait } from "../../parts/art/portraits.js";
import { dialog } from "../../parts/common/dialog.js";
import { button, h, setText, slot } from "../../parts/common/dom.js";
import { t } from "../../text/text.js";
import { readInvitation } from "./invitation.js";
import { CODE_LENGTH, readCode } from "./pairing-code.js";
import { CODE_MINUTES, HostEnd, TvEnd } from "./pairing-ends.js";
import { enterRoom } from "./pairing-room.js";

/** @import { Child } from "../../parts/common/dom.js" */

/** @param {string[]} names */
const pictureRow = (names) =>
  h(
    "ol",
    { class: "pairing-pictures" },
    ...names.map((name) => h("li", {}, portrait(name), t(`picture.${name}`))),
  );

/**
 * A step's first words. They take the focus, so they are read out, and a repeated Enter answers nothing.
 * @param {string} words
 */
const lead = (words) => h("p", { tabindex: -1 }, words);

/** A long one breaks at its slashes. */
function siteAddress() {
  const parts = (HOME.host + HOME.pathname).replace(/\/$/, "").split(/(?=\/)/);
  return h("p", { class: "site-address" }, ...parts.flatMap((part) => [part, h("wbr")]));
}

/** @type {(end: HostEnd, hosting: {link: string}, again: () => void) => Child[]} */
function hostStep(end, hosting, again) {
  switch (end.state) {
    case "waiting":
      return [
        lead(t("add_tv.open")),
        siteAddress(),
        h("p", {}, t("add_tv.type", { button: t("home.tv") })),
        h("p", { class: "code" }, end.code.replace(/^.../, "$& ")),
        h("p", { class: "note" }, t("add_tv.lasts", { minutes: CODE_MINUTES })),
      ];
    case "connecting":
    case "sending":
      return [lead(t("add_tv.connecting"))];
    case "comparing":
      return [
        lead(t("add_tv.compare")),
        pictureRow(end.pictures),
        button({ class: "button primary big" }, () => end.invite(hosting.link), t("add_tv.match")),
        button({ class: "button" }, () => end.end("refused"), t("add_tv.differ")),
      ];
    default:
      return [
        lead(t(end.state === "no_relay" ? "add_tv.no_relay" : `add_tv.host.${end.state}`)),
        button({ class: "button primary" }, again, t("add_tv.new_code")),
      ];
  }
}

/** @type {(hosting: {link: string}, until: AbortSignal) => HTMLElement} */
export function addScreenButton(hosting, until) {
  const body = h("div", { class: "stack tv-pairing" });
  const sheet = dialog(t("add_tv.add"), body);
  const show = slot(body);
  /** @type {HostEnd | undefined} */
  let current;

  function start() {
    current?.end("cancelled");
    const end = new HostEnd(enterRoom);
    current = end;
    function update() {
      if (end.state === "added") sheet.close();
      if (end.state === "added" || end.state === "cancelled") return;
      if (show(end.code + end.state, () => hostStep(end, hosting, start))) body.querySelector("p")?.focus();
    }
    end.changed.listen(update);
    update();
  }

  function open() {
    if (sheet.el.open) return;
    // Ahead of the drawer that may hold the button, so that Back closes this first.
    document.querySelector("main")?.prepend(sheet.el);
    sheet.open();
    start();
  }

  sheet.el.addEventListener("close", () => {
    current?.end("cancelled");
    sheet.el.remove();
  });
  until.addEventListener("abort", sheet.close);
  return button({ class: "button small" }, open, icon("tv"), t("add_tv.add"));
}

/** @type {(onPaired: (invitation: import("./invitation.js").Invitation) => void, until: AbortSignal) => HTMLElement} */
export function pairScreenForm(onPaired, until) {
  const input = h("input", {
    "aria-label": t("add_tv.code"),
    "aria-describedby": "pairing-problem",
    placeholder: t("add_tv.code"),
    autocomplete: "off",
    autocapitalize: "characters",
    spellcheck: "false",
    enterkeyhint: "go",
    required: true,
  });
  const problem = h("p", { id: "pairing-problem", class: "problem", role: "alert" });
  const form = h(
    "form",
    { class: "join-form" },
    input,
    h("button", { class: "button primary" }, t("home.join")),
  );
  const asking = [h("p", {}, t("add_tv.how", { button: t("add_tv.add") })), form, problem];
  const el = h("div", { class: "stack tv-pairing" }, ...asking);
  /** @type {TvEnd | undefined} */
  let current;
  const cancel = () => current?.end("cancelled");

  /** @param {TvEnd} end */
  function update({ over, state, pictures, link }) {
    if (!over) {
      const comparing = state === "comparing";
      el.replaceChildren(
        lead(comparing ? t("add_tv.look", { button: t("add_tv.match") }) : t("add_tv.connecting")),
        ...(comparing ? [pictureRow(pictures)] : []),
        button({ class: "button" }, cancel, t("choice.cancel")),
      );
      return el.querySelector("p")?.focus();
    }
    const invitation = state === "added" && readInvitation(link);
    if (invitation) return onPaired(invitation);
    el.replaceChildren(...asking);
    if (state !== "cancelled") setText(problem, tvTrouble(state));
    input.focus();
  }

  form.addEventListener("submit", (event) => {
    event.preventDefault();
    const code = readCode(input.value);
    setText(problem, code ? "" : t("add_tv.tv.not_a_code", { length: CODE_LENGTH }));
    if (!code) return;
    const end = new TvEnd(enterRoom, code);
    current = end;
    end.changed.listen(() => update(end), until);
    update(end);
  });
  until.addEventListener("abort", cancel);
  queueMicrotask(() => input.focus());
  return el;
}

/** @param {string} state */
function tvTrouble(state) {
  if (state === "no_relay") return t("add_tv.no_relay");
  // A TV that was "added" is in trouble only if what it was sent is no invitation.
  return t(`add_tv.tv.${state === "added" ? "lost" : state}`, { button: t("add_tv.differ") });
}
