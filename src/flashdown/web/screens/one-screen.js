// The screens for games on one device.

export { passingParts } from "./passed-table.js";
export { passingScreen } from "./passing.js";
export { realCardsScreen } from "./real-cards.js";
export { unitScreen } from "./unit.js";
