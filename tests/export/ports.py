"""Talks to the exported app's worker as its page does, with none of the screens."""

from flashdown.table.protocol.messages import WIRE_VERSION

_START = """async ([web, version]) => {
  const { exported } = await (await fetch(`${web}setup.json`)).json();
  const { Engine } = await import(`${web}export/engine.js`);
  window.records = await import(`${web}export/records.js`);
  window.engine = new Engine(exported);
  engine.start();
  await new Promise((go) => engine.changed.listen(() => engine.ready && go(), new AbortController().signal));
  // Opens a table and sends the messages. Resolves to the first update that `wanted` accepts.
  window.visit = (code, token, messages, wanted) => new Promise((resolve) => {
    const port = engine.ask({ open: code });
    port.onmessage = ({ data }) => data && wanted(JSON.parse(data)) && resolve(JSON.parse(data));
    for (const each of [{ type: "hello", version, token }, ...messages])
      port.postMessage(JSON.stringify(each));
  });
}"""


async def start_engine(page, host):
    """Gives the page `engine`, `records` and `visit`."""
    web = next(path for path in host.files if path.endswith("/setup.json")).removesuffix("setup.json")
    await page.goto(f"{host.url}licences.txt")
    await page.evaluate(_START, [f"{host.url}{web}", WIRE_VERSION])


async def store_record(page, code, record):
    await page.evaluate(
        "([code, record]) => records.append(code, 0, record)", [code, [each.decode() for each in record]]
    )
