"""Someone at a terminal, on a simulated clock, who knows only what is on the screen."""

from random import Random

from flashdown.table.opening import load_table
from flashdown.terminal.play.controls import Controls
from flashdown.terminal.play.drawing.screen import draw_screen
from flashdown.terminal.play.session import LocalTable, Session
from tests.table.harness import CODE, Dice, record_of

FRAME = 40
_KEY_FOR = {
    "Rematch": "q",
    "Next round": "n",
    "P  Resume": "p",
    "press UNO!": "u",
    "press Catch!": "c",
    "Start the race when": "space",
    "Now press": "space",
    "Now start": "space",
    "Cancel": "enter",
    "Accept": "1",
    "choose the colour": "2",
    "Nothing fits": "d",
    "Press the launcher": "space",
    "Your turn": "1",
    "It fits": "enter",
    " too, or ": "1",
    "jump in!": "1",
}


def key_for(screen):
    """What a plain player would press."""
    if "Wait for green" in screen:
        return None if "Duel for" in screen or "Slap race!" in screen else "space"
    return next((key for words, key in _KEY_FOR.items() if words in screen), None)


def table_with(hand, others=("g1 g2 g3",), **position):
    """A paused table at a set position. The first seat is the player's, and is picked first."""
    dice = Dice(1)
    hands = {"You": hand} | dict(zip(("easy", "normal", "hard"), others, strict=False))
    if position.get("edition") == "flash":
        dice.picks.append(0)
    return LocalTable(load_table(CODE, record_of(hands, **position), dice, 0), "You", Random(1))


class Player:
    """Plays without Textual, which is quicker."""

    def __init__(self, table):
        self.now = 0
        self.controls = Controls(Session(table, self.now))
        self.session = self.controls.session

    @classmethod
    def holding(cls, hand, others=("g1 g2 g3",), edition="classic", **position):
        player = cls(table_with(hand, others, edition=edition, **position))
        player.press("p")
        player.wait(3000)
        return player

    @property
    def screen(self):
        rows = draw_screen(self.controls, 80, 24).rows()
        return "\n".join("".join(words for words, _ in row) for row in rows).replace("\xa0", " ")

    @property
    def hand(self):
        return " ".join(card.name for card in self.session.play.hand)

    def press(self, *keys):
        for key in keys:
            self.controls.press(key, self.now)
            self.wait(4 * FRAME)

    def hold(self, key, time, delay=500, gap=FRAME):
        self.controls.press(key, self.now)
        self.wait(delay)
        for _ in range((time - delay) // gap):
            self.controls.press(key, self.now)
            self.wait(gap)

    def wait(self, time):
        until = self.now + time
        while self.now < until:
            self.now = min(self.now + FRAME, until)
            self.controls.advance(self.now)

    def wait_for(self, words, patience=15_000):
        until = self.now + patience
        while words not in self.screen:
            assert self.now < until, f"{words!r} never came:\n{self.screen}"
            self.wait(FRAME)
