// The head start and the extra seconds that the host can give a seat.

import { setup } from "../../connection/setup.js";
import { t } from "../../text/text.js";
import { h, slot } from "../common/dom.js";

/** @import { Seat } from "../../connection/wire.js" */
/** @import { Sender } from "../../state/session.js" */

const HEAD_STARTS = [0, 50, 100, 150, 200, 300, 400, 500, 750, 1000, 1500, 2000];
const EXTRA_SECONDS = [0, 2, 4, 6, 10, 20, 30];

/** @param {Seat} player */
export const boostInWords = ({ headStart, extraSeconds }) =>
  [
    headStart && t("boost.has_head_start", { count: headStart }),
    extraSeconds && t("boost.has_seconds", { count: extraSeconds }),
  ]
    .filter(Boolean)
    .join(" · ");

/**
 * @param {Sender} session
 * @param {number} player Their id.
 */
export function boostForm(session, player) {
  const send = () =>
    session.send({ type: "help", player, head_start: headStart.value(), extra_seconds: seconds.value() });
  const headStart = amount(
    "boost.head_start",
    "race.time",
    HEAD_STARTS.filter((each) => each <= setup.longestHeadStart),
    send,
  );
  const seconds = amount(
    "boost.seconds",
    "time.seconds",
    EXTRA_SECONDS.filter((each) => each <= setup.mostExtraSeconds),
    send,
  );
  return {
    el: h(
      "div",
      { class: "boost-form", hidden: true },
      headStart.el,
      seconds.el,
      h("p", { class: "note" }, t("boost.advice")),
    ),
    /** @type {(seat: Seat, clocked: boolean) => void} */
    update(seat, clocked) {
      headStart.show(seat.headStart ?? 0);
      seconds.show(seat.extraSeconds ?? 0);
      seconds.el.hidden = !clocked;
    },
  };
}

/**
 * @param {string} label
 * @param {string} unit
 * @param {number[]} steps
 * @param {() => void} onChange
 */
function amount(label, unit, steps, onChange) {
  const select = h("select");
  const fill = slot(select);
  select.addEventListener("change", onChange);
  return {
    el: h("label", { class: "toggle" }, h("span", {}, t(label)), select),
    value: () => Number(select.value),
    /** "Even it up" gives amounts between the steps. @param {number} current */
    show(current) {
      const values = [...new Set([...steps, current])].sort((a, b) => a - b);
      fill(String(values), () =>
        values.map((value) => h("option", { value }, value ? t(unit, { count: value }) : t("boost.none"))),
      );
      select.value = String(current);
    },
  };
}
