"""Moves the time of the tables in a page's worker, as `tests.browser.server.Server` does that of its own."""

_ASK = """(time) => new Promise((resolve) => {
  const channel = new BroadcastChannel("clock");
  channel.onmessage = () => resolve(channel.close());
  channel.postMessage(time);
})"""


class Clock:
    def __init__(self, host):
        self._host = host
        self.clocks = []  # The pages keep real time.
        self.page = None  # Until its worker runs, there is nothing to wait for.

    @property
    def url(self):
        return self._host.url

    async def settle(self):
        await self.pass_time(0)

    async def skip_ahead(self):
        await self.pass_time("next")

    async def pass_time(self, milliseconds):
        if self.page:
            await self.page.evaluate(_ASK, milliseconds)
