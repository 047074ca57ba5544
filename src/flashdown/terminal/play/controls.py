"""What each key does."""

from typing import Final, Literal

from flashdown.rules.events import Raced
from flashdown.rules.moves import Press
from flashdown.rules.race import RACES
from flashdown.table import timing
from flashdown.table.protocol.messages import (
    EvenUp,
    Hidden,
    Hit,
    Pause,
    PlayOn,
    Resume,
    Slower,
    Start,
    Tap,
    Timer,
)
from flashdown.table.protocol.updates import RaceInfo, Sheet
from flashdown.terminal.editions import parts_of
from flashdown.terminal.play.choice import DIGITS, Choice
from flashdown.terminal.play.key_repeat import KeyPress, KeyRepeat
from flashdown.terminal.play.session import Session
from flashdown.terminal.words import say

Cover = Literal["help", "quit"]

_STEPS: Final = {"left": -1, "up": -1, "right": 1, "down": 1}
_ACTIONS: Final = {"d": "draw", "k": "pass", "u": "uno"}
_HELP_KEYS: Final = ("?", "r")


class Controls:
    def __init__(self, session: Session) -> None:
        self.session = session
        self.choice = Choice(session)
        self.racer = Racer(session)
        self.cover: Cover | None = None  # What lies over the table.
        self.scroll = 0  # The first line of the help or the sheet, or the page of a hand too large to show.
        self.cramped = False  # Whether the terminal is too small to show the table.
        self.done = False
        self._repeat = KeyRepeat()
        self._resumes_when_uncovered = False

    def advance(self, now: int) -> None:
        had_sheet = self.session.sheet is not None
        self.session.advance(now)
        if had_sheet != (self.session.sheet is not None):
            self.scroll = 0
        for press in self._repeat.due(now):
            self._obey(press)

    def press(self, key: str, now: int) -> None:
        """Applies the key to the game as last drawn, so it cannot answer what the player has not seen."""
        self.session.now = now
        press = KeyPress(key, now)
        for each in [press] if key in _STEPS else self._repeat.take(press):
            self._obey(each)

    def fit(self, fits: bool) -> None:
        if not fits and not self.cramped:
            self.session.send(Hidden())
        self.cramped = not fits

    def _obey(self, press: KeyPress) -> None:
        session, key = self.session, press.key
        if key == "q":
            self._quit()
        elif self.cramped:
            return
        elif key in _STEPS and (self.cover or session.sheet or not self.choice.options):
            self.scroll = max(self.scroll + _STEPS[key], 0)
        elif self.cover:
            if key in ("escape", *_HELP_KEYS):
                self._uncover()
        elif key in _HELP_KEYS:
            self._cover("help")
        elif session.sheet:
            self._on_sheet(key, session.sheet)
        elif session.room.stage == "round":
            if session.missed_turn:
                session.send(Tap())
            self._in_round(press)

    def _in_round(self, press: KeyPress) -> None:
        session, choice, key = self.session, self.choice, press.key
        if key == "space":
            self._press_due(press.at)
        elif key in _STEPS:
            choice.step(_STEPS[key])
        elif key == "enter" and (pointed := choice.pointed):
            choice.take(pointed)
        elif len(key) == 1 and key in DIGITS[: len(choice.options)]:
            choice.take(choice.options[DIGITS.index(key)])
        elif key == "escape":
            choice.cancel()
        elif key in _ACTIONS:
            choice.cancel()
            session.act(_ACTIONS[key])
        elif key == "c" and session.play.open_seat is None:
            session.tell(say("refused.nobody_to_catch"))
        elif key == "c":
            session.act(f"catch {session.play.open_seat}")
        elif key == "p":
            session.send(Resume() if self._paused else Pause())
        elif key == "s" and session.room.slower:
            session.send(Slower(accept=True))

    def _press_due(self, at: int) -> None:
        edition = self.session.edition
        if self.racer.race:
            self.racer.press(at)
        elif self.session.recent(Raced, timing.RESULT_SHOWN) and not self.session.may(Press):
            return  # A late press for the race that has just ended is ignored, not refused.
        elif edition.clocked:
            if not self.session.play.timers.race:  # Whoever sits a race out has nothing to press.
                self.session.act("due")
        elif action := parts_of(self.session).space_action:
            self.session.act(action)
        elif edition.race:
            self.session.tell(say("terminal.space_idle"))

    def _on_sheet(self, key: str, sheet: Sheet) -> None:
        if key == "n":
            self.scroll = 0
            self.session.send(Start())
        elif key == "o" and sheet.play_on:
            self.scroll = 0
            self.session.send(PlayOn())
        elif key == "e" and self.session.room.struggling is not None:
            self.session.send(EvenUp(accept=True))

    def _quit(self) -> None:
        """Asks first during a match, since Q is easy to hit while reaching for a digit."""
        sheet = self.session.sheet
        if self.cover == "quit" or self.cramped or (sheet and sheet.score.winners):
            self.done = True
        else:
            self._cover("quit")

    def _cover(self, cover: Cover) -> None:
        if self.cover is None:
            self._resumes_when_uncovered = not self._paused
            self.session.send(Hidden())
        self.cover, self.scroll = cover, 0

    def _uncover(self) -> None:
        self.cover, self.scroll = None, 0
        if self._resumes_when_uncovered and self._paused:
            self.session.send(Resume())

    @property
    def _paused(self) -> bool:
        timers = self.session.play.timers
        return timers.pause is not None or timers.pause_wanted


class Racer:
    """Times the player's press in a race, from the moment that the cue was drawn."""

    def __init__(self, session: Session) -> None:
        self._session = session
        self._locked_until = 0

    @property
    def race(self) -> RaceInfo | None:
        """The open race, if the player is in it."""
        race = self._session.play.timers.race
        return race if race and self._session.seat in race.racers else None

    @property
    def locked(self) -> bool:
        """Whether the button is locked after an early press."""
        return self._session.now < self._locked_until

    def press(self, at: int) -> None:
        session, race = self._session, self.race
        if race is None or race.stage == "lot" or session.seat in race.pressed or at < self._locked_until:
            return
        turn = session.play.turn
        shown, cue = session.cue or (0, None)
        if race.stage == "staked":
            session.send(Timer(turn))
        elif cue and cue.turn == turn and race.since <= shown <= at:
            session.send(Hit(turn, cue.token, at - shown))
        elif at < race.since + timing.DEAF_AFTER_WAIT_BEGINS:
            return
        elif RACES[race.kind].false_starts:
            session.send(Hit(turn))
        else:
            self._locked_until = at + timing.EARLY_SLAP_LOCK
