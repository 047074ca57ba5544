// Classic in three pictures.

import { DRAW, MATCH, UNO } from "../../parts/teaching/scenes.js";

export const scenes = [MATCH, DRAW, UNO];
