// The host hands the table over for good, or an acting host becomes deputy until the host is back.

import { t } from "../../text/text.js";
import { chooseAt, confirmedButton } from "../common/confirm.js";
import { button } from "../common/dom.js";

/** @import { TableSession } from "../../state/session.js" */
/** @import { View } from "../../state/views.js" */

/** @param {View} view */
const successors = ({ room, scene }) =>
  room.seats.filter(({ id, level, guest }) => !level && !guest && id !== scene.you);

/** @param {TableSession} session */
export function hostRole(session) {
  const makeHost = (/** @type {number | null | undefined} */ player) =>
    player && session.send({ type: "makehost", player });
  function askWho() {
    const people = session.view ? successors(session.view) : [];
    chooseAt(
      handOver,
      t("roster.hand_over.who"),
      people.map(({ id, name }) => [name, () => makeHost(id)]),
    );
  }
  const handOver = button({ class: "button small quiet" }, askWho, t("roster.hand_over"));
  const takeOver = confirmedButton("button small", "roster.take_over", () =>
    makeHost(session.view?.scene.you),
  );
  return {
    buttons: [handOver, takeOver],
    /** @param {View} view */
    update(view) {
      handOver.hidden = !view.scene.fullRights || view.room.passed === true || !successors(view).length;
      takeOver.hidden = view.room.actingFor === undefined;
    },
  };
}
