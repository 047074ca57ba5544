"""The trimmed Python in the worker reads a file as a server does."""

import json

import pytest

from flashdown.table.views.review import review
from tests.export.ports import start_engine
from tests.records.helpers import STORED

pytestmark = [pytest.mark.asyncio(loop_scope="session"), pytest.mark.everywhere]


async def test_every_encoding_is_read_and_deep_nesting_leaves_the_engine_running(new_player, host):
    player = await new_player()
    await start_engine(player.page, host)
    text = (STORED / "round-2.json").read_text().replace("Ann", "Zoë")
    encodings = [
        "cp1252",
        "utf-8-sig",
        *(f"utf-{n}{order}" for n in (16, 32) for order in ("", "-le", "-be")),
    ]
    ask = "(bytes) => engine.answer({ review: new Blob([Uint8Array.from(bytes, (c) => c.charCodeAt(0))]) })"
    for file in (b"[" * 100_000, b'{"a":' * 40_000, *map(text.encode, encodings)):
        assert await player.page.evaluate(ask, file.decode("latin-1")) == json.loads(review(file))
