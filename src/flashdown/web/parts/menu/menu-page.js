// The drawer's page for this browser's switches, the players, and what the host can do.

import { roleAt } from "../../connection/api.js";
import { setup } from "../../connection/setup.js";
import { confirmedButton } from "../common/confirm.js";
import { h } from "../common/dom.js";
import { invite } from "../links/invite.js";
import { preferences } from "../options/preferences.js";
import { emojiRow } from "../people/emoji.js";
import { homeButton, leaveButton } from "../people/leave-buttons.js";
import { roster } from "./roster.js";
import { tableOptions } from "./settings-form.js";

/** @import { Session } from "../../state/session.js" */
/** @import { View } from "../../state/views.js" */

/** @type {(session: Session, close: () => void, until: AbortSignal) => {el: HTMLElement, update(view: View): void}} */
export function menuPage(session, close, until) {
  const passed = session.view?.room.passed;
  const hostOnly = h(
    "div",
    { class: "menu-actions" },
    confirmedButton("button", "menu.reset", () => session.send({ type: "reset" }) && close()),
    !passed && confirmedButton("button", "menu.tolobby", () => session.send({ type: "tolobby" })),
  );
  const players = roster(session);
  const options = tableOptions(session, session.view?.room.settings.rules.edition ?? setup.defaultEdition);
  const people = h(
    "div",
    { class: "stack" },
    !passed && emojiRow(session, close),
    players.el,
    options.el,
    !passed && invite(session.code, until),
  );
  const leaving = h(
    "div",
    { class: "menu-actions" },
    homeButton(session),
    !passed && ["served", "guest"].includes(roleAt(session.code)) && leaveButton(session),
  );
  return {
    el: h("div", { class: "stack" }, preferences(until), hostOnly, leaving, people),
    update(view) {
      hostOnly.hidden = !view.isHost || view.room.lesson !== null;
      people.hidden = view.room.lesson !== null;
      if (!people.hidden) for (const part of [players, options]) part.update(view);
    },
  };
}
