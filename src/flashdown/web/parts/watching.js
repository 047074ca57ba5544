import { t } from "../text/text.js";
import { button, h, slot } from "./dom.js";

/** @import { Session, View } from "../state/session.js" */

/**
 * What a watcher has in place of a hand.
 * @param {Session} session
 */
export function watching(session) {
  const el = h("div", { class: "watching" });
  const show = slot(el);
  return {
    el,
    /** @param {View} view */
    update({ room, scene }) {
      const wish = room.watchers.find(({ id }) => id === scene.you)?.wish;
      el.hidden = !wish;
      const ask = () =>
        button({ class: "button primary" }, () => session.send({ type: "askseat" }), t("watch.request"));
      show(wish, () => (wish ? [h("p", {}, t(`watch.${wish}`)), wish === "watch" && ask()] : []));
    },
  };
}
