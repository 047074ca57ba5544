// Who will play what on a screen that is passed round.

import { editionsWith, setup } from "../connection/setup.js";
import { avatarOf } from "../parts/common/avatar.js";
import { button, h, setText, slot } from "../parts/common/dom.js";
import { icon } from "../parts/common/glyphs.js";
import { houseRules } from "../parts/common/house-rules.js";
import { logo } from "../parts/common/logo.js";
import { segments } from "../parts/common/segments.js";
import { recall, remember } from "../state/memory.js";
import { oneRound, presetIn, withValues } from "../state/settings.js";
import { t } from "../text/text.js";
import { openPassed } from "./opening.js";

/** @import { Level } from "../connection/wire.js" */

/** @param {import("./app.js").App} app */
export function passingScreen(app) {
  const editions = editionsWith(({ passable }) => passable);
  const { lengths } = setup.forms[editions[0]];
  const chosen = recall("passing") ?? {
    names: ["", ""],
    bots: [],
    length: presetIn(lengths, oneRound(editions[0])) ?? "",
  };
  const [list, problem] = [h("ul", { class: "roster" }), h("p", { class: "problem", role: "alert" })];
  const unnamed = (/** @type {number} */ place) => t("unit.player", { number: place + 1 });

  /** @type {(label: string, change: () => void) => HTMLElement} */
  const changer = (label, change) =>
    button(
      { class: "button small" },
      () => {
        change();
        draw();
      },
      icon("plus"),
      label,
    );
  const adders = [
    changer(t("pad.add_player"), () => chosen.names.push("")),
    changer(t("roster.add_bot"), () => chosen.bots.push(chosen.bots.at(-1) ?? setup.levels[0])),
  ];

  /** @type {(from: unknown[], place: number, name: string) => HTMLElement} */
  const remover = (from, place, name) =>
    button(
      { class: "round-button quiet", "aria-label": t("roster.remove", { name }) },
      () => {
        from.splice(place, 1);
        draw();
        adders[0].focus();
      },
      icon("close"),
    );

  /** @type {(level: Level | null, seat: number) => HTMLElement} */
  const face = (level, seat) =>
    avatarOf({ id: seat, name: "", level, presence: "here", ready: false, initials: `${seat + 1}` }, seat);

  /** @type {(name: string, place: number) => HTMLElement} */
  function personRow(name, place) {
    const label = t("pad.name_of", { name: unnamed(place) });
    const input = h("input", {
      value: name,
      maxlength: 100,
      placeholder: unnamed(place),
      "aria-label": label,
    });
    input.addEventListener("input", () => chosen.names.splice(place, 1, input.value));
    return h(
      "li",
      {},
      face(null, place),
      input,
      chosen.names.length > 1 && remover(chosen.names, place, unnamed(place)),
    );
  }

  /** @type {(level: Level, place: number) => HTMLElement} */
  function botRow(level, place) {
    const name = `${t("roster.bot")} ${place + 1}`;
    const options = setup.levels.map((value) => h("option", { value }, t(`roster.bot_${value}`)));
    const select = h("select", { "aria-label": t("roster.level", { name }) }, ...options);
    select.value = level;
    select.addEventListener("change", () =>
      chosen.bots.splice(place, 1, /** @type {Level} */ (select.value)),
    );
    return h("li", {}, face(level, chosen.names.length + place), select, remover(chosen.bots, place, name));
  }

  function draw() {
    list.replaceChildren(...chosen.names.map(personRow), ...chosen.bots.map(botRow));
    for (const adder of adders) adder.hidden = list.childElementCount >= setup.mostPlayers;
  }

  const choices = Object.keys(lengths).map((value) => ({ value, label: t(`length.${value}`) }));
  const length = segments(t("length.label"), choices, (value) => Object.assign(chosen, { length: value }));
  length.update(chosen.length);
  const inForce = houseRules();
  const edition = () =>
    editions.find((each) => each === (chosen.edition ?? setup.defaults.edition)) ?? editions[0];
  function settings() {
    const house = setup.forms[edition()].houses[chosen.house ?? ""];
    return withValues(oneRound(edition()), { ...lengths[chosen.length], ...house, jump_in: false });
  }
  /** @type {(kind: "edition" | "house", values: string[], shown?: string) => HTMLElement} */
  function chooser(kind, values, shown) {
    const choices = values.map((value) => ({ value, label: t(`${kind}.${value}`) }));
    const made = segments(t(`${kind}.label`), choices, (value) => {
      chosen[kind] = value;
      showRules();
    });
    made.update(shown);
    return made.el;
  }
  const game = chooser("edition", editions, edition());
  const house = h("div");
  const showHouses = slot(house);
  function showRules() {
    const { houses } = setup.forms[edition()];
    const offered = Object.keys(houses);
    const shown = offered.find((each) => each === chosen.house) ?? presetIn(houses, oneRound(edition()));
    showHouses(offered.join(), () => [chooser("house", offered, shown)]);
    inForce.update(settings());
  }
  showRules();
  const form = h(
    "form",
    { class: "panel passing-form" },
    h("h1", {}, t("home.pass")),
    h("p", { class: "note" }, t("passing.about")),
    list,
    h("div", { class: "roster-tools" }, ...adders),
    game,
    length.el,
    house,
    inForce.el,
    problem,
    h("button", { class: "button primary big" }, icon("play"), t("lobby.play")),
  );
  form.addEventListener("submit", async (event) => {
    event.preventDefault();
    remember("passing", chosen);
    setText(problem, await openPassed(app, settings(), chosen.names, chosen.bots));
  });
  draw();
  const home = button({ class: "button small quiet" }, () => app.go(""), t("home.back"));
  return h("div", { class: "page centred narrow" }, logo(), form, home);
}
