import { h } from "../../parts/common/dom.js";
import { iconButton } from "../../parts/common/widgets.js";
import { t } from "../../text/text.js";

/** The top of a page that is one tap from home. @type {(app: import("../app.js").App, title: string, tool?: HTMLElement) => HTMLElement} */
export const stepHeader = (app, title, tool) =>
  h(
    "header",
    { class: "step-header" },
    iconButton("back", t("home.back"), () => app.go("")),
    h("h1", {}, title),
    tool,
  );
