import { logo } from "../../parts/art/logo.js";
import { h, setText } from "../../parts/common/dom.js";
import { languagePicker } from "../../parts/options/preferences.js";
import { guardedHomeButton } from "../../parts/people/leave-buttons.js";
import { lookChooser } from "../../parts/people/look-chooser.js";
import { animalOf, freeLook, isSameLook, ownLook } from "../../state/look.js";
import { recall, remember } from "../../state/memory.js";
import { t } from "../../text/text.js";

/** @import { Look } from "../../connection/wire.js" */
/** @import { App } from "../app.js" */

/** @type {string | undefined} What has been typed, which outlasts a change of language. */
let draft;

/**
 * Asks for a picture, of which one is preselected, and a name. The picture's animal can be the name.
 * @param {App} app
 * @param {string} title
 * @param {string} action
 * @param {(name: string, look: Look, unnamed: boolean) => void} onName
 * @param {Look[]} [taken] Those that others have.
 */
export function nameScreen(app, title, action, onName, taken = []) {
  let look = freeLook(ownLook(), taken);
  // Someone who has played before expects their usual picture.
  const lostUsual = recall("name") && look.picture !== ownLook().picture;
  const swapped = h("p", { class: "highlight", role: "status" }, lostUsual && t("look.swapped"));
  const chooser = lookChooser(t("look.own"), (chosen) => {
    look = chosen;
    remember("look", look);
    setText(swapped, "");
    showLook();
  });
  function showLook() {
    chooser.update(look, taken);
    input.placeholder = animalOf(look);
  }
  const input = h("input", {
    id: "name",
    maxlength: 100,
    autocomplete: "given-name",
    enterkeyhint: "go",
    value: draft ?? recall("name"),
    "aria-describedby": "name-problem",
  });
  showLook();
  chooser.showPictures();
  input.addEventListener("input", () => {
    draft = input.value;
  });
  const problem = h("p", { id: "name-problem", class: "problem", role: "alert" });
  /** @param {string} words */
  function complain(words) {
    setText(problem, words);
    if (words) problem.scrollIntoView({ block: "nearest" });
  }
  const form = h(
    "form",
    { class: "panel name-form with-pictures" },
    h("h1", {}, title),
    h("label", { for: "name" }, t("name.optional")),
    h("div", { class: "name-and-look" }, chooser.opener, input),
    swapped,
    problem,
    chooser.panel,
    h("button", { class: "button primary big" }, action),
  );
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    const typed = input.value.trim();
    onName(typed || animalOf(look), look, !typed);
  });
  queueMicrotask(() => {
    // A phone's keyboard would cover the pictures.
    if (document.activeElement !== document.body || matchMedia("(pointer: coarse)").matches) return;
    input.focus();
    input.select();
  });
  const links = h(
    "div",
    { class: "sheet-links" },
    guardedHomeButton(() => app.go(""), "button small quiet"),
  );
  return {
    el: h("div", { class: "page centred" }, logo(), form, links, languagePicker()),
    form,
    links,
    complain,
    /** @param {Look[]} nowTaken */
    avoid(nowTaken) {
      const free = freeLook(look, nowTaken);
      if (!isSameLook(free, look)) setText(swapped, t("look.swapped"));
      [look, taken] = [free, nowTaken];
      showLook();
    },
  };
}
