// Sound, vibration, emoji and language.

import { chooseLanguage, isOn, preferenceChanged, turn } from "../../state/preferences.js";
import { hasText, offeredLanguages, t } from "../../text/text.js";
import { icon } from "../art/glyphs.js";
import { button, h, set } from "../common/dom.js";
import { warning } from "../common/warnings.js";
import { switchField } from "../common/widgets.js";

/** @import { Switch } from "../../state/preferences.js" */

/** The catalogues that a model wrote. A tag leaves this list once a speaker has been through its catalogue. */
const BY_MODEL = ["ar", "de", "es", "fr", "it", "ja", "pt", "ru", "zh-Hans"];

/** Its warning stays until the next choice. */
let lastChoice = new AbortController();

/** It names the language in that language. @param {string} tag */
function languageOption(tag) {
  const name = new Intl.DisplayNames([tag, "en"], { type: "language" }).of(tag) ?? tag;
  const capitalised = name.replace(/^./u, (first) => first.toLocaleUpperCase(tag));
  return h("option", { value: tag, lang: tag }, capitalised);
}

export function languagePicker() {
  const tags = offeredLanguages();
  const byModel = tags.filter((tag) => BY_MODEL.includes(tag));
  const select = h(
    "select",
    { "aria-label": t("preferences.language") },
    ...tags.filter((tag) => !byModel.includes(tag)).map(languageOption),
    h("optgroup", { label: t("preferences.language.by_model") }, ...byModel.map(languageOption)),
  );
  select.value = document.documentElement.lang;
  select.addEventListener("change", async () => {
    lastChoice.abort();
    lastChoice = new AbortController();
    if (await chooseLanguage(select.value)) return;
    select.value = document.documentElement.lang;
    warning("refused", lastChoice.signal, { closable: true })(t("preferences.language.offline"), "unplugged");
  });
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
