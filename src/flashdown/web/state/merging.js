// After its first, an update holds only what has changed. Here it is made whole again.

/** @import { Room, Scene, State } from "../connection/wire.js" */

/** @typedef {State & {room: Room, scene: Scene}} WholeState */

export class StateMerger {
  /** @type {any} The room as the server has it. */
  #sent;
  /** @type {any} The page writes names and looks into its rooms, so it is given copies. */
  #room;
  /** @type {any} */
  #scene;

  /** The room is the same object for as long as it is unchanged. @type {(state: State) => WholeState} */
  merge(state) {
    this.#sent = state.room ?? this.#sent;
    for (const { path, value } of state.patches ?? []) {
      const holder = path.slice(0, -1).reduce((part, step) => part[step], this.#sent);
      holder[path[path.length - 1]] = value;
    }
    // Through JSON, which also leaves out a field that a patch has emptied.
    if (state.room || state.patches) this.#room = JSON.parse(JSON.stringify(this.#sent));
    this.#scene = state.scene ?? this.#scene;
    return { ...state, room: this.#room, scene: this.#scene };
  }
}
