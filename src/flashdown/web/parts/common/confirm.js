import { t } from "../../text/text.js";
import { button, h } from "./dom.js";

/** @import { Sender } from "../../state/session.js" */

/**
 * Asks before a step that cannot be undone, in the place of the button that was pressed.
 * It is no modal dialog, because nothing may cover the UNO! button.
 * @param {HTMLElement} pressed
 * @param {string} question
 * @param {string} yes
 * @param {() => void} onYes
 * @returns {() => void} Withdraws the question.
 */
export function confirmAt(pressed, question, yes, onYes) {
  function close() {
    if (!box.isConnected) return;
    box.replaceWith(pressed);
    pressed.focus();
  }
  const no = button({ class: "button small" }, close, t("confirm.no"));
  const agree = () => {
    close();
    onYes();
  };
  const box = h(
    "div",
    { class: "confirm", role: "group", "aria-label": question },
    h("p", {}, question),
    button({ class: "button small primary" }, agree, yes),
    no,
  );
  pressed.replaceWith(box);
  no.focus();
  return close;
}

/**
 * A button that sends a message once it is confirmed.
 * @param {Sender} session
 * @param {"reset" | "tolobby" | "leave"} type
 * @param {() => void} [after]
 */
export function confirmedButton(session, type, after) {
  const agree = () => session.send({ type }) && after?.();
  const el = button(
    { class: "button" },
    () => confirmAt(el, t(`menu.${type}.sure`), t(`menu.${type}`), agree),
    t(`menu.${type}`),
  );
  return el;
}
