// What this browser keeps of one table: the token that opens its seat, and its line among "Your games".

import { forgetToken, recallToken, rememberToken } from "./memory.js";
import { forgetGame, setAside } from "./your-games.js";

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

  /** Someone who was removed keeps their token, so that the table can still tell them so. */
  unlist() {
    forgetGame(this.place);
  }

  setAside() {
    setAside(this.place);
  }

  forget() {
    if (this.token) this.unlist();
    forgetToken(this.place, this.token);
    this.token = null;
  }
}
