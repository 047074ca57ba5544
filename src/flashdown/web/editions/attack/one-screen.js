export { unit } from "./unit.js";
