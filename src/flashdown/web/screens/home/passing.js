// Who will play what on a screen that is passed round.

import { editionsWith, setup } from "../../connection/setup.js";
import { icon } from "../../parts/art/glyphs.js";
import { logo } from "../../parts/art/logo.js";
import { button, h, setText, slot } from "../../parts/common/dom.js";
import { crossButton } from "../../parts/common/widgets.js";
import { pairsField } from "../../parts/menu/pairs-field.js";
import { houseRules } from "../../parts/options/house-rules.js";
import { segments } from "../../parts/options/segments.js";
import { avatarOf } from "../../parts/people/avatar.js";
import { helpField } from "../../parts/people/help.js";
import { lookChooser } from "../../parts/people/look-chooser.js";
import { freeLook, usualLook } from "../../state/look.js";
import { recall, remember } from "../../state/memory.js";
import { oneRound, presetIn, withValues } from "../../state/settings.js";
import { t } from "../../text/text.js";
import { openPassed } from "./opening.js";

/** @import { Level } from "../../connection/wire.js" */

/** @param {import("../app.js").App} app */
export function passingScreen(app) {
  const editions = editionsWith(({ passable }) => passable);
  const { lengths } = setup.forms[editions[0]];
  const chosen = recall("passing") ?? {
    names: ["", ""],
    bots: [],
    length: presetIn(lengths, oneRound(editions[0])) ?? "",
  };
  const [looks, helps] = [chosen.looks ?? [], chosen.helps ?? []];
  /** @type {ReturnType<typeof lookChooser>[]} */
  const choosers = [];
  /** @type {ReturnType<typeof helpField>[]} */
  const helpFields = [];
  const [list, problem] = [h("ul", { class: "roster" }), h("p", { class: "problem", role: "alert" })];
  const unnamed = (/** @type {number} */ place) => t("unit.player", { number: place + 1 });

  chosen.partners ??= setup.defaults.partners === true;
  const inPairs = pairsField(chosen, () => [
    ...chosen.names.map((name, place) => name.trim() || unnamed(place)),
    ...chosen.bots.map((_, place) => `${t("roster.bot")} ${place + 1}`),
  ]);
  list.addEventListener("input", inPairs.update);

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

  /** @type {(from: unknown[][], place: number, name: string) => HTMLElement} */
  const remover = (from, place, name) =>
    crossButton(t("roster.remove", { name }), () => {
      for (const list of from) list.splice(place, 1);
      draw();
      adders[0].focus();
    });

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
    const chooser = lookChooser(t("look.of", { name: unnamed(place) }), (look) => {
      looks[place] = look;
      showLooks();
    });
    choosers[place] = chooser;
    const remove = chosen.names.length > 1 && remover([chosen.names, looks, helps], place, unnamed(place));
    const help = helpField((kind) => {
      helps[place] = kind;
      showHelp();
    });
    helpFields[place] = help;
    return h("li", {}, chooser.opener, input, remove, chooser.panel, help.el);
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
    const tint = setup.tints.filter((each) => !looks.some((look) => look.tint === each))[place];
    const face = avatarOf({ name: setup.botNames[place], level, look: { picture: null, tint } });
    return h("li", {}, face, select, remover([chosen.bots], place, name));
  }

  function showLooks() {
    for (const [place, look] of looks.entries())
      choosers[place].update(
        look,
        looks.filter((other) => other !== look),
      );
  }

  function showHelp() {
    for (const [place, help] of helps.entries()) helpFields[place]?.show(help, settings(), unnamed(place));
  }

  function draw() {
    while (looks.length < chosen.names.length) looks.push(freeLook(usualLook(looks.length), looks));
    while (helps.length < chosen.names.length) helps.push(null);
    list.replaceChildren(...chosen.names.map(personRow), ...chosen.bots.map(botRow));
    showLooks();
    showHelp();
    inPairs.update();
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
    return withValues(oneRound(edition()), {
      ...lengths[chosen.length],
      ...house,
      jump_in: false,
      partners: false,
    });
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
    showHelp();
  }
  showRules();
  const form = h(
    "form",
    { class: "panel passing-form" },
    h("h1", {}, t("home.pass")),
    h("p", { class: "note" }, t("passing.about")),
    list,
    h("div", { class: "roster-tools" }, ...adders),
    inPairs.el,
    game,
    length.el,
    house,
    inForce.el,
    problem,
    h("button", { class: "button primary big" }, icon("play"), t("lobby.play")),
  );
  form.addEventListener("submit", async (event) => {
    event.preventDefault();
    const rules = withValues(settings(), { partners: chosen.partners === true });
    const people = { looks, helps, bots: chosen.bots, pairs: inPairs.pairs() };
    const keepChoice = () => remember("passing", { ...chosen, looks, helps });
    setText(problem, await openPassed(app, rules, chosen.names, people, keepChoice));
  });
  draw();
  const home = button({ class: "button small quiet" }, () => app.go(""), t("home.back"));
  return h("div", { class: "page centred narrow" }, logo(), form, home);
}
