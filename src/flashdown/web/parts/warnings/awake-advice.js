import { awakeChanged, staysAwake } from "../../effects/awake.js";
import { t } from "../../text/text.js";
import { h, set } from "../common/dom.js";

/**
 * How to keep the screen on, shown for as long as the page cannot be sure to.
 * @param {string} key
 * @param {AbortSignal} until
 */
export function awakeAdvice(key, until) {
  const el = h("p", { class: "note", hidden: staysAwake() }, t(key));
  awakeChanged.listen(() => set(el, { hidden: staysAwake() }), until);
  return el;
}
