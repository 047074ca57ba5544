"""What the client's source must keep to, beyond what Biome and tsc check."""

import json
import re
from pathlib import Path

import pytest

import flashdown
from flashdown.server.assets import load_assets

PACKAGE = Path(flashdown.__file__).parent
WEB = PACKAGE / "web"
SCRIPTS = sorted(set(WEB.rglob("*.js")) - set(WEB.glob("bundle/**/*.js")))
ENGLISH = json.loads(load_assets(every_word=True)["text/en.json"].plain)
LAYERS = ["web", "export", "screens", "editions", "parts", "effects", "state", "text", "connection"]


def depth_of(script):
    folders = script.relative_to(WEB).parts[:-1]
    return LAYERS.index(folders[0] if folders else "web")


@pytest.mark.parametrize("script", SCRIPTS, ids=lambda script: str(script.relative_to(WEB)))
def test_imports_point_down_and_text_is_never_set_as_html(script):
    source = script.read_text(encoding="utf-8")
    for path in re.findall(r'(?:from |import\()"([^"]+)"', source):
        assert depth_of((script.parent / path).resolve()) >= depth_of(script), path
    assert not re.search(r"innerHTML|outerHTML|insertAdjacentHTML|document\.write", source)


def test_every_entry_that_the_client_names_is_in_the_catalogue():
    groups = "|".join({key.partition(".")[0] for key in ENGLISH})
    source = "".join(script.read_text(encoding="utf-8") for script in SCRIPTS)
    named = set(re.findall(rf'"((?:{groups})\.[a-z_.]+)"', source))
    assert len(named) > 100
    assert {key for key in named - ENGLISH.keys() if not key.endswith((".js", "_"))} == set()


def test_you_is_never_simply_the_owner_of_a_screen_which_may_be_passed_round():
    """`readerOf` knows that such a screen has no one reader."""
    lines = [line for script in SCRIPTS for line in script.read_text(encoding="utf-8").splitlines()]
    says_you = [line for line in lines if '.you"' in line and "scene.you" in line]
    assert [line for line in says_you if "passed" not in line] == []


def test_every_refusal_of_the_server_is_in_the_catalogue():
    source = "".join(file.read_text(encoding="utf-8") for file in PACKAGE.rglob("*.py"))
    codes = set(re.findall(r'Refusal\(\s*"(\w+)"', source))
    assert len(codes) > 30
    assert {code for code in codes if f"refused.{code}" not in ENGLISH} == set()


def test_a_servers_pages_name_words_that_they_are_not_sent_only_where_there_is_a_local_host():
    unsent = ENGLISH.keys() - json.loads(load_assets()["text/en.json"].plain).keys()
    bundle = (WEB / "bundle/main.js").read_text(encoding="utf-8")
    named = set(re.findall(r'"([a-z_]+\.[a-z_.]+)"', bundle))
    built = tuple(re.findall(r"`([a-z_]+\.)\$\{", bundle))
    variants = (".exported", ".alone", ".hosting", ".guest")  # `ownKey` falls back from these.
    assert named & unsent == {"friends.keep_open", "season.save.guest"}  # Each after asking `roleAt`.
    assert {key for key in unsent if key.startswith(built) and not key.endswith(variants)} == set()
