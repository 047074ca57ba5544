import { fetchForms } from "./connection/api.js";
import { startApp } from "./screens/app.js";
import { loadText } from "./text/text.js";

const [forms] = await Promise.all([fetchForms(), loadText("en")]);
startApp(/** @type {HTMLElement} */ (document.querySelector("main")), forms);
