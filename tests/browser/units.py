"""Ways to a unit, and what it shows."""

from playwright.async_api import expect

from flashdown.table import timing

TABLET = (820, 1180)


def place(screen, number):
    return screen.page.locator(f".place[data-number='{number}']")


async def says(screen, words):
    await expect(screen.page.locator(".unit [role=status]")).to_contain_text(words)


async def open_unit(new_player, name, buttons=(), size=TABLET, **options):
    screen = await new_player(size, **options)
    await screen.go()
    await screen.tap("Use real cards", name)
    await expect(screen.page.locator(".unit")).to_be_visible()
    await screen.tap(*(f"Player Button {number}" for number in buttons))
    return screen


async def start(screen, seat=0):
    """Presses Play/Pause, and waits until the light has landed."""
    screen.server.dice.picks.append(seat)
    await screen.tap("Play/Pause")
    await screen.server.pass_time(timing.COUNT_IN + timing.LIGHT_RACES)
    await says(screen, "turn")
