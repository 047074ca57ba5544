"""Times the player's press in a race, from the moment that the cue was drawn."""

from flashdown.rules.race import RACES
from flashdown.table import timing
from flashdown.table.protocol.messages import Hit, Timer
from flashdown.table.protocol.updates import RaceInfo
from flashdown.terminal.play.session import Session


class Racer:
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
