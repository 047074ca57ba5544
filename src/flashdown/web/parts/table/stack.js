// The draw cards that have piled up, and who faces them.

import { t } from "../../text/text.js";
import { h, set, setVars, slot } from "../common/dom.js";
import { avatarOf } from "../people/avatar.js";

export function stack() {
  const el = h("div", { class: "stack-badge", role: "img", hidden: true });
  const show = slot(el);
  return {
    el,
    /** @type {(view: import("../../state/views.js").View, play: import("../../connection/wire.js").Play) => void} */
    update({ room }, { stack: count = 0, attack, actor }) {
      const victim = attack && actor !== null ? room.seats[actor] : null;
      const label = t(victim ? "stack.faced" : "stack.coming", { count, seat: victim?.name });
      set(el, { hidden: !count, "aria-label": label });
      setVars(el, { count });
      show(label, () => [h("b", { "data-drawn": `+${count}` }), victim && avatarOf(victim)]);
    },
  };
}
