"""Talks to the exported app's worker as its page does, with none of the screens."""

import subprocess
from functools import cache
from pathlib import Path

from flashdown.server.assets import WEB
from flashdown.table.protocol.messages import WIRE_VERSION

_BUNDLE = """const [source] = process.argv.slice(1);
const { buildSync } = require("esbuild");
const built = buildSync({ entryPoints: [source], bundle: true, format: "esm", write: false });
process.stdout.write(built.outputFiles[0].contents);"""
_START = """async ([web, engineUrl, recordsUrl, mergingUrl, version]) => {
  const { exported } = await (await fetch(`${web}setup.json`)).json();
  const { Engine } = await import(engineUrl);
  const { StateMerger } = await import(mergingUrl);
  window.records = await import(recordsUrl);
  window.engine = new Engine(exported);
  engine.start();
  const stopped = new Promise((_, reject) =>
    engine.changed.listen(() => engine.trouble && reject(engine.trouble), new AbortController().signal));
  await Promise.race([engine.started, stopped]);
  // Opens a table and sends the messages. Resolves to the first update that `wanted` accepts.
  window.visit = (code, token, messages, wanted, hello) => new Promise((resolve, reject) => {
    const [heard, merger] = [[], new StateMerger()];
    setTimeout(() => reject(new Error(`Only these came: ${heard.join("\\n")}`)), 20_000);
    const port = engine.ask({ open: code });
    port.onmessage = ({ data }) => {
      heard.push(data?.slice(0, 200));
      const read = data && JSON.parse(data);
      const update = read?.type === "state" ? merger.merge(read) : read;
      if (update && wanted(update)) resolve(update);
    };
    for (const each of [{ type: "hello", version, token, ...hello }, ...messages])
      port.postMessage(JSON.stringify(each));
  });
}"""


@cache
def _bundled(source):
    command = ["node", "--input-type=commonjs", "-e", _BUNDLE, str(WEB / source)]
    return subprocess.run(command, cwd=Path(__file__).parent, stdout=subprocess.PIPE, check=True).stdout


def _web(host):
    return next(path for path in host.files if path.endswith("/setup.json")).removesuffix("setup.json")


def module_url(host, source, path=None):
    """A site has no sources, so this bundles one by itself, and puts it on the host.

    It may find other files by its own address, so `path` is for one that the page has in `main.js`.
    """
    path = _web(host) + (path or source)
    host.files = host.files | {path: _bundled(source)}
    return host.url + path


async def start_engine(page, host):
    """Gives the page `engine`, `records` and `visit`."""
    modules = [module_url(host, "export/engine.js", "engine.js"), module_url(host, "export/records.js")]
    modules.append(module_url(host, "state/merging.js"))
    await page.goto(f"{host.url}licences.txt")
    await page.evaluate(_START, [host.url + _web(host), *modules, WIRE_VERSION])


async def store_record(page, code, record, archive=()):
    given = [code, [each.decode() for each in record], {str(key): archive[key].decode() for key in archive}]
    await page.evaluate("(given) => records.StoredTable.create(...given)", given)
