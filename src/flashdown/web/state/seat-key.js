// What this browser keeps of one table: the token that opens its seat, and its line among "Your games".

import { forgetToken, recallToken, rememberToken } from "./memory.js";
import { forgetGame } from "./your-games.js";

export class SeatKey {
  /**
   * @param {string} code
   * @param {{asNewcomer?: boolean, screen?: boolean}} how
   */
  constructor(code, { asNewcomer, screen }) {
    /** The name that both are kept under. */
    this.place = screen ? `${code}.screen` : code;
    this.token = asNewcomer ? null : (recallToken(this.place) ?? recallToken(code));
  }

  keep() {
    if (this.token) rememberToken(this.place, this.token);
  }

  /** @param {string} token */
  replace(token) {
    forgetToken(this.place, this.token);
    this.token = token;
    this.keep();
  }

  forget() {
    if (this.token) forgetGame(this.place);
    forgetToken(this.place, this.token);
    this.token = null;
  }
}
