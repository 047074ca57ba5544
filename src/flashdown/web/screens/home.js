import { createTable } from "../connection/api.js";
import { cardFace } from "../parts/card.js";
import { button, h, setText } from "../parts/dom.js";
import { glyphIcon, icon } from "../parts/glyphs.js";
import { logo } from "../parts/logo.js";
import { segments } from "../parts/segments.js";
import { recall, remember, rememberToken } from "../state/memory.js";
import { oneRound } from "../state/settings.js";
import { explain } from "../text/phrases.js";
import { t } from "../text/text.js";
import { nameScreen } from "./name.js";

/** @import { Edition, Refusal } from "../connection/wire.js" */
/** @import { App } from "./app.js" */

const SHOWPIECE = ["b7x2", "g-slap", "wild", "y-draw2", "r5"];
const TABLE_OFFERED_FOR = 12 * 60 * 60 * 1000;

let opening = false;

/**
 * Makes a table and goes there. A second tap while the first is on its way makes no second table.
 * @param {App} app
 * @param {Parameters<typeof createTable>[0]} request
 * @returns {Promise<Refusal | null>}
 */
export async function openTable(app, request) {
  if (opening) return null;
  opening = true;
  const answer = await createTable(request);
  opening = false;
  if ("refusal" in answer) return answer.refusal;
  if (answer.token) rememberToken(answer.code, answer.token);
  app.go(answer.code);
  return null;
}

/** @param {App} app */
export function homeScreen(app) {
  const problem = h("p", { class: "problem", role: "alert" });
  const paces = ["relaxed", "normal"].map((value) => ({ value, label: t(`pace.${value}`) }));
  const pace = segments(t("pace.label"), paces, (value) => remember("pace", value));
  pace.update(recall("pace") ?? "relaxed");

  /** @param {Edition} edition */
  function playAlone(edition) {
    const start = async () => {
      const settings = oneRound(app.forms, edition, recall("pace"));
      const refusal = await openTable(app, {
        settings,
        name: recall("name") ?? t("name.unnamed"),
        bots: ["easy", "easy"],
        start: true,
      });
      setText(problem, refusal ? explain(refusal) : "");
    };
    const label = t("home.play", { edition: t(`edition.${edition}`) });
    const about = h("small", { id: `about-${edition}` }, t(`edition.${edition}.about`));
    return button(
      { class: "game-button", "data-edition": edition, "aria-label": label, "aria-describedby": about.id },
      start,
      glyphIcon(edition === "flash" ? "slap" : "bolt"),
      h("b", {}, label),
      about,
    );
  }

  const last = recall("table");
  const back =
    last &&
    Date.now() - last.at < TABLE_OFFERED_FOR &&
    button({ class: "button small" }, () => app.go(last.code), t("home.return", { code: last.code }));
  const friends = button(
    { class: "button big light" },
    () => hostFriends(app),
    icon("people"),
    t("home.friends"),
  );
  return h(
    "div",
    { class: "page home" },
    h(
      "header",
      {},
      h("div", { class: "showpiece" }, ...SHOWPIECE.map(cardFace)),
      h("h1", {}, logo()),
      h("p", {}, t("home.tagline")),
      back,
    ),
    h(
      "div",
      { class: "home-ways" },
      h(
        "section",
        { class: "panel" },
        h("h2", {}, t("home.alone")),
        h("div", { class: "games" }, playAlone("flash"), playAlone("showdown")),
        pace.el,
        problem,
      ),
      h("section", { class: "panel" }, h("h2", {}, t("home.together")), friends, joinForm(app)),
    ),
  );
}

/** @param {App} app */
function hostFriends(app) {
  const screen = nameScreen(app, t("home.friends"), t("name.create"), async (name) => {
    const first = oneRound(app.forms, "flash");
    let refusal = await openTable(app, { settings: recall("settings") ?? first, name });
    // Remembered settings may be from another version.
    if (refusal?.code === "malformed") refusal = await openTable(app, { settings: first, name });
    if (refusal) screen.complain(explain(refusal));
    else remember("name", name);
  });
  app.show(screen.el);
}

/**
 * @param {App} app
 * @param {string} [code]
 */
export function joinForm(app, code) {
  const input = h("input", {
    "aria-label": t("invite.code"),
    placeholder: t("invite.code"),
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
    // A whole link may be pasted.
    app.go(input.value.split("/").findLast((part) => part.trim()) ?? "");
  });
  return form;
}
