"""What a first visit downloads."""

from dataclasses import dataclass, field

from playwright.async_api import expect


@dataclass
class Load:
    sent: int = 0  # Bytes over the wire, headers included.
    unpacked: int = 0
    urls: list = field(default_factory=list)


async def first_load(player):
    load = Load()

    def finished(event):
        load.sent += event["encodedDataLength"]

    def received(event):
        load.unpacked += event["dataLength"]

    session = await player.page.context.new_cdp_session(player.page)
    session.on("Network.requestWillBeSent", lambda event: load.urls.append(event["request"]["url"]))
    session.on("Network.loadingFinished", finished)
    session.on("Network.dataReceived", received)
    await session.send("Network.enable")
    await player.go()
    await expect(player.page.locator(".home")).to_be_visible()
    await session.send("Network.disable")
    return load
