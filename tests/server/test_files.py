import gzip
import html
import json
import re
import shutil

import pytest

from flashdown.rules.editions import EDITIONS
from flashdown.server import assets


async def test_healthz(server):
    assert (await server.http.get("/healthz")).status == 200


@pytest.mark.parametrize("path", ["/", "/CCCCC", "/ccccc/", "/nonsense/"])
async def test_the_page_is_at_the_root_and_at_each_code(server, path):
    response = await server.http.get(path)
    assert response.content_type == "text/html"
    assert "<title>Flashdown</title>" in await response.text()
    assert "default-src 'self'" in response.headers["Content-Security-Policy"]


async def test_the_bundle_and_all_that_the_page_names_are_served(server):
    named = set(re.findall(r'="web-\w+/([^"]+)"', await (await server.http.get("/")).text()))
    assert named == {"boot.js", "main.js", "style.css", "icon.svg", "setup.json"}
    for name in named:
        assert (await server.file(name)).status == 200
    served = await (await server.file("main.js")).read()
    assert served == (assets.WEB / "bundle/main.js").read_bytes()


@pytest.mark.parametrize("watched", [True, False])
async def test_a_running_server_takes_up_a_new_bundle_only_if_it_is_watched(
    server, monkeypatch, tmp_path, watched
):
    web = shutil.copytree(assets.WEB, tmp_path / "web")
    monkeypatch.setattr(assets, "WEB", web)
    (web / "bundle/main.js").write_text("changed();")
    if watched:
        (web / "bundle/main.js.map").write_text("{}")
    script = re.search(r'"(web-\w+/main.js)"', await (await server.http.get("/")).text())[1]
    assert (await (await server.http.get(script)).text() == "changed();") == watched
    assert (await server.http.get(f"{script}.map")).ok == watched


@pytest.mark.parametrize(
    ("asked", "worded"), [("fi, RU-ru;q=0.9,de;q=0.8", "ru"), ("zh-CN", "zh-Hans"), ("*", "en"), ("", "en")]
)
async def test_the_page_lists_every_language_but_has_words_only_in_the_browsers(server, asked, worded):
    page = await server.http.get("/", headers={"Accept-Language": asked})
    words = json.loads(html.unescape(re.search(r'data-words="([^"]*)"', await page.text())[1]))
    assert [tag for tag in words if "boot.retry" in words[tag]] == [worded]
    assert words["ar"] == {"boot.direction": "rtl"}
    assert "Accept-Language" in page.headers["Vary"]


async def test_files_are_compressed_for_those_who_ask(server):
    plain = await server.file("text/en.json", headers={"Accept-Encoding": "identity"})
    packed = await server.file("text/en.json", auto_decompress=False)
    assert (plain.headers.get("Content-Encoding"), packed.headers["Content-Encoding"]) == (None, "gzip")
    assert gzip.decompress(await packed.read()) == await plain.read()
    assert packed.content_length < plain.content_length / 2


async def test_an_unchanged_file_is_not_sent_again(server):
    headers = {"If-None-Match": (await server.http.get("/")).headers["ETag"]}
    assert (await server.http.get("/", headers=headers)).status == 304
    assert (await server.file("text/en.json", headers=headers)).status == 200


async def test_files_under_the_fingerprint_are_kept_for_good_and_no_other_version_is_served(server):
    page = await server.http.get("/")
    script = re.search(r'src="(web-\w+/boot.js)"', await page.text())[1]
    assert page.headers["Cache-Control"] == "no-cache"
    assert "immutable" in (await server.http.get(script)).headers["Cache-Control"]
    assert (await server.http.get("/web-0123456789abcdef/boot.js")).status == 404


@pytest.mark.parametrize(
    "path",
    [
        "nothing.js",
        "..%2F__init__.py",
        "text",
        "screens/home/home.js",
        "text/text.js",
        "export/main.js",
    ],
)
async def test_nothing_else_is_served(server, path):
    assert (await server.file(path)).status == 404


async def test_the_store_is_not_served(server):
    assert (await server.http.get("/tables.sqlite3")).status == 404


async def test_the_forms_describe_every_game(server):
    forms = (await server.setup())["forms"]
    assert set(forms) == set(EDITIONS)
    assert forms["flash"]["paces"]["relaxed"]["turn_seconds"] == 10


async def test_sockets_are_not_compressed_though_browsers_ask(server):
    code, _ = await server.create()
    assert (await server.http.ws_connect(f"/api/tables/{code}/socket", compress=15)).compress == 0


@pytest.mark.parametrize("after", [".", ").", ",", "!"])
async def test_a_link_copied_with_its_punctuation_leads_to_the_table(server, after):
    assert (await server.http.get(f"/cdfhj{after}")).url.path == "/CDFHJ"
