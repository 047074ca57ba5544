import { failToLoad } from "../../connection/api.js";
import { h, set } from "./dom.js";

/** @import { Session } from "../../state/session.js" */
/** @import { View } from "../../state/views.js" */
/** @typedef {{el: HTMLElement, update(view: View): void}} Part */

/**
 * A part that a first game does not need. Its script is fetched at its first update.
 * @param {Pick<Session, "view" | "offline">} session
 * @param {() => Promise<Part>} make
 * @returns {Part}
 */
export function fetchedPart(session, make) {
  const el = h("div", { class: "fetched" });
  /** @type {Part | undefined} */
  let part;
  let asked = false;
  async function load() {
    asked = true;
    set(el, { "aria-busy": "true" });
    part = await make().catch(failToLoad);
    if (session.view) part.update(session.view);
    el.append(part.el);
    set(el, { "aria-busy": null });
  }
  return {
    el,
    update(view) {
      if (!asked && !session.offline) load(); // A failure would cost a reload, so it waits for the connection.
      part?.update(view);
    },
  };
}
