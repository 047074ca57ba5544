// Names, help and settings that are changed on a score pad. Unlike a move they do not go stale,
// so they are kept until the server answers, and sent again on a new connection.

import { recall, remember } from "./memory.js";
import { withValues } from "./settings.js";

/** @import { Help, UnitScene, Value } from "../connection/wire.js" */
/** @import { UnitSession } from "./session.js" */
/** @typedef {{names?: Record<number, string>, helps?: Record<number, Help>, values?: Record<string, Value>}} Edits */

/**
 * @param {UnitSession} session
 * @param {AbortSignal} until
 */
export function padEdits(session, until) {
  let waiting = recall("edits")?.[session.code];
  let connected = false;

  /** @param {Edits} [edits] */
  function keep(edits) {
    waiting = edits;
    remember("edits", { ...recall("edits"), [session.code]: edits });
  }

  /** @param {Edits} edits */
  function send({ names = {}, helps = {}, values }) {
    if (session.offline || !session.unit) return;
    for (const [number, name] of Object.entries(names))
      session.send({ type: "rename", number: Number(number), name });
    for (const [number, help] of Object.entries(helps))
      session.send({ type: "choosehelp", player: Number(number), help });
    // With all that are waiting, or the second of two quick changes would undo the first.
    if (values)
      session.send({ type: "configure", settings: withValues(session.unit.scene.settings, waiting?.values) });
  }

  function follow() {
    if (waiting && !session.offline) {
      if (connected) keep();
      else send(waiting);
    }
    connected = !session.offline;
  }
  session.changed.listen(follow, until, { first: true });
  session.notices.told.listen(() => session.offline || keep(), until); // A refusal is an answer too.
  follow();

  return {
    /** @type {(number: number, name: string) => void} */
    rename(number, name) {
      keep({ ...waiting, names: { ...waiting?.names, [number]: name } });
      send({ names: { [number]: name } });
    },
    /** @type {(number: number, help: Help) => void} */
    chooseHelp(number, help) {
      keep({ ...waiting, helps: { ...waiting?.helps, [number]: help } });
      send({ helps: { [number]: help } });
    },
    /** @param {Record<string, Value>} values */
    configure(values) {
      keep({ ...waiting, values: { ...waiting?.values, ...values } });
      send({ values });
    },
    /** The scene as it will be. @type {(scene: UnitScene) => UnitScene} */
    over(scene) {
      if (!waiting) return scene;
      const named = Object.entries({ ...scene.pad.names, ...waiting.names }).filter(([, name]) =>
        name.trim(),
      );
      const helped = Object.entries({ ...scene.pad.helps, ...waiting.helps }).flatMap(([number, help]) =>
        help ? [[number, help]] : [],
      );
      const pad = { ...scene.pad, names: Object.fromEntries(named), helps: Object.fromEntries(helped) };
      return { ...scene, pad, settings: withValues(scene.settings, waiting.values) };
    },
  };
}
