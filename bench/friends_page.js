// The page of `bench.friends`. It is the app's own engine and transport, with a scripted player in place of screens.

import { loadSetup, setup } from "../src/flashdown/web/connection/setup.js";
import { Engine } from "../src/flashdown/web/export/engine.js";
import { Guest } from "../src/flashdown/web/export/friends/guest.js";
import { Hosting } from "../src/flashdown/web/export/friends/hosting.js";
import { shareTable } from "../src/flashdown/web/export/friends/invitation.js";
import { LocalSocket } from "../src/flashdown/web/export/local-socket.js";

const forever = new AbortController().signal;

/** Carries a table's socket to the player at that address. */
function carry(table, address) {
  const player = new WebSocket(address);
  player.onopen = () => {
    table.onmessage = ({ data }) => player.send(data);
  };
  player.onmessage = ({ data }) => table.send(data);
  table.onclose = () => player.close();
}

await loadSetup();

window.host = async (request, address) => {
  const engine = new Engine(setup.exported);
  engine.start();
  await engine.started;
  const { code } = await engine.answer({ create: JSON.stringify(request) });
  await shareTable(code);
  const hosting = new Hosting(code, (guest) => engine.ask({ open: code, guest }), forever);
  carry(new LocalSocket(engine.ask({ open: code })), address);
  return hosting.invitation;
};

window.visit = (invitation, address) => {
  const table = new Guest(invitation, forever).openSocket();
  table.onopen = () => carry(table, address);
};
