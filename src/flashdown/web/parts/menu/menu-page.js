// The drawer's page for this browser's switches, the players, and what the host can do.

import { localHost } from "../../connection/api.js";
import { confirmedButton } from "../common/confirm.js";
import { h } from "../common/dom.js";
import { homeButton } from "../common/home-button.js";
import { preferences } from "../options/preferences.js";
import { leaveButton } from "../people/leave-button.js";
import { company } from "./company.js";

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
  const people = company(session, close, until);
  const leaving = h(
    "div",
    { class: "menu-actions" },
    homeButton(session),
    !passed && !localHost && leaveButton(session),
  );
  return {
    el: h("div", { class: "stack" }, preferences(until), hostOnly, leaving, people.el),
    update(view) {
      hostOnly.hidden = !view.isHost || view.room.lesson !== null;
      people.el.hidden = view.room.lesson !== null;
      if (!people.el.hidden) people.update(view);
    },
  };
}
