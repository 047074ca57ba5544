import { avatarOf } from "../people/avatar.js";

/** A unit's player, as on their button. @type {(pad: import("../../connection/wire.js").Pad, number: number) => HTMLElement} */
export function badge(pad, number) {
  const el = avatarOf({ look: pad.looks[number] });
  el.classList.add("badge");
  return el;
}
