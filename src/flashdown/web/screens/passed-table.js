// What a table gains when its one screen is passed round: a cover over the hand, and two paddles for a duel.

import { setup } from "../connection/setup.js";
import { play as sound } from "../effects/sound.js";
import { avatarOf } from "../parts/common/avatar.js";
import { cardBack } from "../parts/common/card.js";
import { button, h, set, slot } from "../parts/common/dom.js";
import { icon } from "../parts/common/glyphs.js";
import { duelUnit } from "../parts/real-cards/duel-unit.js";
import { ScreenRacer } from "../state/screen-racer.js";
import { t } from "../text/text.js";

/** @import { Play } from "../connection/wire.js" */
/** @import { Session } from "../state/session.js" */
/** @import { View } from "../state/views.js" */

/** @type {(session: Session, until: AbortSignal) => import("./table.js").Part[]} */
export const passingParts = (session, until) => [cover(session), duel(session, until)];

/** @type {(session: Session) => import("./table.js").Part} */
function cover(session) {
  const el = h("div", { class: "hand-cover" });
  const show = slot(el);
  /** @type {(view: View, seat: number) => HTMLElement} */
  const lifter = ({ room, names }, seat) =>
    button(
      { "aria-keyshortcuts": "L" },
      () => session.send({ type: "lift", seat }),
      avatarOf(room.seats[seat], seat),
      h(
        "b",
        {},
        t(room.seats.filter(({ level }) => !level).length > 1 ? "passing.pass_to" : "title.turn", {
          name: names[seat],
        }),
      ),
      " ",
      h("span", {}, t("passing.lift")),
    );
  return {
    el,
    /** @param {View} view */
    update(view) {
      const { seat, cover = null } = view.scene;
      el.hidden = seat !== null;
      const changed = show(cover, () =>
        cover === null ? Array.from({ length: 3 }, cardBack) : [lifter(view, cover)],
      );
      if (changed && cover !== null) sound("turn");
    },
  };
}

/** @type {(session: Session, until: AbortSignal) => import("./table.js").Part} */
function duel(session, until) {
  const racer = new ScreenRacer(session, () => session.view?.scene.play, until);
  const unit = duelUnit(racer, until);
  const pause = button(
    { class: "round-button duel-pause", "aria-label": t("control.pause") },
    () => session.pause(),
    icon("pause"),
  );
  const el = h("div", { class: "unit duel-layer", hidden: true }, unit.el, pause);
  /** @type {number[]} */
  let seats = [];
  let timer = 0;
  until.addEventListener("abort", () => clearTimeout(timer));
  return {
    el,
    /** @type {(view: View, play: Play) => void} */
    update({ room, news }, { timers: { race } }) {
      const isPerson = (/** @type {number} */ seat) => !room.seats[seat].level;
      const raced = el.hidden ? undefined : news.find(({ type }) => type === "raced");
      const open = race && race.stage !== "lot" && race.racers.some(isPerson) ? race : undefined;
      if (!open && !raced) {
        el.hidden ||= !timer;
        if (el.hidden) unit.stop();
        return;
      }
      clearTimeout(timer);
      timer = 0;
      el.hidden = false;
      pause.hidden = open?.stage !== "staked";
      // Against a bot, the person gets the near paddle.
      if (open) seats = [...open.racers].sort((a, b) => Number(isPerson(b)) - Number(isPerson(a)));
      const times = Object.fromEntries(raced?.times ?? []);
      unit.update({
        race: open,
        paddles: seats.map((seat) => ({ seat, name: room.seats[seat].name, bot: !isPerson(seat) })),
        outcome: raced ? { loser: raced.seat ?? 0, cause: raced.cause ?? "", times } : null,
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
