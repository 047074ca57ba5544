// The part of the menu that needs the server: the players, the table's options and the invitation.

import { setup } from "../../connection/setup.js";
import { h } from "../common/dom.js";
import { invite } from "../links/invite.js";
import { emojiRow } from "../people/emoji.js";
import { roster } from "./roster.js";
import { tableOptions } from "./settings-form.js";

/** @type {(session: import("../../state/session.js").Session, close: () => void, until: AbortSignal) => {el: HTMLElement, update(view: import("../../state/views.js").View): void}} */
export function company(session, close, until) {
  const players = roster(session);
  const options = tableOptions(session, session.view?.room.settings.rules.edition ?? setup.defaultEdition);
  const passed = session.view?.room.passed;
  return {
    el: h(
      "div",
      { class: "stack" },
      !passed && emojiRow(session, close),
      players.el,
      options.el,
      !passed && invite(session.code, until),
    ),
    update(view) {
      players.update(view);
      options.update(view);
    },
  };
}
