// The menu at a table. It opens above the controls and never over them.

import { t } from "../text/text.js";
import { confirmAt } from "./confirm.js";
import { button, h, set, setText } from "./dom.js";
import { icon } from "./glyphs.js";
import { invite } from "./invite.js";
import { roster } from "./roster.js";

/** @import { Session, View } from "../state/session.js" */

/**
 * A button that sends a message once it is confirmed.
 * @param {Session} session
 * @param {"reset" | "tolobby" | "leave"} type
 * @param {() => void} [after]
 */
export function grave(session, type, after) {
  const agree = () => session.send({ type }) && after?.();
  const el = button(
    { class: "button" },
    () => confirmAt(el, t(`menu.${type}.sure`), t(`menu.${type}`), agree),
    t(`menu.${type}`),
  );
  return el;
}

/** @param {Session} session */
export function menu(session) {
  const title = h("h2");
  const players = roster(session);
  const close = button(
    { class: "round-button", "aria-label": t("menu.close"), "aria-keyshortcuts": "Escape" },
    () => toggle(false),
    icon("close"),
  );
  const hostOnly = h(
    "div",
    { class: "menu-actions" },
    grave(session, "reset", () => toggle(false)),
    grave(session, "tolobby"),
  );
  const leaving = h("div", { class: "menu-actions" }, grave(session, "leave"));
  const body = h("div", { class: "drawer-body" }, hostOnly, leaving, players.el);
  const el = h(
    "section",
    { class: "drawer", "aria-label": t("menu.label"), hidden: true },
    h("header", {}, title, close),
    body,
  );
  const opener = button(
    {
      class: "round-button menu-button",
      "aria-label": t("menu.label"),
      "aria-expanded": "false",
      "aria-keyshortcuts": "M",
    },
    () => toggle(Boolean(el.hidden)),
    icon("menu"),
  );

  /** @param {boolean} open */
  function toggle(open) {
    if (open && !body.querySelector(".invite")) body.append(invite(session.code));
    el.hidden = !open;
    set(opener, { "aria-expanded": String(open) });
    (open ? close : opener).focus();
  }

  return {
    el,
    opener,
    /** @param {View} view */
    update(view) {
      const { room } = view;
      setText(
        title,
        t("menu.title", { edition: t(`edition.${room.settings.rules.edition}`), count: room.round }),
      );
      hostOnly.hidden = !view.isHost;
      players.update(view);
    },
  };
}
