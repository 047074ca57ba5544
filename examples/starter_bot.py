"""A bot to start from. Copy this file anywhere, change it, and try it:

flashdown simulate --edition classic --players starter_bot.py,random
flashdown play --bots starter_bot.py
flashdown serve --bot starter_bot.py
"""

from collections import Counter

from flashdown import Move, Play, View


class Starter:
    """Stays in the colour that it holds most of, and keeps its wilds for last."""

    def choose(self, view: View) -> Move:
        plays = [move for move in view.legal if isinstance(move, Play)]
        if not plays:
            return view.legal[0]  # Draw, accept, or name a colour.
        held = Counter(card.color for card in view.hand)
        return max(plays, key=lambda play: (play.card.color is not None, held[play.color or play.card.color]))
