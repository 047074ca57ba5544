// A duel at a table that is passed round takes the whole screen, with a paddle at each end.

import { setup } from "../../connection/setup.js";
import { h, set } from "../../parts/common/dom.js";
import { iconButton } from "../../parts/common/widgets.js";
import { ScreenRacer } from "../../state/screen-racer.js";
import { t } from "../../text/text.js";
import { duelUnit } from "./duel-unit.js";

/** @type {NonNullable<import("../index.js").EditionModule["passedLayer"]>} */
export function passedLayer(session, until) {
  const racer = new ScreenRacer(session, () => session.view?.scene.play, until);
  const unit = duelUnit(racer, until, {
    paddle: "passing.button",
    timer: "control.timer",
    ready: "prompt.timer",
  });
  const pause = iconButton("pause", t("control.pause"), () => session.pause(), { style: "duel-pause" });
  const el = h("div", { class: "unit duel-layer", hidden: true }, unit.el, pause);
  /** @type {number[]} */
  let seats = [];
  let timer = 0;
  until.addEventListener("abort", () => clearTimeout(timer));
  return {
    el,
    update({ room, news }, { timers: { race, pause: paused }, headStarts }) {
      const isPerson = (/** @type {number} */ seat) => !room.seats[seat].level;
      const raced = el.hidden ? undefined : news.find(({ type }) => type === "raced");
      const open = race && race.stage !== "lot" && race.racers.some(isPerson) ? race : undefined;
      if (!open && !raced) {
        el.hidden ||= !timer || Boolean(paused);
        if (el.hidden) unit.stop();
        return;
      }
      clearTimeout(timer);
      timer = 0;
      el.hidden = false;
      pause.hidden = open?.stage !== "staked";
      // Against a bot, the person gets the near paddle.
      if (open) seats = [...open.racers].sort((a, b) => Number(isPerson(b)) - Number(isPerson(a)));
      const times = room.seats.map((_, seat) => new Map(raced?.times).get(seat) ?? null);
      const cause = /** @type {import("../../connection/wire.js").Outcome["cause"]} */ (raced?.cause);
      unit.update({
        race: open,
        paddles: seats.map((seat) => ({
          seat,
          name: room.seats[seat].name,
          bot: !isPerson(seat),
          tint: room.seats[seat].look?.tint,
          who: room.seats[seat],
        })),
        outcome: raced ? { loser: raced.seat ?? 0, cause, times, headStarts } : null,
        stake: open?.count ?? raced?.count,
      });
      if (!raced) return;
      timer = window.setTimeout(() => {
        timer = 0;
        set(el, { hidden: true });
      }, setup.resultShown);
    },
  };
}
