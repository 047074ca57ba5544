// Sound, vibration, emoji and language.

import { chooseLanguage, isOn, preferenceChanged, turn } from "../../state/preferences.js";
import { hasText, LANGUAGES, t } from "../../text/text.js";
import { icon } from "../art/glyphs.js";
import { button, h, set } from "../common/dom.js";
import { switchField } from "../common/widgets.js";

/** @import { Switch } from "../../state/preferences.js" */

export function languagePicker() {
  const options = Object.entries(LANGUAGES).map(([value, name]) => h("option", { value, lang: value }, name));
  const select = h("select", { "aria-label": t("preferences.language") }, ...options);
  select.value = document.documentElement.lang;
  select.addEventListener("change", () => chooseLanguage(select.value));
  return h("span", { class: "language" }, icon("globe"), select);
}

/** @param {AbortSignal} until */
export function muteButton(until) {
  const el = button(
    { class: "round-button mute-button", "aria-label": t("preferences.mute"), "aria-keyshortcuts": "S" },
    () => turn("sound", !isOn("sound")),
  );
  function show() {
    set(el, { "aria-pressed": String(!isOn("sound")) });
    el.replaceChildren(icon(isOn("sound") ? "sound" : "muted"));
  }
  preferenceChanged.listen(show, until);
  show();
  return el;
}

/** @type {(name: Switch, until: AbortSignal) => HTMLElement} */
function toggle(name, until) {
  const note =
    hasText(`preferences.${name}.note`) && h("small", { class: "note" }, t(`preferences.${name}.note`));
  const label = h("span", {}, t(`preferences.${name}`), " ", note);
  const { el, input } = switchField(label, (on) => turn(name, on), isOn(name));
  preferenceChanged.listen(() => Object.assign(input, { checked: isOn(name) }), until);
  return el;
}

/** @param {AbortSignal} until */
export const easyViewSwitch = (until) => toggle("easy", until);

/** @param {AbortSignal} until */
export function preferences(until) {
  const canVibrate = "vibrate" in navigator && navigator.maxTouchPoints > 0;
  return h(
    "div",
    { class: "panel preferences" },
    easyViewSwitch(until),
    toggle("sound", until),
    canVibrate && toggle("vibration", until),
    toggle("emoji", until),
    h("div", { class: "toggle" }, t("preferences.language"), languagePicker()),
  );
}

/** After a screen is made anew in another language, puts the focus back where the language was chosen. */
export function returnToLanguagePicker() {
  const find = (/** @type {string} */ selector) =>
    /** @type {HTMLElement | null} */ (document.querySelector(selector));
  find(".menu-button")?.click();
  find(".language select")?.focus();
}
