// Classic has Showdown's table. The paddles show only with the house rule "Duel to finish".

export { centrepiece } from "../showdown/centrepiece.js";
export { passedLayer } from "../showdown/passed-duel.js";
export { scenes } from "./scenes.js";
