"""Finds the controls that Tab never reaches."""

# Tab goes once through each group of radio buttons, and through everything else that can be worked.
_MARK_CONTROLS = """() => {
  const root = document.querySelector("dialog[open]") ?? document;
  const all = [...root.querySelectorAll("button, a, summary, input:not([type=radio]:not(:checked)), select")];
  const works = (each) => each.checkVisibility({ visibilityProperty: true }) &&
    !each.matches(":disabled, [inert], [inert] *");
  window.unreached = new Set(all.filter(works));
  window.reach ??= ({ target }) => unreached.delete(target);
  addEventListener("focusin", reach);
  window.focusedBefore = document.activeElement;
  unreached.delete(focusedBefore);
  return [all.length, unreached.size];
}"""
_MISSED = """() => {
  document.activeElement.blur();
  focusedBefore.focus({ preventScroll: true });
  return [...unreached].map((each) => each.outerHTML.slice(0, 80));
}"""


async def unreached(player):
    page = player.page
    controls, left = await page.evaluate(_MARK_CONTROLS)
    presses = 0
    while left and presses < controls + 5:
        for _ in range(left):
            await page.keyboard.down("Tab")  # Held down, it repeats.
        presses += left
        left = await page.evaluate("unreached.size")
    await page.keyboard.up("Tab")
    return await page.evaluate(_MISSED)
