"""Works out what each connection should see, and whether that has changed."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Final

from msgspec.structs import replace

from flashdown.rules.cards import card
from flashdown.rules.editions.common_cards import WILD_DRAW_FOUR
from flashdown.rules.events import Event, Took
from flashdown.rules.formats.notation import spell_action
from flashdown.rules.view import View
from flashdown.table.handlers.parts import Parts
from flashdown.table.play.match import TableMatch
from flashdown.table.protocol.patches import patches_between
from flashdown.table.protocol.updates import (
    PlayInfo,
    Room,
    Scene,
    State,
    Timers,
    Update,
)
from flashdown.table.views.outside import shown_outside
from flashdown.table.views.prompt import prompt_for
from flashdown.table.views.room import room_of

_DRAW_FOUR: Final = card(WILD_DRAW_FOUR)


@dataclass(slots=True)
class _Sent:
    scene: Scene | None = None
    story: tuple[int, int | None] | None = None  # The deal and the seat whose history has been sent.
    events: int = 0


class Presenter:
    def __init__(self, table: Parts) -> None:
        self._table = table
        self._sent: dict[int, _Sent] = {}
        self._sent_outside: dict[int, Update] = {}
        self._room: Room | None = None  # As everyone who has been sent a scene knows it.

    def changes(self, now: int) -> list[tuple[int, Update]]:
        """The updates that bring every connection up to date."""
        return self._changes_outside() + self._changes_inside(now)

    def _changes_outside(self) -> list[tuple[int, Update]]:
        before, outside = self._sent_outside, self._table.connections.outside
        if not before and not outside:
            return []
        self._sent_outside = {each: shown_outside(self._table, each) for each in sorted(outside)}
        return [(each, update) for each, update in self._sent_outside.items() if update != before.get(each)]

    def _changes_inside(self, now: int) -> list[tuple[int, Update]]:
        """This runs at every move, so whatever is the same for everyone is looked up before the loop."""
        table, updates = self._table, list[tuple[int, Update]]()
        audience, roster, match = table.outbox.audience, table.roster, table.match
        if self._sent.keys() != audience.keys():
            self._sent = {each: self._sent.get(each) or _Sent() for each in sorted(audience)}
        if not self._sent:
            return updates
        room = room_of(table)
        patches = tuple(patches_between(self._room, room)) if self._room and self._room != room else ()
        self._room = room
        game, live, mode, players = match.game, match.runner.live, match.mode, table.connections.players
        waiting = live.waiting if live else game.waiting if game.round else None
        timers, deal, cover = match.runner.timers(now), match.chronicle.deals, mode.cover
        # The first pick is a secret until the count ends, since its clock starts when it is seen.
        opening = live is not None and match.runner.pauses.opening
        reports, hosting = match.chronicle.stand_in_reports.by_player, roster.hosting
        for connection, sent in self._sent.items():
            player = players.get(connection)
            seat = mode.seat_shown(roster.seat_of(player))
            play: PlayInfo | None = None
            history: Sequence[Event] = ()
            if waiting:
                own_timers = _without_cue(timers) if audience[connection] else timers
                play, history = _play(match, seat, deal, waiting.turn, own_timers, opening)
            if player is None:
                scene = Scene(None, seat, False, None, play, cover)
            else:
                scene = Scene(
                    player.id,
                    seat,
                    player.strikes > 0,
                    match.idle_ends if player in match.idlers else None,
                    play,
                    cover,
                    reports.get(player.id),
                    hosting.has_full_rights(player),
                    player.on_borrowed_phone,
                )
            story, events = (deal, seat), len(history)
            first = sent.events if story == sent.story and play else 0
            if sent.scene is None:
                updates.append((connection, State(now, first, history[first:], scene, room)))
            elif first < events or scene != sent.scene:
                updates.append((connection, State(now, first, history[first:], scene, None, patches)))
            elif patches:
                updates.append((connection, State(now, first, (), patches=patches)))
            sent.scene, sent.story, sent.events = scene, story, events
        return updates


def _play(
    match: TableMatch, seat: int | None, deal: int, turn: int, timers: Timers, opening: bool
) -> tuple[PlayInfo, Sequence[Event]]:
    round_ = match.game.round
    assert round_ is not None
    view = match.game.view(seat if seat in round_.seats else None)
    if opening:
        view = _as_dealt(view, round_.history)
    allowed = match.moves_on_offer(view.legal)
    live = match.runner.live
    auto_press = live is not None and view.seat is not None and live.presses_for(view.seat)
    hand = () if timers.pause else view.hand
    bluffs = (_DRAW_FOUR,) * hand.count(_DRAW_FOUR) if _DRAW_FOUR in hand and view.would_bluff else ()
    play = PlayInfo(  # In the order of its fields, since keywords are slower.
        deal,
        turn,
        hand,
        bluffs,
        view.counts,
        view.scores,
        view.head_starts,
        view.top,
        view.color,
        view.direction,
        view.draw_count,
        "opening" if opening else view.phase,
        None if opening else view.turn,
        view.open_seat,
        None if opening else view.attack,
        list(map(spell_action, allowed)) if allowed else [],
        timers,
        prompt_for(view, allowed, timers, auto_press),
        view.stack if view.rules.stacking and not opening else 0,
        () if timers.pause else view.partner_hand,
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
