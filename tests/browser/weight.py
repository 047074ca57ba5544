"""What a first visit downloads, up to its first dealt hand."""

from dataclasses import dataclass, field

from playwright.async_api import expect

from tests.test_languages import entries_of


@dataclass
class Load:
    sent: int = 0  # Bytes over the wire, headers included.
    unpacked: int = 0
    urls: list = field(default_factory=list)


async def first_load(player, language="en"):
    """The player's browser must be in that language."""
    load = Load()

    pending = set()

    def asked(event):
        pending.add(event["requestId"])
        load.urls.append(event["request"]["url"])

    async def until_quiet():
        await player.server.settle()
        while pending:
            await player.server.settle()

    def finished(event):
        pending.discard(event["requestId"])
        load.sent += event["encodedDataLength"]

    def received(event):
        load.unpacked += event["dataLength"]

    session = await player.page.context.new_cdp_session(player.page)
    session.on("Network.requestWillBeSent", asked)
    session.on("Network.loadingFailed", lambda event: pending.discard(event["requestId"]))
    session.on("Network.loadingFinished", finished)
    session.on("Network.dataReceived", received)
    await session.send("Network.enable")
    await player.go()
    words = entries_of(language)
    await player.tap(words["home.play"].format(edition=words["edition.flash"]))
    await player.decline_lesson()
    await expect(
        player.page.get_by_role("group", name=words["hand.label"]).get_by_role("button")
    ).to_have_count(7)
    await until_quiet()
    await session.send("Network.disable")
    return load
