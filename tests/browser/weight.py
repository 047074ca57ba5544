"""What a first visit downloads, up to its first dealt hand."""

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
    await player.tap("Play Flash")
    await expect(player.hand).to_have_count(7)
    await player.until_idle()
    await session.send("Network.disable")
    return load
