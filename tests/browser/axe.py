"""Runs axe-core, with all its default rules."""

from pathlib import Path

import pytest

AXE = Path(__file__).parents[2] / "node_modules/axe-core/axe.min.js"
NEEDS_AXE = pytest.mark.skipif(
    not AXE.is_file(), reason="axe-core is missing. Run `npm ci` or ./check to get it."
)

_FINISH_FADES = """document.getAnimations().forEach(
  (each) => each.effect.getComputedTiming().endTime < Infinity && each.finish(),
)"""
_RUN = """axe.run({ resultTypes: ["violations"] }).then(({ violations }) => violations.flatMap(
  ({ id, nodes }) => nodes.map(({ target, failureSummary }) => `${id} at ${target}: ${failureSummary}`),
))"""


class Audit:
    """Gathers what axe finds, so that one run shows every screen's faults."""

    def __init__(self):
        self.violations = []
        self._sessions = {}

    async def __call__(self, player, words):
        """Checks the page once it shows these words."""
        if words:
            await player.sees(words)
        self.violations += [f"[{words}] {found}" for found in await self.faults(player)]

    async def faults(self, player):
        page = player.page
        await page.evaluate(_FINISH_FADES)
        if page not in self._sessions:
            self._sessions[page] = await page.context.new_cdp_session(page)
        send = self._sessions[page].send
        # In a world of its own, axe has real timers while the page's stand still.
        frame = (await send("Page.getFrameTree"))["frameTree"]["frame"]["id"]
        world = await send("Page.createIsolatedWorld", {"frameId": frame, "worldName": "axe"})

        async def evaluate(expression):
            how = {"contextId": world["executionContextId"], "awaitPromise": True, "returnByValue": True}
            answer = await send("Runtime.evaluate", {"expression": expression, **how})
            assert "exceptionDetails" not in answer
            return answer["result"].get("value")

        if not await evaluate("'axe' in window"):
            await evaluate(AXE.read_text(encoding="utf-8") + ";0")
        return [" ".join(found.split()) for found in await evaluate(_RUN)]

    def passes(self):
        assert not self.violations, "\n".join(self.violations)
