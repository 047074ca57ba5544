// The person at this browser: their picture, their wins and streaks, and their reactions over the weeks.

import { setup } from "../../connection/setup.js";
import { button, h, setText, setVars } from "../../parts/common/dom.js";
import { fileButton, saveFile } from "../../parts/files/files.js";
import { lookChooser } from "../../parts/people/look-chooser.js";
import { ownLook } from "../../state/look.js";
import { recall, remember } from "../../state/memory.js";
import { LARGEST_FILE, loadRecord, recordAsText, results } from "../../state/record.js";
import { dateInWords, inSeconds, t } from "../../text/text.js";

/** @import { Result } from "../../state/record.js" */

/** Unlike `file.text()`, it heeds a byte order mark. @type {(file: File) => Promise<string>} */
const textOf = (file) =>
  new Promise((resolve) => {
    const reader = new FileReader();
    reader.onloadend = () => resolve(String(reader.result ?? ""));
    reader.readAsText(file);
  });

/** @param {import("../app.js").App} app */
export function recordScreen(app) {
  const chooser = lookChooser(t("look.own"), (look) => {
    remember("look", look);
    chooser.update(look);
  });
  chooser.update(ownLook());
  const figures = h("div", { class: "stack" });
  const draw = () => figures.replaceChildren(...panels(results()));
  const [problem, done] = [h("p", { class: "problem", role: "alert" }), h("p", { role: "status" })];
  /** @param {File} file */
  async function load(file) {
    const added = file.size > LARGEST_FILE ? "other" : loadRecord(await textOf(file));
    setText(problem, typeof added === "string" ? t(`record.${added}`, { name: file.name }) : "");
    setText(done, typeof added === "number" ? t("record.loaded", { count: added }) : "");
    draw();
  }
  const save = () => saveFile({ name: "flashdown-record.json", text: recordAsText() });
  draw();
  return h(
    "div",
    { class: "page record" },
    h("header", {}, chooser.opener, h("h1", {}, t("record.title")), chooser.panel),
    figures,
    h(
      "section",
      { class: "panel" },
      h("p", { class: "note" }, t("record.about")),
      h(
        "div",
        { class: "menu-actions" },
        button({ class: "button small" }, save, t("record.save")),
        ...fileButton("button small", load, t("record.load")),
      ),
      problem,
      done,
    ),
    button({ class: "button small quiet" }, () => app.go(""), t("home.back")),
  );
}

/** @param {Result[]} all */
function panels(all) {
  let [streak, longest] = [0, 0];
  for (const { won } of all) {
    streak = won ? streak + 1 : 0;
    longest = Math.max(longest, streak);
  }
  const winsIn = (/** @type {Result[]} */ some) => some.filter(({ won }) => won).length;
  const best = recall("best")?.time;
  const tiles = {
    "record.wins": winsIn(all),
    "record.played": all.length,
    "record.streak": streak,
    "record.longest": longest,
    "record.dailies": new Set(all.flatMap(({ daily }) => daily ?? [])).size,
    "record.quickest": best ? inSeconds(best) : "–",
  };
  /** @type {(term: string, value: string | number) => HTMLElement} */
  const pair = (term, value) => h("div", {}, h("dt", {}, term), h("dd", {}, String(value)));
  const games = Object.keys(setup.editions).flatMap((edition) => {
    const own = all.filter((each) => each.edition === edition);
    return own.length
      ? pair(t(`edition.${edition}`), t("record.won_of", { wins: winsIn(own), count: own.length }))
      : [];
  });
  return [
    h("dl", { class: "record-tiles" }, ...Object.entries(tiles).map(([key, value]) => pair(t(key), value))),
    games.length
      ? h("div", { class: "panel" }, h("dl", { class: "record-games" }, ...games))
      : h("p", { class: "note" }, t("record.empty")),
    h("section", { class: "panel" }, h("h2", {}, t("record.weeks")), reactionsByWeek(all)),
  ];
}

const WEEKS = 12;

/** @param {number} at */
function mondayOf(at) {
  const day = new Date(at);
  return new Date(day.getFullYear(), day.getMonth(), day.getDate() - ((day.getDay() + 6) % 7)).getTime();
}

/** The latest weeks that had a race, each with the median of its matches. @param {Result[]} results */
function reactionsByWeek(results) {
  /** @type {Map<number, number[]>} */
  const weeks = new Map();
  for (const { at, reaction } of results)
    if (reaction) weeks.set(mondayOf(at), [...(weeks.get(mondayOf(at)) ?? []), reaction]);
  const medians = [...weeks].slice(-WEEKS).map(([monday, times]) => {
    times.sort((a, b) => a - b);
    return { monday, time: Math.round((times[(times.length - 1) >> 1] + times[times.length >> 1]) / 2) };
  });
  const times = medians.map(({ time }) => time);
  const rows = medians.map(({ monday, time }) => {
    const week = dateInWords(monday, { day: "numeric", month: "short" });
    const row = h(
      "li",
      { "data-best": time === Math.min(...times) },
      h("span", {}, week),
      " ",
      h("i"),
      h("b", {}, inSeconds(time)),
    );
    return setVars(row, { share: time / Math.max(...times) });
  });
  return rows.length ? h("ol", { class: "weeks" }, ...rows) : h("p", { class: "note" }, t("record.no_races"));
}
