// The screens for games on one device.

export { handCover } from "../parts/table/hand-cover.js";
export { passingScreen } from "./passing.js";
export { realCardsScreen } from "./real-cards.js";
export { unitScreen } from "./unit.js";
