// The deal of the day: its button on home, and its title card.

import { icon } from "../../parts/art/glyphs.js";
import { button, h, withSmallPrint } from "../../parts/common/dom.js";
import { dailyResult } from "../../parts/daily/result.js";
import { dayAfter, dealOfTheDay, followDays, resultOn, streakOn } from "../../state/daily.js";
import { dateInWords, t } from "../../text/text.js";
import { emblemOf } from "./games.js";
import { playDaily, problemLine } from "./opening.js";
import { stepHeader } from "./step-header.js";

/** @import { App } from "../app.js" */

const DAYS_SHOWN = 7;

/** @type {(date: string, form: Intl.DateTimeFormatOptions) => string} */
const written = (date, form) => dateInWords(date, { ...form, timeZone: "UTC" });

/** @type {(app: App, until: AbortSignal) => HTMLElement} */
export function dailyButton(app, until) {
  const el = button({ class: "button daily", "aria-label": t("daily.title") }, () => app.step("daily"));
  followDays((date) => {
    el.replaceChildren(icon(resultOn(date) ? "check" : "calendar"), h("b", {}, t("daily.title")));
    const count = streakOn(date);
    if (count) withSmallPrint(el, "about-daily", t("daily.streak", { count }));
  }, until);
  return el;
}

/** @type {(app: App, until: AbortSignal) => HTMLElement} */
export function dailyScreen(app, until) {
  const { problem, trying } = problemLine();
  const card = h("div", { class: "title-card" });
  const start = trying(() => playDaily(app));
  function go() {
    const { unfinished } = dealOfTheDay();
    if (unfinished) app.go(unfinished);
    else start();
  }
  function draw() {
    const { date, edition, unfinished } = dealOfTheDay();
    const [result, count] = [resultOn(date), streakOn(date)];
    const name = { edition: t(`edition.${edition}`) };
    const action = t(unfinished ? "daily.resume" : result ? "daily.again" : "home.play", name);
    const leaf = h(
      "p",
      { class: "calendar-leaf" },
      h("span", {}, written(date, { month: "long" })),
      " ",
      h("b", {}, String(new Date(date).getUTCDate())),
    );
    const parts = [
      h("div", { class: "day-and-game" }, leaf, emblemOf(edition)),
      h("p", {}, t("daily.about", name)),
      h(
        "div",
        { class: "panel streak" },
        week(date),
        h("b", {}, count ? t("daily.streak", { count }) : t("daily.no_streak")),
      ),
      result && dailyResult(date),
      button({ class: result ? "button" : "button big primary" }, go, icon("play"), action),
      // The server may have lost that table.
      unfinished && button({ class: "button small quiet" }, start, t("daily.afresh")),
    ];
    card.replaceChildren(...parts.flatMap((part) => part || []));
  }
  followDays(draw, until);
  return h("div", { class: "page daily-page" }, stepHeader(app, t("daily.title")), problem, card);
}

/** The days up to that one, with a mark on each that was played. The streak says it in words. @param {string} last */
function week(last) {
  const days = Array.from({ length: DAYS_SHOWN }, (_, place) => {
    const date = dayAfter(last, place + 1 - DAYS_SHOWN);
    const result = resultOn(date);
    return h(
      "li",
      { "data-played": Boolean(result) },
      h("i", {}, result && icon((result.deal ?? result).won ? "crown" : "check")),
      written(date, { weekday: "narrow" }),
    );
  });
  return h("ol", { "aria-hidden": "true" }, ...days);
}
