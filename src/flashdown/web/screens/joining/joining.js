// Before a table lets someone in: giving a name, claiming a seat, and waiting for the answer.

import { localHost } from "../../connection/api.js";
import { icon } from "../../parts/art/glyphs.js";
import { logo } from "../../parts/art/logo.js";
import { button, h, setText } from "../../parts/common/dom.js";
import { claimButtons } from "../../parts/people/watching.js";
import { expectedLooks, nameOrAnimal } from "../../state/look.js";
import { remember } from "../../state/memory.js";
import { t } from "../../text/text.js";
import { messageScreen } from "./farewell.js";
import { nameScreen } from "./name.js";

/** @import { Greeting, Look } from "../../connection/wire.js" */
/** @import { Session } from "../../state/session.js" */
/** @import { App } from "../app.js" */
/** @import { Screen } from "../visit.js" */

/** Whatever their case, accents and spaces. @type {(one: string, other: string) => boolean} */
const isSameName = (one, other) =>
  one.replace(/\s/g, "").localeCompare(other.replace(/\s/g, ""), "en", { sensitivity: "base" }) === 0;

/** @type {(app: App, session: Session, greeting: Greeting, until: AbortSignal) => Screen} */
export function joinScreen(app, session, { host, edition, closed, taken, title: kept }, until) {
  const title = t(host ? "name.joining" : "name.joining_empty", { host, edition: t(`edition.${edition}`) });
  /** @type {{name: string | undefined, look: Look} | null} What has been sent, and not refused. */
  let asked = null;
  /** @type {(name: string, look: Look, unnamed: boolean) => void} */
  function join(name, look, unnamed) {
    // People often type their name without noticing the button for their old seat.
    const namesake = session.greeting?.absent?.find((each) => isSameName(each.name, name));
    if (namesake) {
      returning.scrollIntoView({ block: "nearest" });
      return screen.complain(t("claim.is_it_you", { name: namesake.name }));
    }
    if (session.send({ type: "join", name, look, unnamed }))
      asked ??= { name: unnamed ? undefined : name, look };
  }
  session.notices.told.listen(() => {
    asked = null;
  }, until);
  until.addEventListener("abort", () => {
    if (!asked || !(session.view || session.joinPending?.request.wants === "join")) return;
    remember("name", asked.name);
    expectedLooks.set(session.code, asked.look);
  });
  expectedLooks.delete(session.code);
  const screen = nameScreen(app, title, t("home.join"), join, taken);
  const claims = claimButtons(session, "button big light");
  const problem = h("p", { class: "problem", role: "alert" });
  const returning = h("section", { class: "panel name-form" }, h("p", {}, t("claim.about")), claims.el);
  if (kept) screen.form.before(h("p", { class: "table-title" }, icon("crown"), h("span", {}, kept)));
  screen.form.before(returning);
  if (localHost?.friends) screen.links.after(localHost.friends.servicesNote());
  if (closed) {
    screen.form.replaceWith(
      h("div", { class: "panel name-form" }, h("h1", {}, t(`farewell.${closed}`)), problem),
    );
  } else {
    const asScreen = () => app.go(session.code, { screen: true });
    screen.links.prepend(button({ class: "button small quiet" }, asScreen, icon("tv"), t("name.as_screen")));
  }
  session.notices.told.listen(closed ? (words) => setText(problem, words) : screen.complain, until);
  return {
    el: screen.el,
    refresh() {
      const absent = session.greeting?.absent ?? [];
      returning.hidden = !absent.length;
      claims.update(absent);
      screen.avoid(session.greeting?.taken ?? []);
    },
  };
}

/** A kept table tells a stranger nothing until one of its members is there. @param {App} app */
export const nobodyHomeScreen = (app) =>
  messageScreen(
    app,
    t("farewell.nobody_home"),
    h("p", {}, t("farewell.nobody_home.wait")),
    h("p", { class: "note" }, t("farewell.nobody_home.host")),
  );

/** @type {(app: App, session: Session) => Screen} */
export function waitingScreen(app, session) {
  const [title, note] = [h("h1"), h("p", { role: "status" })];
  const cancel = button({ class: "button" }, () => app.go(session.code), t("confirm.no"));
  return {
    el: h(
      "div",
      { class: "page centred" },
      logo(),
      h("div", { class: "panel name-form" }, title, note, cancel),
    ),
    refresh() {
      if (!session.joinPending) return;
      const { request, asked } = session.joinPending;
      setText(title, t(`claim.waiting_${request.wants}`, { name: nameOrAnimal(request) }));
      setText(note, t(asked ? "claim.asked" : "claim.nobody", { name: asked }));
    },
  };
}
