// The games as tiles, with the chosen one lit.

import { setup } from "../../connection/setup.js";
import { EDITIONS } from "../../editions/index.js";
import { glyphIcon } from "../../parts/art/glyphs.js";
import { h, setText, setVars } from "../../parts/common/dom.js";
import { segments } from "../../parts/options/segments.js";
import { t } from "../../text/text.js";

/** @param {(edition: string) => void} [onChoose] Only the host's page calls it. */
export function gameTiles(onChoose = () => {}) {
  const names = Object.keys(setup.editions);
  const choices = names.map((value) => ({
    value,
    label: t(`edition.${value}`),
    note: t(`edition.${value}.short`),
    picture: glyphIcon(EDITIONS[value].emblem),
  }));
  const { el, labels, update } = segments(t("edition.label"), choices, onChoose);
  el.classList.add("game-choice");
  el.querySelector("legend")?.classList.add("spoken");
  for (const [place, name] of names.entries()) {
    const [face, side] = EDITIONS[name].colors;
    setVars(labels[place], { face, side });
  }
  // A phone's tiles are too small for their words, so it shows the chosen game's below them.
  const about = el.appendChild(h("p", { class: "note" }));
  return {
    el,
    /** @param {import("../../state/views.js").View} view */
    update({ room, isHost }) {
      const { edition } = room.settings.rules;
      update(edition, !isHost);
      setText(about, t(`edition.${edition}.short`));
    },
  };
}
