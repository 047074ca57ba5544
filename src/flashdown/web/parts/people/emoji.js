// A handful of faces to send to the table. There is no chat.

import { setup } from "../../connection/setup.js";
import { shout } from "../../effects/motion.js";
import { play } from "../../effects/sound.js";
import { isOn } from "../../state/preferences.js";
import { t } from "../../text/text.js";
import { button, h, set, setText } from "../common/dom.js";
import { iconButton } from "../common/widgets.js";
import { KEY_MARKS } from "../input/keys.js";

/** @import { Session } from "../../state/session.js" */

/** @type {Record<string, string>} */
const FACES = { thumbs_up: "👍", laugh: "😂", wow: "😮", cry: "😭", fire: "🔥", clap: "👏" };
const SHOWN = 2200;

/**
 * @param {Pick<Session, "send" | "view" | "reacted">} session
 * @param {() => void} [after]
 */
export function emojiRow(session, after) {
  const face = (/** @type {(typeof setup.emoji)[number]} */ emoji) =>
    button(
      { "aria-label": t(`emoji.${emoji}`) },
      () => session.send({ type: "react", emoji }) && after?.(),
      FACES[emoji],
    );
  return h(
    "div",
    { class: "emoji-row", [KEY_MARKS.keepsSpace]: true, role: "group", "aria-label": t("emoji.label") },
    ...setup.emoji.map(face),
  );
}

/** @param {Pick<Session, "send" | "view" | "reacted">} session */
export function emojiPicker(session) {
  const row = emojiRow(session, () => toggle(false));
  const flip = () => toggle(Boolean(row.hidden));
  const opener = iconButton("smile", t("emoji.label"), flip, { style: "emoji-button", key: "E" });
  /** @param {boolean} open */
  function toggle(open) {
    const hadFocus = row.contains(document.activeElement);
    row.hidden = !open;
    set(opener, { "aria-expanded": String(open) });
    if (open) row.querySelector("button")?.focus();
    else if (hadFocus) opener.focus();
  }
  row.addEventListener("keydown", ({ key }) => key === "Escape" && toggle(false));
  toggle(false);
  return { opener, row };
}

/**
 * Shows each emoji at its sender's seat, on whichever screen is up.
 * @param {Pick<Session, "send" | "view" | "reacted">} session
 * @param {AbortSignal} until
 */
export function showEmoji(session, until) {
  const spoken = h("p", { class: "spoken", "aria-live": "polite" });
  document.body.append(spoken);
  until.addEventListener("abort", () => spoken.remove());
  session.reacted.listen(({ player, emoji }) => {
    const room = session.view?.room;
    // In a race, an emoji or its sound could cause a false start.
    if (!room || !isOn("emoji") || document.hidden || session.view?.scene.play?.timers.race) return;
    const seat = room.seats.findIndex(({ id }) => id === player);
    const place = document
      .querySelector(`:is(.seat, .cheered, .score-rows li, .tv-players li)[data-seat="${seat}"] .seat-name`)
      ?.getBoundingClientRect();
    const sender = [...room.seats, ...room.watchers].find(({ id }) => id === player);
    if (place && place.top < innerHeight * 0.8) shout(FACES[emoji], "emoji", place, SHOWN);
    else
      shout(`${sender?.name ?? ""} ${FACES[emoji]}`, "named-emoji", new DOMRect(0, 0, innerWidth, 90), SHOWN);
    play("emoji");
    setText(spoken, `${sender?.name ?? ""}: ${t(`emoji.${emoji}`)}`);
  }, until);
}
