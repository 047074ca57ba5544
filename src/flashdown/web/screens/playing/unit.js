// A screen that replaces the electronic unit, with its score pad and its few tools.

import { setup } from "../../connection/setup.js";
import { EDITIONS } from "../../editions/index.js";
import { confirmedButton } from "../../parts/common/confirm.js";
import { dialog } from "../../parts/common/dialog.js";
import { button, h, set, setText } from "../../parts/common/dom.js";
import { awakeAdvice } from "../../parts/common/warnings.js";
import { iconButton, panel } from "../../parts/common/widgets.js";
import { listenToKeys } from "../../parts/input/keys.js";
import { optionField } from "../../parts/options/option-field.js";
import { muteButton } from "../../parts/options/preferences.js";
import { deckGuide } from "../../parts/real-cards/deck-guide.js";
import { scorePad } from "../../parts/real-cards/score-pad.js";
import { KEY_USED } from "../../parts/real-cards/unit-button.js";
import { fullScreenButton } from "../../parts/table/tv-tools.js";
import { withValues } from "../../state/settings.js";
import { slapKey, slapperSitsOut } from "../../state/slap.js";
import { t } from "../../text/text.js";

/** @import { Edition } from "../../connection/wire.js" */
/** @import { EditionModule } from "../../editions/index.js" */
/** @import { Session } from "../../state/session.js" */

/** @type {(app: import("../app.js").App, session: Session, edition: Edition, makeUnit: NonNullable<EditionModule["unit"]>, until: AbortSignal) => import("../visit.js").Screen} */
export function unitScreen(app, session, edition, makeUnit, until) {
  const pad = scorePad(session, edition, until);
  const guide = guideDialog(session, edition, until);
  const face = makeUnit(session, until, pad);
  const corners = [
    [iconButton("back", t("home.back"), () => app.go(""))],
    [muteButton(until), fullScreenButton()],
    [iconButton("question", t("rules.label"), guide.open)],
    [button({ class: "button small light" }, pad.open, t("pad.open"))],
  ].map((tools) => h("div", { class: "unit-tools" }, ...tools));
  const casing = h("div", { class: "unit", "data-edition": edition }, face.el, ...corners);
  casing.addEventListener(KEY_USED, () => set(casing, { "data-keyboard": true }));
  for (const tools of corners) listenToKeys(tools, null, until);
  return {
    el: h(
      "div",
      {},
      h("h1", { class: "spoken" }, t(`unit.${edition}`)),
      casing,
      pad.el,
      guide.el,
      face.dialog,
    ),
    refresh() {
      const { unit } = session;
      if (!unit) return;
      set(casing, { "data-busy": face.isBusy(unit.scene) });
      face.update(unit);
      pad.update();
    },
  };
}

/** @type {(session: Session, edition: Edition, until: AbortSignal) => ReturnType<typeof dialog>} */
function guideDialog(session, edition, until) {
  const agree = () => session.send({ type: "reset" }) && made.close();
  const reset = confirmedButton("button small", "unit.reset", agree);
  const steps = [1, 2, 3, 4].map(() => h("li"));
  const switches = setup.forms[edition].rules
    .filter(({ name }) => ["repeat_picks", "even_picks", "slapper_races"].includes(name))
    .map((option) =>
      optionField(option, (value) => {
        const settings = session.unit && withValues(session.unit.scene.settings, { [option.name]: value });
        if (settings) session.send({ type: "configure", settings });
      }),
    );
  function show() {
    if (!session.unit) return;
    const { settings, pad } = session.unit.scene;
    for (const field of switches) field.show(settings, false);
    const sitsOut = slapperSitsOut(settings, pad.players.length || setup.mostPlayers);
    for (const [place, step] of steps.entries())
      setText(step, t(slapKey(`guide.${edition}_${place + 1}`, sitsOut)));
  }
  session.changed.listen(show, until);
  show();
  const made = dialog(
    t("rules.label"),
    h("div", { class: "panel rules-card" }, h("ul", { class: "rules-basics" }, ...steps)),
    panel("", t("guide.title"), deckGuide({ [edition]: EDITIONS[edition].substitutes ?? [] })),
    ...switches.map((field) => h("div", { class: "panel fields" }, field.el)),
    awakeAdvice("awake.phone", until),
    h("div", { class: "menu-actions" }, reset),
  );
  return made;
}
