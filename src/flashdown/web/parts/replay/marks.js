// A face above the scrubber for each moment that mattered, with a tail that points to its place.

import { t } from "../../text/text.js";
import { button, h, set, setVars } from "../common/dom.js";
import { avatarOf } from "../people/avatar.js";
import { reasonFor } from "./commentary.js";

/** @import { Face, Replay } from "../../connection/wire.js" */

/**
 * @param {Replay} replay
 * @param {Partial<Face>[]} faces
 * @param {(frame: number) => void} go
 */
export function marks({ frames, moments }, faces, go) {
  const names = faces.map(({ name = "" }) => name);
  let free = "0px";
  const made = moments.map((moment, place) => {
    const point = `calc(var(--thumb) / 2 + ${moment.frame / (frames.length - 1)} * (100% - var(--thumb)))`;
    // Over its point if it can be, but clear of the marks on either side.
    const latest = `100% - ${moments.length - place} * var(--mark)`;
    const left = `clamp(${free}, ${point} - var(--mark) / 2, ${latest})`;
    free = `${left} + var(--mark)`;
    const face = button(
      { "aria-label": reasonFor(moment, names), "data-taps": "repeat" },
      () => go(moment.frame),
      avatarOf(faces[moment.seat]),
    );
    return setVars(h("div", { class: "replay-mark", "data-good": moment.good }, face), { point, left });
  });
  return {
    els: made.length
      ? [
          h("p", { class: "replay-hint" }, t("playback.moments")),
          h("div", { class: "replay-marks" }, ...made),
        ]
      : [],
    /** @param {number} frame */
    show(frame) {
      for (const [place, mark] of made.entries()) set(mark, { "data-shown": moments[place].frame === frame });
    },
  };
}
