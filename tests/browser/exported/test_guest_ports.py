"""The worker's ports for guests, in the real engine and with no network."""

import json

import pytest

from flashdown.table.protocol.messages import WIRE_VERSION
from tests.export.ports import start_engine

pytestmark = pytest.mark.asyncio(loop_scope="session")

_EVENING = """async ([version, odd]) => {
  const settings = { rules: { edition: "classic" } };
  const create = (name) => engine.answer({ create: JSON.stringify({ settings, name }) });
  const [table, other] = [await create("Ann"), await create("Zed")];
  function open(code, guest) {
    const port = engine.ask({ open: code, guest });
    const heard = [];
    let wake = () => {};
    port.onmessage = ({ data }) => {
      const update = data === null ? { type: "closed" } : JSON.parse(data);
      if (update.type === "ping") port.postMessage(JSON.stringify({ type: "pong", number: update.number }));
      else heard.push(update.refusal?.code ?? update.reason ?? update.type);
      wake();
    };
    async function next() {
      const late = new Promise((_, reject) => setTimeout(() => reject(JSON.stringify(seen)), 20_000));
      late.catch(() => {});
      while (!heard.length) await Promise.race([late, new Promise((resolve) => (wake = resolve))]);
      return heard.shift();
    }
    function ask(message) {
      port.postMessage(typeof message === "string" ? message : JSON.stringify(message));
      return next();
    }
    return { port, next, ask };
  }
  const hello = { type: "hello", version };
  const seen = {};
  seen.early = await open(table.code, "bob").next();
  const own = open(table.code);
  await own.ask({ ...hello, token: table.token });
  seen.elsewhere = await open(other.code, "bob").next();
  const bob = open(table.code, "bob");
  seen.odd = [];
  for (const each of odd) seen.odd.push(await bob.ask(JSON.parse(each)));
  seen.joining = [await bob.ask(hello), await bob.ask({ type: "join", name: "Bob" }), await bob.next()];
  own.port.postMessage(null);
  seen.ownPageGone = await bob.next();
  seen.ownPageBack = await open(table.code).ask({ ...hello, token: table.token });
  await bob.next();
  open(other.code);
  do seen.last = await bob.next();
  while (seen.last === "state");
  return seen;
}"""


async def test_a_guest_reaches_only_the_open_table_and_cannot_crash_it(host, new_player):
    page = (await new_player()).page
    await start_engine(page, host)
    odd = ['{"type":"tap","x":' + "[" * depth for depth in (250, 4000)] + ["\ud800", "🂡" * 100_000]
    assert await page.evaluate(_EVENING, [WIRE_VERSION, [json.dumps(each) for each in odd]]) == {
        "early": "closed",
        "elsewhere": "closed",
        "odd": ["malformed", "malformed", "malformed", "too_big"],
        "joining": ["greeting", "welcome", "state"],
        "ownPageGone": "state",
        "ownPageBack": "state",
        "last": "closed",
    }
