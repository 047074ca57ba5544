"""`flashdown export`: its folder, its downloads, and what it says when it cannot."""

import json
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
import segno
from click.testing import CliRunner

from flashdown.cli import export, main
from flashdown.export import downloads, engine
from flashdown.export.folder import MARK
from flashdown.export.libraries import library_files
from flashdown.export.services import PUBLIC_ICE, PUBLIC_RELAYS
from tests.export import sites

pytestmark = pytest.mark.slow

ROOT = Path(__file__).parents[2]


def run(*arguments):
    return CliRunner().invoke(main, ["export", *map(str, arguments)], catch_exceptions=False)


def contents(folder):
    return {
        file.relative_to(folder).as_posix(): file.read_bytes() for file in folder.rglob("*") if file.is_file()
    }


def setup_of(folder):
    (file,) = folder.glob("web-*/setup.json")
    return json.loads(file.read_bytes())


def reached_by(folder):
    (sources,) = re.findall(r"connect-src ([^;]+);", (folder / "index.html").read_text("utf-8"))
    return sources.split()


@pytest.fixture(autouse=True)
def _with_node():
    sites.engine()


@pytest.fixture
def empty_cache(tmp_path, monkeypatch):
    (cache := tmp_path / "cache").mkdir()
    monkeypatch.setattr(export, "cache_folder", lambda: cache)
    return cache


def stand_in_for_npm(folder, monkeypatch, script):
    (npm := folder / "npm").write_text(f"#!{sys.executable}\nimport sys\n{script}")
    npm.chmod(0o755)
    monkeypatch.setattr(downloads.shutil, "which", lambda _: str(npm))


def test_it_writes_a_whole_site_with_the_rules_the_server_and_the_licences(tmp_path):
    (rules := tmp_path / "ours.toml").write_bytes(b"\xef\xbb\xbfHand size: 5\r\n")
    result = run(site := tmp_path / "new/site", "--rules", rules, "--server", " Cards.example.org ")
    assert (result.exit_code, str(site) in result.stdout) == (0, True)
    setup = setup_of(site)
    assert (setup["defaults"], setup["exported"]["server"]) == (
        {"hand_size": 5},
        "https://cards.example.org/",
    )
    linked = re.findall(r'(?:href|src)="([^"]+)"', (site / "index.html").read_text("utf-8"))
    assert [each for each in linked if not (site / each).is_file()] == []
    licences = (site / "licences.txt").read_text("utf-8")
    for words in (
        "Mozilla Public License",
        "Python Software Foundation",
        "Jim Crist-Harif",
        "graphemeu",
        "homoglyphs",
    ):
        assert words in licences
    assert "<year>" not in licences
    assert (setup["exported"]["friends"], [*site.glob("friends-*")]) == (None, [])
    assert ("trystero" in licences, reached_by(site)) == (False, ["'self'"])


def test_it_carries_what_friends_need_and_names_the_only_services_that_it_uses(tmp_path):
    relays = ["wss://one.example.org/nostr", "ws://localhost:7777"]
    turn = "turn:ann:secret@turn.example.org"
    result = run(site := tmp_path / "site", "--relay", relays[0], "--relay", relays[1], "--ice", turn)
    friends = setup_of(site)["exported"]["friends"]
    assert (friends["relays"], friends["ice"]) == (
        relays,
        [{"urls": "turn:turn.example.org", "username": "ann", "credential": "secret"}],
    )
    assert reached_by(site) == ["'self'", "wss://one.example.org", "ws://localhost:7777"]
    for words in (*relays, "turn:turn.example.org", "can read the TURN user and password"):
        assert words in result.stdout
    assert "secret" not in result.stdout  # It may be a public log.
    for module in (friends["network"], friends["qr"]):
        assert (site / module).is_file()
        assert module in (site / "service-worker.js").read_text("utf-8")
    licences = (site / "licences.txt").read_text("utf-8")
    for holder in ("Dan Motzenbecker", "Paul Miller", "Project Nayuki"):
        assert holder in licences


@pytest.mark.parametrize(
    ("flags", "relays", "ice"),
    [
        ([], PUBLIC_RELAYS, PUBLIC_ICE),
        (["--ice", "none"], PUBLIC_RELAYS, ()),
        (["--relay", "wss://relay.example.org"], ("wss://relay.example.org",), PUBLIC_ICE),
    ],
)
def test_each_flag_replaces_only_its_own_defaults(tmp_path, flags, relays, ice):
    result = run(site := tmp_path / "site", *flags)
    friends = setup_of(site)["exported"]["friends"]
    assert (friends["relays"], friends["ice"]) == ([*relays], [{"urls": each} for each in ice])
    assert [each for each in (*relays, *ice) if each not in result.stdout] == []


def test_a_site_in_a_test_has_no_public_service():
    setup = next(body for path, body in sites.real_site().items() if path.endswith("/setup.json"))
    friends = json.loads(setup)["exported"]["friends"]
    assert (friends["relays"], friends["ice"]) == ([], [])


def test_its_modules_stand_alone_and_the_qr_code_is_drawn_as_a_server_draws_it(tmp_path):
    for name, content in library_files(downloads.cache_folder()).items():
        (tmp_path / name).with_suffix(".mjs").write_bytes(content)
    link = "https://example.org/cards/#" + "a" * 57  # It fills its size, and encoders differ only in padding.
    script = f"""
        const [network, qr] = [await import("./network.mjs"), await import("./qr.mjs")];
        console.log(JSON.stringify([Object.keys(network), qr.qrRows("{link}")]));
    """
    node = ["node", "--input-type=module", "--eval", script]
    names, rows = json.loads(subprocess.run(node, cwd=tmp_path, capture_output=True, check=True).stdout)
    assert names == ["createTopicStrategy", "schnorr", "selfId"]
    masked = [segno.make_qr(link, error="m", mask=mask).matrix for mask in range(8)]
    assert [bytearray(map(int, row)) for row in rows] in map(list, masked)


def test_no_word_of_it_speaks_of_a_server_that_restarts():
    words = next(body for path, body in sites.real_site().items() if path.endswith("text/en.json"))
    assert json.loads(words)["pause.restart"] == "The game goes on where you left it."


def test_a_second_export_replaces_its_own_files_and_keeps_others(tmp_path):
    ((site := tmp_path / "site") / ".git").mkdir(parents=True)
    run(site)
    first = contents(site)
    (site / "CNAME").write_text("cards.example.org")
    run(site, "--server", "cards.example.org")
    assert setup_of(site)["exported"]["server"]
    assert [*site.glob("friends-*")] == []
    run(site)
    assert contents(site) == first | {"CNAME": b"cards.example.org"}


@pytest.mark.parametrize(
    ("target", "words"),
    [(".", "not from an export"), ("index.html", "is a file"), ("index.html/in", "is a file")],
)
def test_it_never_writes_over_what_is_not_its_own(tmp_path, target, words):
    (tmp_path / "index.html").write_text("Mine")
    result = run(tmp_path / target)
    assert (result.exit_code, words in result.stderr, contents(tmp_path)) == (
        1,
        True,
        {"index.html": b"Mine"},
    )


@pytest.mark.parametrize(
    "flags",
    [
        ["--server", "not an address"],
        ["--rules", "missing.toml"],
        ["--relay", "https://relay.example.org"],
        ["--ice", "stun.example.org"],
        ["--relay", "wss://relay.example.org", "--server", "cards.example.org"],
        ["--ice", "none", "--server", "cards.example.org"],
    ],
)
def test_a_bad_flag_is_named(tmp_path, flags):
    result = run(tmp_path / "site", *flags)
    assert (result.exit_code, flags[0] in result.stderr, contents(tmp_path)) == (2, True, {})


def test_without_node_it_says_so_and_leaves_no_site(tmp_path, empty_cache, monkeypatch):
    monkeypatch.setenv("PATH", str(tmp_path))
    result = run(tmp_path / "site")
    assert (result.exit_code, "Node 18 or later" in result.stderr) == (1, True)
    assert [*tmp_path.rglob("*")] == [empty_cache]


@pytest.mark.parametrize(
    ("npm", "words"),
    [
        ("sys.exit('npm error network')", "needs the internet: is it connected?\nnpm error network"),
        ("open('pyodide.tgz', 'w').write('Something else')", "wrong hash"),
    ],
)
def test_a_download_that_fails_or_is_wrong_leaves_an_earlier_site_as_it_was(
    tmp_path, empty_cache, monkeypatch, npm, words
):
    (site := tmp_path / "site").mkdir()
    (site / MARK).write_text("Earlier")
    stand_in_for_npm(tmp_path, monkeypatch, npm)
    result = run(site)
    assert (result.exit_code, words in result.stderr) == (1, True)
    assert (contents(site), [*empty_cache.iterdir()]) == ({MARK: b"Earlier"}, [])


def test_a_full_disk_leaves_no_half_made_site(tmp_path, monkeypatch):
    write = Path.write_bytes

    def fill_up(file, content):
        if file.name == "wasm.bin":
            raise OSError(28, "No space left on device")
        return write(file, content)

    monkeypatch.setattr(Path, "write_bytes", fill_up)
    result = run(tmp_path / "site")
    assert (result.exit_code, "No space left" in result.stderr, [*tmp_path.iterdir()]) == (1, True, [])


def test_an_export_that_cannot_move_its_files_in_leaves_the_earlier_site(tmp_path, monkeypatch):
    run(site := tmp_path / "site")
    before = contents(site)

    def refuse(file, _):
        if file.name != MARK:
            raise PermissionError(13, "In use")

    monkeypatch.setattr(Path, "replace", refuse)
    assert (run(site, "--server", "cards.example.org").exit_code, contents(site)) == (1, before)


@pytest.mark.everywhere
def test_what_is_cached_needs_no_network_and_builds_the_same_files_again(empty_cache, monkeypatch):
    built = (sites.engine(), library_files(downloads.cache_folder()))
    tools = (downloads.COMPRESSOR, downloads.BUNDLER)
    for package in (downloads.PYODIDE, *tools, *downloads.WHEELS, *downloads.LIBRARIES):
        shutil.copy(downloads.fetch(package, downloads.cache_folder()), empty_cache)
    monkeypatch.delattr(downloads, "_download")
    assert (engine.engine_files(empty_cache), library_files(empty_cache)) == built
    monkeypatch.setenv("PATH", "")
    assert (engine.engine_files(empty_cache), library_files(empty_cache)) == built


def test_its_wheels_are_the_versions_that_the_other_tests_run_on():
    locked = re.findall(r"^([\w-]+)==(\S+)", (ROOT / "constraints.txt").read_text(), re.MULTILINE)
    assert {(wheel.name, wheel.version) for wheel in downloads.WHEELS} <= set(locked)
