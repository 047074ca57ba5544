import { loadSetup } from "./connection/setup.js";
import { dropDoubleTaps } from "./parts/common/double-tap.js";
import { startApp } from "./screens/app.js";
import { recall } from "./state/memory.js";
import { loadText } from "./text/text.js";

await Promise.all([loadSetup(), loadText(recall("language"))]);
dropDoubleTaps();
startApp(/** @type {HTMLElement} */ (document.querySelector("main")));
