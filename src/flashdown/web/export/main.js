// Where the exported app starts.

import { setup } from "../connection/setup.js";
import { prepareApp, startApp } from "../screens/app.js";
import { startLocally } from "./start.js";

await prepareApp();
await startLocally(/** @type {import("./python.js").EngineFiles} */ (setup.exported));
startApp();
