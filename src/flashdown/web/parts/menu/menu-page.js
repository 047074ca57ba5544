// The drawer's page for this browser's switches, the players, and what the host can do.

import { localHost } from "../../connection/api.js";
import { setup } from "../../connection/setup.js";
import { confirmedButton } from "../common/confirm.js";
import { h } from "../common/dom.js";
import { emojiRow } from "../common/emoji.js";
import { homeButton } from "../common/home-button.js";
import { invite } from "../common/invite.js";
import { leaveButton } from "../common/leave-button.js";
import { preferences } from "../common/preferences.js";
import { roster } from "./roster.js";
import { tableOptions } from "./settings-form.js";

/** @import { Session } from "../../state/session.js" */
/** @import { View } from "../../state/views.js" */

/** @type {(session: Session, close: () => void, until: AbortSignal) => {el: HTMLElement, update(view: View): void}} */
export function menuPage(session, close, until) {
  const players = roster(session);
  const options = tableOptions(session, session.view?.room.settings.rules.edition ?? setup.defaultEdition);
  const passed = session.view?.room.passed;
  const hostOnly = h(
    "div",
    { class: "menu-actions" },
    confirmedButton("button", "menu.reset", () => session.send({ type: "reset" }) && close()),
    !passed && confirmedButton("button", "menu.tolobby", () => session.send({ type: "tolobby" })),
  );
  const company = h(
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
    !passed && !localHost && leaveButton(session),
  );
  return {
    el: h("div", { class: "stack" }, preferences(until), hostOnly, leaving, company),
    update(view) {
      hostOnly.hidden = !view.isHost || view.room.lesson !== null;
      company.hidden = view.room.lesson !== null;
      players.update(view);
      options.update(view);
    },
  };
}
