// What the host can do with a table: keep it, save it, begin a season, and delete it.

import { localHost, roleAt, saveTable } from "../../connection/api.js";
import { setup } from "../../connection/setup.js";
import { runsTable } from "../../state/lineup.js";
import { explain } from "../../text/phrases.js";
import { t } from "../../text/text.js";
import { confirmedButton } from "../common/confirm.js";
import { button, h, setText } from "../common/dom.js";
import { datedFileName, saveFile } from "../files/files.js";
import { hostLink } from "../links/host-link.js";

/** @import { Season } from "../../connection/wire.js" */
/** @import { Session } from "../../state/session.js" */
/** @import { View } from "../../state/views.js" */

const UNDO_WITHIN = 31 * 24 * 60 * 60 * 1000; // From the start of the day on which a season ended.

/** @param {Season["previous"]} previous */
const mayUndo = (previous) =>
  previous && (!previous.ended || Date.now() - Date.parse(`${previous.ended}T00:00`) < UNDO_WITHIN);

/** The button that saves the table's file, and the lines that say how that went. @param {Pick<Session, "view" | "code" | "token">} session */
export function tableSaver(session) {
  const { code } = session;
  const isGuest = roleAt(code) === "guest"; // The file is made from what the hosting browser stores.
  const problem = h("p", { class: "problem", role: "alert" });
  const saved = h("p", { class: "note", role: "status" }, isGuest && t("season.save.guest"));
  async function save() {
    const file = await saveTable(code, session.token ?? "");
    setText(problem, file && "refusal" in file ? explain(file.refusal) : "");
    setText(saved, file instanceof Blob ? t("season.saved") : "");
    const name = datedFileName(session.view?.room.season?.name ?? code, "json");
    if (file instanceof Blob) saveFile({ name, text: file });
  }
  return {
    saver: button({ class: "button small", hidden: isGuest }, save, t("season.save")),
    problem,
    saved,
  };
}

/** @param {Pick<Session, "send" | "view" | "code" | "token">} session */
export function seasonTools(session) {
  const { code } = session;
  const label = t("season.name");
  const name = h("input", {
    maxlength: setup.longestTableName,
    autocomplete: "off",
    placeholder: label,
    "aria-label": label,
  });
  const [about, keep] = [
    h("p", { class: "note" }, t("season.about")),
    h("button", { class: "button primary" }),
  ];
  const form = h("form", { class: "join-form" }, name, keep);
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    session.send({ type: "keep", name: name.value });
  });

  const numbers = () => ({ count: session.view?.room.season?.previous?.number });
  /** @type {(type: import("../../connection/wire.js").BareOrder, key: string) => HTMLElement} */
  const order = (type, key) => confirmedButton("button small", key, () => session.send({ type }), numbers);
  const undoSeason = () => session.send({ type: "undoseason", number: session.view?.room.season?.number });
  const proof = () => ({ token: session.token });
  const link = hostLink(code, proof, t("link.about"), order("newlink", "link.replace"));

  const { saver, problem, saved } = tableSaver(session);
  const [renew, undo, erase] = [
    order("newseason", "season.new"),
    confirmedButton("button small", "season.undo", undoSeason, numbers),
    order("eraseseasons", "season.erase"),
  ];
  const orders = h(
    "div",
    { class: "stack" },
    h("div", { class: "menu-actions" }, link.opener, saver),
    link.el,
    problem,
    saved,
    h("div", { class: "menu-actions" }, renew, undo, erase, order("deletetable", "season.delete")),
  );

  let shown = session.view?.room.season;
  name.value = shown?.name ?? "";
  return {
    el: h("div", { class: "stack" }, about, form, orders),
    /** @param {View} view */
    update(view) {
      const { season } = view.room;
      const kept = season?.name;
      [about.hidden, orders.hidden] = [Boolean(kept), !kept || !runsTable(view)];
      setText(keep, t(kept ? "season.rename" : "season.keep_it"));
      if (kept && kept !== shown?.name) name.value = kept;
      renew.hidden = !season?.matches;
      undo.hidden = !mayUndo(season?.previous);
      erase.hidden = !season?.previous || !view.scene.fullRights;
      link.opener.hidden = !kept || !view.scene.fullRights || Boolean(localHost);
      // Show the link when the table is first kept, and refresh it when it is replaced.
      if (link.opener.hidden) link.show(false);
      else if (!shown?.name || (!link.el.hidden && season?.link !== shown.link)) link.show(true);
      shown = season;
    },
  };
}
