// Goes at the top of the exported worker. Its luck is seeded, and its time passes only when a test says so.

const { setTimeout: afterRealTime } = self;
let [now, seed, timers, nextTimer, storing, fences] = [0, 1, new Map(), 1, 0, 0];
let port = null;

crypto.getRandomValues = (bytes) => {
  for (let at = 0; at < bytes.length; at++) {
    seed = (seed * 48271) % 2147483647;
    bytes[at] = seed >> 8;
  }
  return bytes;
};

const { transaction } = IDBDatabase.prototype;
IDBDatabase.prototype.transaction = function (...request) {
  const made = transaction.apply(this, request);
  storing++;
  for (const end of ["complete", "abort"]) made.addEventListener(end, () => storing--);
  return made;
};

addEventListener("message", ({ data, ports: [opened] }) => {
  if (!data.open) return;
  port = opened;
  opened.addEventListener("message", (event) => {
    if (event.data === null && port === opened) port = null;
  });
  const send = opened.postMessage.bind(opened);
  opened.postMessage = (message) => {
    if (message === null && port === opened) port = null;
    send(message);
  };
  const began = Date.now();
  Date.now = () => began; // Or a jump in time would be taken for a sleep.
  performance.now = () => now;
  self.setInterval = () => 0;
  self.clearTimeout = (timer) => timers.delete(timer);
  self.setTimeout = (ring, after) => {
    timers.set(nextTimer, { ring, at: now + Math.max(after - 1, 0) });
    return nextTimer++;
  };
});

const moment = () => new Promise((resolve) => afterRealTime(resolve));

/** A pong comes after all that its page sent before, and after it has read all before the ping. */
async function fence() {
  const [number, pinged] = [++fences, port];
  let answered = false;
  const hear = ({ data }) => {
    answered ||= data === JSON.stringify({ type: "pong", number });
  };
  pinged?.addEventListener("message", hear);
  pinged?.postMessage(JSON.stringify({ type: "ping", number }));
  while (port && port === pinged && !answered) await moment();
  pinged?.removeEventListener("message", hear);
}

async function settle() {
  await fence();
  while (storing) await moment();
  await fence();
}

const channel = new BroadcastChannel("clock");
channel.onmessage = async ({ data: time }) => {
  await settle();
  const next = () => [...timers].sort(([, one], [, other]) => one.at - other.at)[0] ?? [0, {}];
  const until = time === "next" ? (next()[1].at ?? now) : now + time;
  for (let [timer, { ring, at }] = next(); at <= until; [timer, { ring, at }] = next()) {
    timers.delete(timer);
    now = Math.max(now, at);
    ring();
    await settle();
  }
  now = until;
  channel.postMessage("done");
};
