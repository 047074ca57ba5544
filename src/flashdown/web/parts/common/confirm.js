import { t } from "../../text/text.js";
import { button, h } from "./dom.js";

/**
 * Asks a question in the place of the button that was pressed.
 * It is no modal dialog, because nothing may cover the UNO! button.
 * @param {HTMLElement} pressed
 * @param {string} question
 * @param {[label: string, onChosen: () => void][]} answers Besides Cancel.
 * @returns {() => void} Withdraws the question.
 */
export function chooseAt(pressed, question, answers) {
  function close() {
    if (!box.isConnected) return;
    box.replaceWith(pressed);
    pressed.focus();
  }
  const no = button({ class: "button small" }, close, t("confirm.no"));
  const choices = answers.map(([label, onChosen]) => {
    const choose = () => {
      close();
      onChosen();
    };
    return button({ class: "button small primary" }, choose, label);
  });
  const box = h(
    "div",
    { class: "confirm", role: "group", "aria-label": question },
    h("p", {}, question),
    ...choices,
    no,
  );
  box.addEventListener("keydown", (event) => {
    if (event.key !== "Escape") return;
    // A menu or dialog around the question stays open.
    event.preventDefault();
    event.stopPropagation();
    close();
  });
  pressed.replaceWith(box);
  no.focus();
  const { left, bottom } = no.getBoundingClientRect();
  // A bar of buttons may lie over the foot of the page.
  if (!box.contains(document.elementFromPoint(left + no.offsetWidth / 2, bottom - 2)))
    box.scrollIntoView({ block: "center" });
  return close;
}

/** @type {(pressed: HTMLElement, question: string, yes: string, onYes: () => void) => () => void} */
export const confirmAt = (pressed, question, yes, onYes) => chooseAt(pressed, question, [[yes, onYes]]);

/**
 * A button that asks before it acts.
 * @param {string} style
 * @param {string} key Of its label. The question's is that and ".sure".
 * @param {() => void} onYes
 * @param {() => import("../../text/text.js").Values} [values] For the question.
 */
export function confirmedButton(style, key, onYes, values) {
  const el = button(
    { class: style },
    () => confirmAt(el, t(`${key}.sure`, values?.()), t(key), onYes),
    t(key),
  );
  return el;
}
