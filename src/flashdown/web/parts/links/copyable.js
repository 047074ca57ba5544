// Text with a button that copies it.

import { t } from "../../text/text.js";
import { button, h, setText } from "../common/dom.js";

/**
 * @param {string} text
 * @param {string} what
 */
export function copyable(text, what) {
  const shown = h("code", {}, text);
  const copy = button(
    { class: "button small", "aria-label": t("invite.copy_what", { what }) },
    async () => {
      getSelection()?.selectAllChildren(shown);
      // Over plain HTTP there is no async clipboard.
      const copied =
        document.execCommand("copy") ||
        (await navigator.clipboard?.writeText(text).then(
          () => true,
          () => false,
        ));
      if (!copied) return;
      setText(copy, t("invite.copied"));
      setTimeout(() => setText(copy, t("invite.copy")), 2000);
    },
    t("invite.copy"),
  );
  return h("div", { class: "copyable" }, shown, copy);
}
