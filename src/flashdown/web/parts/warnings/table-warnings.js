// What a visit to a table warns of: that it is out of reach, and a refusal that an overlay would hide.

import { preferenceChanged } from "../../state/preferences.js";
import { t } from "../../text/text.js";
import { overlay, warning } from "./warnings.js";

/** @type {(session: import("../../state/session.js").Session, until: AbortSignal) => void} */
export function tableWarnings(session, until) {
  const [offline, refused] = [warning("offline", until), warning("refused", until, { whenCovered: true })];
  function follow() {
    if (!session.offline) offline("");
    else if (session.stalled) offline(t("offline.stalled"), "pause");
    else offline(t("offline"), "unplugged");
    if (session.offline || !overlay()) refused("");
  }
  session.changed.listen(follow, until);
  preferenceChanged.listen(follow, until);

  let tappedSince = false;
  /** @param {string} words */
  function repeatIfHidden(words) {
    const hidden = !session.offline && overlay()?.textContent?.includes(words) === false;
    tappedSince = false;
    refused(hidden ? words : "");
  }
  // The overlay may have a place of its own for them, so its listener goes first.
  session.notices.told.listen((words) => queueMicrotask(() => repeatIfHidden(words)), until);
  // It goes as the next tap ends. At any other time, the menu would move under a finger.
  const options = { signal: until, capture: true };
  for (const down of ["pointerdown", "keydown"]) addEventListener(down, () => (tappedSince = true), options);
  for (const up of ["click", "keyup"]) addEventListener(up, () => tappedSince && refused(""), options);
}
