// The few buttons that a shared screen has.

import { t } from "../text/text.js";
import { button } from "./dom.js";
import { icon } from "./glyphs.js";
import { muteButton } from "./preferences.js";

/** @param {AbortSignal} until */
export function tvTools(until) {
  const toggle = () =>
    (document.fullscreenElement
      ? document.exitFullscreen()
      : document.documentElement.requestFullscreen()
    ).catch(() => {});
  const full = button(
    { class: "round-button", "aria-label": t("tv.full_screen"), "aria-keyshortcuts": "F" },
    toggle,
    icon("expand"),
  );
  return [muteButton(until), document.fullscreenEnabled && full];
}
