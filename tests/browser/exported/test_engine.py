"""The rules and the table, inside the trimmed Pyodide that is shipped."""

import json

import pytest

from tests.export.ports import module_url
from tests.rules.test_cases import CASES, check, position_of

pytestmark = pytest.mark.asyncio(loop_scope="session")

_RUN = """async ([web, python, code, given]) => {
  const { exported } = await (await fetch(`${web}setup.json`)).json();
  const { startPython } = await import(python);
  const pyodide = await startPython(exported, () => {});
  pyodide.globals.set("given", given);
  return pyodide.runPython(code);
}"""
_REFEREE = """
import json, msgspec, sys
from random import Random
from flashdown.rules.chance import RandomChance
from flashdown.rules.formats.position import read_position
from flashdown.rules.formats.referee import referee
from flashdown.table.protocol.updates import encode

rulings = [referee(read_position(each), RandomChance(Random(0))) for each in json.loads(given)]
plain = [msgspec.structs.asdict(each) | {"refused": [*each.refused]} for each in rulings]
encode([sys.platform, plain]).decode()
"""
_ODD_INPUT = """
import json
from flashdown.worker import tables

json.dumps([json.loads(tables.create(each, 0)) for each in json.loads(given)])
"""


async def run(host, new_player, code, given):
    page = (await new_player()).page
    await page.goto(host.url + "licences.txt")  # A page of the site that starts no engine of its own.
    web = next(path for path in host.files if path.endswith("/setup.json")).removesuffix("setup.json")
    python = module_url(host, "export/python.js")
    return json.loads(await page.evaluate(_RUN, [host.url + web, python, code, json.dumps(given)]))


async def test_every_rule_case_passes(host, new_player):
    platform, rulings = await run(host, new_player, _REFEREE, [position_of(case) for case in CASES])
    assert platform == "emscripten"
    for case, ruling in zip(CASES, rulings, strict=True):
        check(case, ruling)


@pytest.mark.everywhere
async def test_names_of_any_script_and_bad_requests_need_nothing_that_was_trimmed(host, new_player):
    names = ["Zoë", "👩‍👩‍👧 🇩🇪", "Аnn", "Ann", "क्षत्रिय", "مريم"]  # noqa: RUF001
    table = {"settings": {"rules": {"edition": "classic"}}, "mode": "passed"}
    requests = [json.dumps(table | {"name": names[0], "company": names[1:]}), "{", '{"settings": 1}']
    made, *refused = await run(host, new_player, _ODD_INPUT, requests)
    assert [name for name in names if name not in "".join(made["record"])] == []
    assert "Ann 2" in "".join(made["record"])
    assert [each["refusal"]["code"] for each in refused] == ["malformed"] * 2
