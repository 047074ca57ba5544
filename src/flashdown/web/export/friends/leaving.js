// Keeps the hosting page from being left by a slip, whether or not it has a seat.

import { warning } from "../../parts/common/warnings.js";
import { t } from "../../text/text.js";

const BACK_AGAIN_WITHIN = 10_000;

/**
 * Has the browser ask before it closes a page that others depend on.
 * @type {(hosting: import("./hosting.js").Hosting, until: AbortSignal) => () => boolean} Call that at a press of Back: true if it is to be undone.
 */
export function guardLeaving(hosting, until) {
  addEventListener("beforeunload", (event) => hosting.hasGuests && event.preventDefault(), { signal: until });
  const warn = warning("refused", until);
  let warned = false;
  return () => {
    if (warned || !hosting.hasGuests) return false;
    warned = true;
    warn(t("friends.back.sure"));
    setTimeout(() => {
      warned = false;
      warn("");
    }, BACK_AGAIN_WITHIN);
    return true;
  };
}
