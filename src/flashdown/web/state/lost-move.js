// Tells whether a move was lost with its connection, or only the answer to it.

/** @typedef {Pick<import("./session.js").Session, "view" | "unit">} Seen */

/**
 * Call it as a message is sent, and what it returns once a new connection has brought the table up to date.
 * That is true if the move is missing and can still be made. Any other message gets null.
 * @type {(message: import("../connection/wire.js").Message, seen: Seen) => (() => boolean) | null}
 */
export function watchForLoss(message, seen) {
  if (message.type === "enterround")
    return () => {
      const row = seen.unit?.scene.pad.rows[message.place];
      return JSON.stringify([row?.out, row?.left]) !== JSON.stringify([message.out, message.left]);
    };
  if (message.type !== "act") return null;
  const [seat, events] = [seen.view?.scene.seat, seen.view?.history.length];
  return () => {
    const { view, unit } = seen;
    const play = unit?.scene ?? (view?.room.stage === "round" ? view.scene.play : null);
    const moved = view?.history.slice(events).some((event) => event.seat === seat);
    return Boolean(play && play.turn === message.turn && !play.timers.delayed && !moved);
  };
}
