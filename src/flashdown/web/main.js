import { failToLoad } from "./connection/api.js";
import { loadSetup, setup } from "./connection/setup.js";
import { dropDoubleTaps } from "./parts/common/double-tap.js";
import { startApp } from "./screens/app.js";
import { recall } from "./state/memory.js";
import { loadText } from "./text/text.js";

await Promise.all([loadSetup(), loadText(recall("language"))]);
const loadExport = () => import("./export/start.js");
if (setup.exported) await (await loadExport().catch(failToLoad)).startLocally(setup.exported);
dropDoubleTaps();
startApp(/** @type {HTMLElement} */ (document.querySelector("main")));
