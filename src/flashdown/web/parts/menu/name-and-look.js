// Changes the name, picture and colour of someone at this screen. The browser remembers its own user's.

import { expectedLooks } from "../../state/look.js";
import { remember } from "../../state/memory.js";
import { t } from "../../text/text.js";
import { h } from "../common/dom.js";
import { lookChooser } from "../people/look-chooser.js";

/** @import { Look, Room, Seat } from "../../connection/wire.js" */

/** @type {(session: import("../../state/session.js").TableSession, first: Seat) => Omit<ReturnType<typeof lookChooser>, "update"> & {update(player: Seat, room: Room): void}} */
export function nameAndLookEditor(session, { id, name }) {
  const shared = session.view?.room.passed;
  const label = shared ? t("pad.name_of", { name }) : t("name.label");
  const input = h("input", {
    maxlength: 100,
    autocomplete: "off",
    enterkeyhint: "done",
    "aria-label": label,
    placeholder: label,
  });
  /** What has been asked for. The browser remembers the table's answer, since the table may refuse. */
  const changed = { name: false, look: false };
  input.addEventListener("change", () => {
    const typed = input.value.trim();
    if (typed && session.send({ type: "restyle", player: id, name: typed })) changed.name = !shared;
  });
  /** @param {Look} look */
  function choose(look) {
    if (session.send({ type: "restyle", player: id, look })) changed.look = !shared;
    expectedLooks.delete(session.view?.room.code ?? "");
  }
  const chooser = lookChooser(shared ? t("look.of", { name }) : t("look.own"), choose, input);
  return {
    ...chooser,
    update(player, { seats, season }) {
      if (changed.name && !player.unnamed) remember("name", player.name);
      if (changed.look) remember("look", player.ownLook ?? player.look);
      if (input !== document.activeElement) input.value = player.unnamed ? "" : player.name;
      const taken = [...seats, ...(season?.resting ?? [])].flatMap(
        (other) => (other.id !== id && !other.level && (other.ownLook ?? other.look)) || [],
      );
      if (player.look)
        chooser.update(player.ownLook ?? player.look, taken, player.ownLook && player.look.tint);
    },
  };
}
