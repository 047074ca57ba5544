export { passedLayer } from "../showdown/passed-duel.js";
