import { h } from "../../parts/common/dom.js";
import { t } from "../../text/text.js";

/**
 * @param {import("../app.js").App} app
 * @param {string} [code]
 */
export function joinForm(app, code) {
  const label = t("invite.code");
  const input = h("input", {
    "aria-label": label,
    placeholder: label,
    value: code,
    autocomplete: "off",
    autocapitalize: "characters",
    spellcheck: "false",
    enterkeyhint: "go",
    required: true,
  });
  const form = h("form", { class: "join-form" }, input, h("button", { class: "button" }, t("home.join")));
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    app.enter(input.value);
  });
  return form;
}
