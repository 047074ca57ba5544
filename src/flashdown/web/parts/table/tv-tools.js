// The few buttons that a shared screen has.

import { localHost } from "../../connection/api.js";
import { t } from "../../text/text.js";
import { h, set } from "../common/dom.js";
import { iconButton } from "../common/widgets.js";
import { muteButton, preferences } from "../options/preferences.js";
import { homeButton } from "../people/leave-buttons.js";

/** @import { Session } from "../../state/session.js" */

export function fullScreenButton() {
  const toggle = () =>
    (document.fullscreenElement
      ? document.exitFullscreen()
      : document.documentElement.requestFullscreen()
    ).catch(() => {});
  return document.fullscreenEnabled && iconButton("expand", t("tv.full_screen"), toggle, { key: "F" });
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
    localHost?.friends?.tvTools(until),
    homeButton(session, "button small"),
  );
  const showMore = () => {
    more.hidden = !more.hidden;
    set(menu, { "aria-expanded": String(!more.hidden) });
  };
  const menu = iconButton("menu", t("menu.label"), showMore, { style: "menu-button", key: "M" });
  set(menu, { "aria-expanded": "false" });
  return [muteButton(until), fullScreenButton(), menu, more];
}
