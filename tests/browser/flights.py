"""What flies over a page that has its motion on."""

NOTE_FLIGHTS = """window.flights = [];
new MutationObserver((changes) => {
  const ghosts = changes.flatMap((each) => [...each.addedNodes]).filter((each) => each.matches?.(".ghost"));
  flights.push(...ghosts.map((each) => each.textContent || each.firstChild.dataset.color));
}).observe(document, { childList: true, subtree: true });
"""


async def flights(player):
    """Each shout's words and each card's colour, since the last call. The page must be in step."""
    await player.server.pass_time(50)
    return await player.page.evaluate("flights.splice(0)")
