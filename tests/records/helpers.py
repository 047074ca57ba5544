import json
import shutil
from pathlib import Path

from click.testing import CliRunner

from flashdown.cli import main
from flashdown.store.folder import FILE_NAME
from flashdown.store.sqlite import SqliteStore
from flashdown.table.protocol.messages import Download, Start
from flashdown.table.protocol.updates import RoundFile
from tests.table.harness import lobby

# Files in each format. Never write them again: a new format adds its own, and the old ones must still load.
STORED = Path(__file__).parent / "stored"
# Of Ann, at each table in the stored databases.
TOKENS = {"CDFHJ": "751d591be537aa9d0aa5dcb3b12155c1", "KMNPR": "fd3feb3c9250b7974a9b528b69636321"}
# Ten players, and three moments close together: a win missed, a bluff called and a forgotten UNO.
EVENTFUL = {
    "rules": {"edition": "classic"},
    "names": ["Ann", "Bob", "Cy", *(f"Wolfgang-Maria {number}" for number in range(1, 8))],
    "hands": ["r1", "wild-draw4 r2", "r3 r4", "r6", *["g1 g2 b3 b4"] * 6],
    "draw": "y9 " * 20,
    "discard": "r5",
    "moves": ["0 draw", "1 play wild-draw4 red", "2 challenge", "2 play r3", "3 catch 2", "3 play r6"],
}


def run(command, typed):
    """Exceptions are let through, so a traceback fails the test."""
    text = typed if isinstance(typed, str | bytes) else json.dumps(typed)
    return CliRunner().invoke(main, [command, "-"], input=text, catch_exceptions=False)


def download(page, number=None, match=None):
    page.does(Download(number, match))
    return page.seen(RoundFile)[-1]


def play_until(table, page, done):
    """The page makes its first legal move whenever it has one."""
    while not done():
        if page.play.legal:
            page.does(page.play.legal[0])
        else:
            assert table.skip_to_wake()


def after_a_round(edition, seed, bots=("easy", "hard"), **options):
    table, ann = lobby("Ann", bots=bots, seed=seed, edition=edition, **options)
    ann.does(Start())
    play_until(table, ann, lambda: ann.room.sheet)
    return table, ann


async def stored_tables(version, folder, codes=TOKENS):
    """The records in a stored database, read from a copy because the store writes as it opens."""
    shutil.copyfile(STORED / f"tables-{version}.sqlite3", folder / FILE_NAME)
    store = SqliteStore(folder)
    try:
        return {code: await store.read(code) for code in codes}
    finally:
        await store.close()
