// Where a served page starts.

import { prepareApp, startApp } from "./screens/app.js";

await prepareApp();
startApp();
