"""Works out what each connection should see, and sends it when it has changed."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Final

from msgspec.structs import replace

from flashdown.rules.cards import card
from flashdown.rules.common_cards import WILD_DRAW_FOUR
from flashdown.rules.events import Event, Took
from flashdown.rules.notation import spell_action
from flashdown.rules.view import View
from flashdown.table.clock import Now
from flashdown.table.handlers.connections import Connections
from flashdown.table.outbox import Outbox
from flashdown.table.people.roster import Roster
from flashdown.table.play.match import TableMatch
from flashdown.table.play.running import timers_of
from flashdown.table.protocol.updates import (
    PlayInfo,
    Room,
    Scene,
    State,
    Timers,
)
from flashdown.table.views.prompt import prompt_for
from flashdown.table.views.room import room_of

_DRAW_FOUR: Final = card(WILD_DRAW_FOUR)


@dataclass(slots=True)
class _Sent:
    room: Room | None = None
    scene: Scene | None = None
    story: tuple[int, int | None] | None = None  # The deal and the seat whose history has been sent.
    events: int = 0


class Presenter:
    def __init__(
        self, code: str, roster: Roster, match: TableMatch, connections: Connections, outbox: Outbox
    ) -> None:
        self._code = code
        self._roster = roster
        self._match = match
        self._connections = connections
        self._outbox = outbox
        self._sent: dict[int, _Sent] = {}
        self._last_room: Room | None = None

    def present(self, now: Now) -> None:
        audience, game, passing = self._outbox.audience, self._match.game, self._match.passing
        if self._sent.keys() != audience.keys():
            self._sent = {each: self._sent.get(each) or _Sent() for each in sorted(audience)}
        if not self._sent:
            return
        room = room_of(self._code, self._roster, self._match, self._connections.knocks)
        timers = timers_of(self._match.live, self._match.pauses, now.ms)
        # Compared once, so that each connection's is then told apart by identity.
        room = self._last_room = self._last_room if self._last_room == room and self._last_room else room
        waiting = live.waiting if (live := self._match.live) else game.waiting if game.round else None
        idlers, idle_ends = self._match.idle_warning(now)
        for connection, sent in self._sent.items():
            player = self._connections.players.get(connection)
            seat = passing.lifted if passing and player else self._roster.seat_of(player)
            own_timers = _without_cue(timers) if audience[connection] else timers
            play, history = self._play(seat, waiting.turn, own_timers) if waiting else (None, ())
            missed_turn = player is not None and player.strikes > 0
            scene = Scene(
                player.id if player else None,
                seat,
                missed_turn,
                idle_ends if player in idlers else None,
                play,
                passing.due if passing else None,
                game.stand_in_reports.by_player.get(player.id) if player else None,
                self._roster.hosting.owns(player),
                player is not None and player.on_borrowed_phone,
            )
            story = (game.deals, seat)
            first = sent.events if story == sent.story and play else 0
            new_room = room is not sent.room
            if first < len(history) or new_room or scene != sent.scene:
                self._outbox.send(
                    connection, State(now.ms, scene, first, history[first:], room if new_room else None)
                )
                sent.room, sent.scene, sent.story, sent.events = room, scene, story, len(history)

    def _play(self, seat: int | None, turn: int, timers: Timers) -> tuple[PlayInfo, Sequence[Event]]:
        match = self._match
        game, live, pauses = match.game, match.live, match.pauses
        assert game.round is not None
        view = game.view(seat if seat in game.round.seats else None)
        # The first pick is a secret until the count ends, since its clock starts when it is seen.
        opening = live is not None and pauses.opening
        if opening:
            view = _as_dealt(view, game.round.history)
        allowed = match.moves_on_offer(view.legal)
        hand = () if timers.pause else view.hand
        bluffs = (_DRAW_FOUR,) * hand.count(_DRAW_FOUR) if _DRAW_FOUR in hand and view.would_bluff else ()
        play = PlayInfo(  # With more keywords than these, Python would build a dict at every call.
            game.deals,
            turn,
            hand,
            bluffs,
            view.counts,
            view.scores,
            view.head_starts,
            top=view.top,
            color=view.color,
            direction=view.direction,
            draw_count=view.draw_count,
            phase="opening" if opening else view.phase,
            actor=None if opening else view.turn,
            open_seat=view.open_seat,
            attack=None if opening else view.attack,
            legal=list(map(spell_action, allowed)),
            timers=timers,
            prompt=prompt_for(view, allowed, timers),
            stack=view.stack if view.rules.stacking and not opening else 0,
            partner_hand=() if timers.pause else view.partner_hand,
        )
        return play, () if opening else view.history


def _without_cue(timers: Timers) -> Timers:
    """A TV lags, so whoever raced by it would lose."""
    race = timers.race
    if race is None or race.stage != "cued":
        return timers
    return replace(timers, race=replace(race, stage="waiting", pressed=[]))


def _as_dealt(view: View, history: Sequence[Event]) -> View:
    """Without the cards of a first Draw Two, which would tell who is picked."""
    hand, partner_hand, counts = list(view.hand), list(view.partner_hand), list(view.counts)
    for event in history:
        if isinstance(event, Took):
            counts[event.seat] -= event.count
            if event.seat in (view.seat, view.partner):
                for taken in event.cards or ():
                    (hand if event.seat == view.seat else partner_hand).remove(taken)
    return replace(view, hand=tuple(hand), partner_hand=tuple(partner_hand), counts=tuple(counts))
