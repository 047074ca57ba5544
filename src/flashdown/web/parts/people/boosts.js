// The numbers behind a person's help, for the host who looks for them: a head start and extra seconds.

import { setup } from "../../connection/setup.js";
import { raceIn } from "../../state/settings.js";
import { inSeconds, t } from "../../text/text.js";
import { h, keyedList, setText, slot } from "../common/dom.js";
import { switchField } from "../common/widgets.js";

/** @import { Seat } from "../../connection/wire.js" */
/** @import { Sender } from "../../state/session.js" */
/** @import { View } from "../../state/views.js" */

const HEAD_STARTS = [0, 50, 100, 150, 200, 300, 400, 500, 750, 1000, 1500, 2000];
const EXTRA_SECONDS = [0, 2, 4, 6, 10, 20, 30];

/** The kind of help that someone has, or else their numbers. @param {Seat} player */
export function boostInWords({ help, headStart, extraSeconds }) {
  if (help) return t(`help.${help}`);
  const numbers = [
    headStart && t("boost.has_head_start", { time: inSeconds(headStart) }),
    extraSeconds && t("boost.has_seconds", { count: extraSeconds }),
  ];
  return numbers.filter(Boolean).join(" · ");
}

/** Everyone's numbers and "Even it up", folded away. @param {Sender} session */
export function helpNumbers(session) {
  const people = h("div");
  const showPeople = keyedList(
    people,
    (/** @type {[Seat, boolean]} */ [{ id }]) => id,
    ([{ id }]) => boostForm(session, id),
  );
  const evened = switchField(t("offer.even_up"), (accept) => session.send({ type: "evenup", accept }));
  evened.el.classList.add("explained");
  evened.el.append(h("small", { class: "note" }, t("boost.even_up")));
  const el = h("details", { class: "help-numbers" }, h("summary", {}, t("help.numbers")), people, evened.el);
  return {
    el,
    /** @param {View} view */
    update({ room: { seats, settings, evened: isEvened }, isHost }) {
      const [{ clocked }, races] = [setup.editions[settings.rules.edition], raceIn(settings)];
      el.hidden = !isHost || !(clocked || races);
      showPeople(seats.filter(({ level }) => !level).map((seat) => [seat, clocked]));
      evened.input.checked = isEvened;
      evened.el.hidden = !races;
    },
  };
}

/**
 * @param {Sender} session
 * @param {number} player Their id.
 */
function boostForm(session, player) {
  const send = () =>
    session.send({ type: "boost", player, head_start: headStart.value(), extra_seconds: seconds.value() });
  const headStart = amount(
    "boost.head_start",
    inSeconds,
    HEAD_STARTS.filter((each) => each <= setup.longestHeadStart),
    send,
  );
  const seconds = amount(
    "boost.seconds",
    (count) => t("time.seconds", { count }),
    EXTRA_SECONDS.filter((each) => each <= setup.mostExtraSeconds),
    send,
  );
  const name = h("legend");
  return {
    el: h("fieldset", {}, name, headStart.el, seconds.el),
    /** @param {[Seat, boolean]} shown The person, and whether the game has a clock. */
    update([seat, clocked]) {
      setText(name, seat.name);
      headStart.show(seat.headStart ?? 0);
      seconds.show(seat.extraSeconds ?? 0);
      seconds.el.hidden = !clocked;
    },
  };
}

/**
 * @param {string} label
 * @param {(value: number) => string} inWords
 * @param {number[]} steps
 * @param {() => void} onChange
 */
function amount(label, inWords, steps, onChange) {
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
        values.map((value) => h("option", { value }, value ? inWords(value) : t("boost.none"))),
      );
      select.value = String(current);
    },
  };
}
