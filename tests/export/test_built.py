"""The cache of what Node builds, which several exports may use at once."""

import os
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from threading import Barrier

from flashdown.export.built import KEPT, built_once


def export(cache, version, while_building=lambda: None):
    def build(_):
        while_building()
        return {"game.bin": b"%d" % version}

    return int(built_once("engine", version, build, cache)["game.bin"])


def not_built_again():
    raise AssertionError("It should have come from the cache")


def test_exports_that_build_at_once_each_get_and_keep_their_own_version(tmp_path):
    versions = [1, 1, 2, 3]
    together = Barrier(len(versions))
    with ThreadPoolExecutor(len(versions)) as pool:
        assert [*pool.map(lambda version: export(tmp_path, version, together.wait), versions)] == versions
    assert [export(tmp_path, version, not_built_again) for version in versions] == versions
    assert len([*tmp_path.iterdir()]) == 3


def test_a_damaged_archive_is_built_again(tmp_path):
    export(tmp_path, 1)
    (archive,) = tmp_path.iterdir()
    archive.write_text("Damaged")
    assert (export(tmp_path, 1), export(tmp_path, 1, not_built_again)) == (1, 1)


def test_the_oldest_builds_make_room_and_nothing_else_does(tmp_path):
    older = [tmp_path / name for name in ("libraries-0.zip", *(f"engine-{age}.zip" for age in range(KEPT)))]
    for written, file in enumerate(older):
        file.touch()
        os.utime(file, (written, written))
    export(tmp_path, 1)
    assert [file.name for file in older if not file.exists()] == ["engine-0.zip"]
    assert export(tmp_path, 1, not_built_again) == 1


def test_an_archive_that_another_export_has_open_on_windows_stops_nobody(tmp_path, monkeypatch):
    def refuse(*_):
        raise PermissionError(13, "In use")

    monkeypatch.setattr(Path, "replace", refuse)
    assert (export(tmp_path, 1), [*tmp_path.iterdir()]) == (1, [])
