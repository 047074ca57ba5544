"""All that depends on whether each person has a screen of their own, or all share one."""

from typing import ClassVar

from msgspec.structs import replace

from flashdown.table.modes.one_screen_race import OneScreenRace
from flashdown.table.people.player import Player
from flashdown.table.play.live_race import LiveRace
from flashdown.table.protocol.settings import Settings
from flashdown.table.protocol.updates import Farewell


class OwnScreens:
    shared: ClassVar[bool] = False
    race: ClassVar[type[LiveRace]] = LiveRace
    people_come_and_go: ClassVar[bool] = True
    patience_runs_out: ClassVar[bool] = True  # With someone who has no connection.
    when_locked: ClassVar[Farewell] = "locked"

    def at_screen_of(self, player: Player, people: list[Player]) -> list[Player]:
        return [player]

    def adapt(self, settings: Settings) -> Settings:
        return settings


class OneScreen(OwnScreens):
    """One connection holds every person's seat."""

    shared = True
    race = OneScreenRace
    people_come_and_go = False
    patience_runs_out = False  # It keeps nobody else waiting, and no bot can play a real hand.
    when_locked = "one_screen"

    def at_screen_of(self, player: Player, people: list[Player]) -> list[Player]:
        return people

    def adapt(self, settings: Settings) -> Settings:
        """Handing the screen on takes time, and nobody else can see a card to jump in with."""
        return replace(settings.with_rules(jump_in=False), idle_seconds=0)
