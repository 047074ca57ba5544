"""Chromium, as WebRTC needs it on a closed network."""

from playwright.async_api import expect

from tests.browser.browsers import _QUICK_START, QUIET

PATIENCE = 60_000  # Milliseconds. It only turns a hang into a failure.
# Nothing on that network would resolve the names behind which Chromium hides its addresses.
_FLAGS = [each + ",WebRtcHideLocalIpsWithMdns" * each.startswith("--disable-features=") for each in QUIET]


async def launch(playwright, path, *flags):
    expect.set_options(timeout=PATIENCE)
    return await playwright.chromium.launch(executable_path=path, args=[*_FLAGS, _QUICK_START, *flags])
