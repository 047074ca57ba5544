// A browser with the English catalogue loaded.

import "./browser.js";
import { loadText } from "../../src/flashdown/web/text/text.js";

await loadText();
