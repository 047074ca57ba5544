"""The script that bundles the client, on a copy of the client."""

import re
import shutil
import subprocess
from collections import defaultdict
from pathlib import Path

import pytest

ROOT = Path(__file__).parent.parent
WEB = Path("src/flashdown/web")


@pytest.fixture
def copy(tmp_path):
    if not shutil.which("node") or not (ROOT / "node_modules/esbuild").is_dir():
        pytest.skip("Bundling needs Node, and `npm ci`.")
    shutil.copytree(ROOT / WEB, tmp_path / WEB)
    (tmp_path / "scripts").mkdir()
    shutil.copy(ROOT / "scripts/bundle.mjs", tmp_path / "scripts")
    shutil.copytree(ROOT / "node_modules/esbuild", tmp_path / "node_modules/esbuild")
    shutil.copytree(ROOT / "node_modules/@esbuild", tmp_path / "node_modules/@esbuild")
    return tmp_path


def bundle(root, *flags):
    return subprocess.run(["node", root / "scripts/bundle.mjs", *flags], capture_output=True, text=True)


def contents(root):
    folder = root / WEB / "bundle"
    return {file.relative_to(folder): file.read_bytes() for file in folder.rglob("*.*")}


def test_a_stale_bundle_is_named_and_left_alone_until_it_is_built(copy):
    assert bundle(copy).returncode == 0
    before = contents(copy)
    with (copy / WEB / "main.js").open("a") as source:
        source.write("console.log('changed');")
    (copy / WEB / "bundle/main.js.map").write_text("{}")
    checked = bundle(copy, "--check")
    assert checked.returncode == 1
    assert "The bundle is stale: main.js, main.js.map." in checked.stderr
    assert contents(copy) == before | {Path("main.js.map"): b"{}"}
    assert bundle(copy).returncode == bundle(copy, "--check").returncode == 0
    assert contents(copy).keys() == before.keys()


def test_no_two_style_sheets_give_one_class_its_layout():
    """They are all on every page, so a name that two parts chose by chance would mix their styles."""
    sheets = defaultdict(set)
    for sheet in set((ROOT / WEB).rglob("*.css")) - set((ROOT / WEB).glob("bundle/**/*.css")):
        for name in re.findall(
            r"^\.([\w-]+)(?= \{[^}]*\bdisplay:|,$[^}]*\bdisplay:)", sheet.read_text("utf-8"), re.MULTILINE
        ):
            sheets[name].add(sheet)
    assert len(sheets) > 100
    assert {name: found for name, found in sheets.items() if len(found) > 1} == {}
