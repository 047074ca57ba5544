// What the page adds to the server's types, which are in `wire.d.ts`.

import "./wire.js";

declare module "./wire.js" {
  interface Face {
    /** What the table calls someone unnamed. */
    given?: string;
    /** Where `look` has a partner's colour. */
    ownLook?: Look;
  }
  interface Seat extends Pick<Face, "given" | "ownLook"> {}
  interface Pad {
    /** Where `looks` gives partners one colour. */
    ownLooks: Record<number, Look>;
  }
  /** The messages that need nothing but their type. */
  type BareOrder = { [M in Message as M["type"]]: { type: M["type"] } extends M ? M["type"] : never }[Message["type"]];
  type Help = NonNullable<Seat["help"]> | null;
  type Option = Field;
  type Forms = Record<Edition, Form>;
  type Presets = Form["paces"];
  // The page reads options by the names in a form.
  interface Rules {
    [option: string]: Value;
  }
  interface Settings {
    [option: string]: Value | Rules;
  }
}
