"""Opens the exported app, and looks into its database."""

from playwright.async_api import expect

_IN_DATABASE = """(work) => new Promise((resolve, reject) => {
  const request = indexedDB.open("flashdown");
  request.onsuccess = () => {
    const names = ["entries", "written", "archive"];
    const transaction = request.result.transaction(names, "readwrite");
    const asked = work(...names.map((name) => transaction.objectStore(name)));
    request.result.close();
    transaction.oncomplete = () => resolve(asked?.result);
    transaction.onabort = () => reject(transaction.error);
  };
})"""

_UPDATE = """async () => {
  const { installing } = await (await navigator.serviceWorker.ready).update();
  while (installing?.state === "installing") await new Promise((go) => (installing.onstatechange = go));
  return installing?.state;
}"""


async def arrive(player):
    """At home, once its engine runs."""
    await player.go()
    await expect(player.page.locator(".home .starting")).to_have_attribute("hidden", "")
    player.server.page = player.page
    return player


async def is_kept(player):
    """By the whole text, since "Not ready offline yet." holds the same words."""
    await expect(player.page.locator(".ready-offline")).to_have_text("Ready offline")


async def install_update(player, host, files):
    """Publishes the files, and returns the state in which their service worker ends."""
    assert await player.page.evaluate(_UPDATE) is None  # By now the page's own look for one is over.
    host.files, host.asked = files, []
    return await player.page.evaluate(_UPDATE)


async def reload(player):
    player.server.page = None
    await player.page.reload()
    await expect(player.page.locator(".table, .unit, .sheet, .name-form")).to_be_visible()
    player.server.page = player.page


async def play(player, *taps):
    await player.tap(*taps)
    await expect(player.page.locator(".table, .unit, .lobby").first).to_be_visible()


async def in_database(player, work, given=None):
    """`work` is a function of three of the stores. The result of any request that it returns is returned."""
    return await player.page.evaluate(f"(given) => ({_IN_DATABASE})({work})", given)
