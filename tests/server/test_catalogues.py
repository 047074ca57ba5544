"""What Weblate writes, with the library that it writes with, and what a page then gets."""

import json
import shutil

import pytest
from click.testing import CliRunner
from translate.misc.multistring import multistring
from translate.storage.jsonl10n import GoI18NV2JsonFile

from flashdown.cli import main
from flashdown.server import assets
from flashdown.server.catalogues import read_catalogues
from tests.test_languages import TEXT, WHOLE, entries_of

ENGLISH = {
    "hello": "Hello, {name}.",
    "goal": "Be first.",
    "goal.attack": "Press.",
    "cards": {"one": "a card", "other": "{count} cards"},
}


def in_weblate(language, content=b"{}"):
    store = GoI18NV2JsonFile()
    store.settargetlanguage(language.replace("-", "_"))
    store.parse(content)
    return store


def served(**files):
    contents = {
        name: each if isinstance(each, bytes) else json.dumps(each).encode() for name, each in files.items()
    }
    return read_catalogues(
        {f"{name}.json": each for name, each in contents.items()} | {"en.json": json.dumps(ENGLISH).encode()}
    )


@pytest.mark.parametrize("language", WHOLE)
def test_a_catalogue_comes_back_from_weblate_with_only_its_edit(language):
    expected = entries_of(language)
    store = in_weblate(language, (TEXT / f"{language}.json").read_bytes())
    for unit in store.units:
        unit.target = unit.target  # Every entry is saved, as if each had been reviewed.
    edited = next(unit for unit in store.units if unit.getid() == "choice.cards")
    if isinstance(forms := expected["choice.cards"], dict):
        edited.target = multistring(list(forms))
        expected["choice.cards"] = {form: form for form in forms}
    else:
        edited.target = expected["choice.cards"] = "edited"
    assert list(json.loads(bytes(store)).items()) == list(expected.items())


def test_a_catalogue_begun_in_weblate_is_served_whole():
    store = in_weblate("ru")
    written = {
        "hello": "Привет, {name}.",
        "goal": "",
        "cards": multistring(["{count} карта", "", "{count} карт"]),
    }
    for key, target in written.items():
        unit = store.UnitClass(target, key)
        unit.setid(key, unitid=unit.IdClass.from_key(key))
        store.addunit(unit)
    assert served(ru=bytes(store))["ru"] == {
        "hello": "Привет, {name}.",
        "goal": "Be first.",
        "goal.attack": "Press.",
        "cards": {"one": "{count} карта", "other": "{count} карт"},
        "boot.direction": "ltr",
    }


@pytest.mark.parametrize("cards", ["", {"one": "une carte", "many": "", "other": ""}, {"one": "une carte"}])
def test_an_entry_with_no_general_form_is_english_with_englishs_plurals(cards):
    french = served(fr={"goal": "Finis.", "cards": cards})["fr"]
    assert french["cards"] == {"=1": "a card", "other": "{count} cards"}


def test_stale_entries_are_dropped_and_an_editions_wording_is_never_the_general_one():
    french = served(fr={"goal": "Finis.", "goal.flash": "Vite.", "hello": "Salut, {seat}."})["fr"]
    assert "goal.flash" not in french
    assert (french["hello"], french["goal.attack"]) == ("Hello, {name}.", "Press.")


def test_a_region_borrows_from_its_language_but_a_script_does_not():
    greeting = {"hello": "Oi, {name}."}
    catalogues = served(pt={"goal": "Termina."}, pt_BR=greeting, sr={"goal": "Први."}, sr_Latn=greeting)
    assert (catalogues["pt-BR"]["hello"], catalogues["pt-BR"]["goal"]) == ("Oi, {name}.", "Termina.")
    assert catalogues["sr-Latn"]["goal"] == "Be first."


def test_the_letters_give_the_direction_and_english_keeps_its_own():
    hebrew = served(he={"hello": "הי {name}"})["he"]
    assert (hebrew["boot.direction"], hebrew["goal"]) == ("rtl", "\u2066Be first.\u2069")


def test_a_language_with_nothing_translated_is_not_offered():
    assert list(served(nl={}, fi={"goal": ""}, zh_Hans={"goal": "先出完"})) == ["en", "zh-Hans"]


@pytest.mark.parametrize("files", [{"dutch": {}}, {"nl": b"{"}, {"nl": {"goal": 3}}])
def test_a_file_that_cannot_be_used_is_named(files):
    with pytest.raises(ValueError, match=rf"{next(iter(files))}\.json"):
        served(**files)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_catalogue_is_read_as_notepad_saves_it(encoding):
    assert served(fr='{"goal": "Achève."}\r\n'.encode(encoding))["fr"]["goal"] == "Achève."


@pytest.fixture
def folder(monkeypatch, tmp_path):
    monkeypatch.setattr(assets, "WEB", shutil.copytree(assets.WEB, tmp_path / "web"))
    return tmp_path / "web/text"


def test_what_editors_leave_in_the_folder_is_passed_over(folder):
    before = assets.load_assets()
    (folder / "drafts").mkdir()
    for name in ("._en.json", "en.json~", ".DS_Store"):
        (folder / name).write_bytes(b"\0\5")
    assert assets.load_assets() == before


@pytest.mark.parametrize(
    ("content", "said"),
    [(b'{\n"a": "b"\n"c": "d"}', "line 3"), ('{"a": "één"}'.encode("cp1252"), "as UTF-8")],
)
def test_the_server_says_what_is_wrong_with_a_catalogue(folder, tmp_path, content, said):
    (folder / "nl.json").write_bytes(content)
    result = CliRunner().invoke(main, ["serve", "--host=127.0.0.1", "--port=0", f"--data={tmp_path}"])
    assert result.exit_code == 1
    assert "nl.json" in result.output
    assert said in result.output
