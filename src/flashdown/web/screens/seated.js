// All that a page needs to play, once a table has let it in.

export { stayAwake } from "../effects/awake.js";
export { startsOf } from "../effects/soundtrack.js";
export { showEmoji } from "../parts/common/emoji.js";
export { sheetScreen } from "./sheet.js";
export { tableScreen } from "./table.js";
