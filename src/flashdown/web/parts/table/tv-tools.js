// The few buttons that a shared screen has.

import { t } from "../../text/text.js";
import { icon } from "../art/glyphs.js";
import { button, h, set } from "../common/dom.js";
import { muteButton, preferences } from "../options/preferences.js";
import { homeButton } from "../people/leave-buttons.js";

/** @import { Session } from "../../state/session.js" */

export function fullScreenButton() {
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
  return document.fullscreenEnabled && full;
}

/**
 * @param {Pick<Session, "steppedOut">} session
 * @param {AbortSignal} until
 */
export function tvTools(session, until) {
  const more = h(
    "div",
    { class: "tv-menu", hidden: true },
    preferences(until),
    homeButton(session, "button small"),
  );
  const showMore = () => {
    more.hidden = !more.hidden;
    set(menu, { "aria-expanded": String(!more.hidden) });
  };
  const menu = button(
    {
      class: "round-button menu-button",
      "aria-label": t("menu.label"),
      "aria-expanded": "false",
      "aria-keyshortcuts": "M",
    },
    showMore,
    icon("menu"),
  );
  return [muteButton(until), fullScreenButton(), menu, more];
}
