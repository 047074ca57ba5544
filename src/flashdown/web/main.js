import { loadSetup } from "./connection/setup.js";
import { startApp } from "./screens/app.js";
import { recall } from "./state/memory.js";
import { loadText } from "./text/text.js";

await Promise.all([loadSetup(), loadText(recall("language"))]);
startApp(/** @type {HTMLElement} */ (document.querySelector("main")));
