"""Runs a function of the client's source in Node, for a test that needs both languages."""

import json
import shutil
import subprocess
from pathlib import Path

import pytest

_CALL = """const [module, name, given] = JSON.parse(process.argv[1]);
console.log(JSON.stringify(await (await import(module))[name](...given)));"""


def call(module, name, *given):
    """`module` is a file in this folder."""
    node = shutil.which("node") or pytest.skip("It needs Node 18 or later.")
    asked = json.dumps([Path(__file__).with_name(module).as_uri(), name, given])
    command = [node, "--input-type=module", "--eval", _CALL, asked]
    return json.loads(subprocess.run(command, stdout=subprocess.PIPE, check=True).stdout)
