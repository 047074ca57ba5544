"""Talks to the exported app's worker as its page does, with none of the screens."""

from flashdown.table.protocol.messages import WIRE_VERSION

_START = """async ([web, version]) => {
  const { exported } = await (await fetch(`${web}setup.json`)).json();
  const { Engine } = await import(`${web}export/engine.js`);
  window.records = await import(`${web}export/records.js`);
  window.engine = new Engine(exported);
  engine.start();
  const stopped = new Promise((_, reject) =>
    engine.changed.listen(() => engine.trouble && reject(engine.trouble), new AbortController().signal));
  await Promise.race([engine.started, stopped]);
  // Opens a table and sends the messages. Resolves to the first update that `wanted` accepts.
  window.visit = (code, token, messages, wanted, hello) => new Promise((resolve, reject) => {
    const heard = [];
    setTimeout(() => reject(new Error(`Only these came: ${heard.join("\\n")}`)), 20_000);
    const port = engine.ask({ open: code });
    port.onmessage = ({ data }) => {
      heard.push(data?.slice(0, 200));
      if (data && wanted(JSON.parse(data))) resolve(JSON.parse(data));
    };
    for (const each of [{ type: "hello", version, token, ...hello }, ...messages])
      port.postMessage(JSON.stringify(each));
  });
}"""


async def start_engine(page, host):
    """Gives the page `engine`, `records` and `visit`."""
    web = next(path for path in host.files if path.endswith("/setup.json")).removesuffix("setup.json")
    await page.goto(f"{host.url}licences.txt")
    await page.evaluate(_START, [f"{host.url}{web}", WIRE_VERSION])


async def store_record(page, code, record, archive=()):
    given = [code, [each.decode() for each in record], {str(key): archive[key].decode() for key in archive}]
    await page.evaluate("(given) => records.StoredTable.create(...given)", given)
