"""The course of a match at a table: dealing, pausing, and getting ready between rounds."""

from collections.abc import Sequence
from random import Random

from flashdown.rules.editions import edition_named
from flashdown.rules.moves import SeatMove
from flashdown.rules.options import MIN_PLAYERS
from flashdown.rules.refusal import IllegalMoveError, Refusal
from flashdown.rules.scoring import winners
from flashdown.table import timing
from flashdown.table.clock import Now
from flashdown.table.outbox import Outbox
from flashdown.table.people import fairness, members, seating
from flashdown.table.people.player import Player
from flashdown.table.people.readiness import Readiness
from flashdown.table.people.roster import Roster
from flashdown.table.play.mode import Mode
from flashdown.table.play.round_runner import RoundRunner
from flashdown.table.protocol.messages import (
    Lift,
    MatchOrder,
    Pause,
    PlayOn,
    Reset,
    Resume,
    RoundMessage,
    Start,
    ToLobby,
)
from flashdown.table.protocol.settings import FULL_MATCH, Settings
from flashdown.table.protocol.updates import PauseReason
from flashdown.table.record.entries import Configured, Entry, RecordError


class TableMatch:
    def __init__(
        self,
        settings: Settings,
        mode: Mode,
        roster: Roster,
        runner: RoundRunner,
        random: Random,
        outbox: Outbox,
    ) -> None:
        self.settings = settings
        self.mode = mode
        self.game = mode.new_game(random, outbox)
        self.chronicle = outbox.chronicle
        self.runner = runner
        self.idlers: Sequence[Player] = ()  # Those being warned that a bot will move for them.
        self.idle_ends: int | None = None  # When the bot will move for them.
        self._readiness = Readiness(roster)
        self._roster = roster
        self._outbox = outbox

    def restore(self, entries: Sequence[Entry], now: int, held_up: bool) -> None:
        replayed = self.game.restore(entries)
        if self.game.round:
            if len(self.game.round.seats) != len(self._roster.seats):
                raise RecordError("its open round does not have a hand for each seat")
            self._go_live(now)
            if replayed:
                self.runner.pauses.restore(entries, held_up)
            else:
                self.runner.pauses.want("redealt")

    def configure(self, settings: Settings) -> None:
        self.settings = self.mode.adapt(settings)
        self._outbox.store(Configured(self.settings))
        if self.runner.live:
            self.runner.live.configure(self.settings)

    @property
    def kept(self) -> bool:
        return self.chronicle.season.name is not None

    def has_hand(self, player: Player) -> bool:
        """Whether their seat has been dealt into this match, so that it cannot simply be taken away."""
        seat = self._roster.seat_of(player)
        return seat is not None and seat < self.chronicle.lineup.dealt

    @property
    def play_on_target(self) -> int | None:
        """After a single round, the target score if the players go on to a full match."""
        if not self.game.won or self.settings.rules.target or not self.mode.competitive:
            return None
        score = self.chronicle.results[-1].score
        longer = self.settings.with_rules(target=FULL_MATCH).rules
        return None if winners(longer, score.totals, score.out) else FULL_MATCH

    @property
    def struggling(self) -> Player | None:
        """The struggling player, if the host should be offered "Even it up". That is only between rounds."""
        if self.game.stage != "sheet" or self._roster.evened or not self.mode.competitive:
            return None
        rules = self.settings.rules
        races = edition_named(rules.edition).race or rules.last_card_duel
        return fairness.struggling(self._roster.seats) if races and self.settings.races == "reflex" else None

    @property
    def slower_clock(self) -> int | None:
        """The slower clock to offer after many timeouts, in seconds."""
        return self.runner.timeouts.offer(self.settings.rules.turn_seconds)

    def answer_slower_clock(self, accept: bool) -> None:
        if accept and (seconds := self.slower_clock):
            self.configure(self.settings.with_rules(turn_seconds=seconds))
        self.runner.timeouts.start_afresh()

    def moves_on_offer(self, legal: tuple[SeatMove, ...]) -> Sequence[SeatMove]:
        """What a screen may send just now, given what the rules allow its seat."""
        live = self.runner.live
        return live.allowed(self.mode.moves_on_screen(legal)) if live and not self.runner.pauses.held else ()

    # What people and bots send

    def order(self, order: MatchOrder, now: int) -> None:
        match order:
            case Start():
                if self.game.stage == "round":
                    raise IllegalMoveError(Refusal("stale"))
                self._deal(now, afresh=self.game.won)
            case PlayOn():
                if not (target := self.play_on_target):
                    raise IllegalMoveError(Refusal("stale"))
                self.configure(self.settings.with_rules(target=target))
                self._deal(now, afresh=False)
            case Reset():
                self._deal(now, afresh=True)
            case ToLobby():
                self.game.clear()
                self.runner.live = None
                self.runner.timeouts.start_afresh()
                self._readiness.forget()

    def receive(self, player: Player, message: RoundMessage, now: int) -> None:
        seat, live, pauses = self._roster.seat_of(player), self.runner.live, self.runner.pauses
        if seat is None:
            raise IllegalMoveError(Refusal("watching"))
        if live is None:
            raise IllegalMoveError(Refusal("stale"))
        if isinstance(message, (Pause, Resume)):
            open_to_all = isinstance(message, Resume) and pauses.info and pauses.info.anyone_resumes
            if self.settings.only_host_pauses and player is not self._roster.hosting.host and not open_to_all:
                raise IllegalMoveError(Refusal("host_pauses"))
            if isinstance(message, Pause):
                pauses.want("asked", player.name)
            else:
                pauses.resume(now)
        elif pauses.held:
            caller = self.mode.seat_calling(seat)
            if pauses.opening or caller is None or not live.take_call(caller, message, pauses.play_time(now)):
                raise IllegalMoveError(Refusal("paused" if pauses.info else "counting"))
        elif isinstance(message, Lift):
            self.mode.lift_cover(message.seat)
        else:
            live.receive(self.mode.seat_moving(seat, message), message, pauses.play_time(now))

    def looked_away(self, player: Player) -> None:
        """Leaving pauses the game for someone alone with bots, and on one screen."""
        if self.runner.live and (self._roster.one_screen or self._roster.present == [player]):
            self.runner.pauses.want("asleep")

    def lost(self, player: Player) -> None:
        """Their connection has ended."""
        self.looked_away(player)
        if self.runner.live and self.runner.waits_for_everyone and player in self._roster.present:
            self.runner.pauses.want("held_up")

    def freeze(self, since: int, now: int, reason: PauseReason) -> None:
        """The time since then counts towards nobody's absence."""
        for player in self._roster.seats + self._roster.watchers:
            player.dropped_at += now - since
        self._readiness.idle = None
        self.runner.freeze(since, reason)

    # What time brings

    def advance(self, now: Now) -> None:
        self.take_attendance(now)
        self._advance_play(now)
        self.take_attendance(now)  # A move may have made someone away, or seated a new host.
        self._warn_idlers(now)

    def take_attendance(self, now: Now) -> None:
        if not members.all_here(self._roster):
            if self.runner.live and self.runner.waits_for_everyone and self.runner.pauses.held_up:
                for person in self._roster.present:
                    person.dropped_at = now.ms  # So that nobody is taken to be away.
            # A new table's host may be off sending the link. A kept table's may be missing this week.
            gathering = self.game.stage == "lobby" and not self.kept
            members.take_attendance(self._roster, now, waits_longer_for_host=gathering)

    def _advance_play(self, now: Now) -> None:
        runner = self.runner
        if not self._roster.people and self.game.stage != "lobby":
            self._do_without_host(now.ms)
        if self._roster.watchers and self.game.stage != "lobby":
            seating.replace_fillers(self._roster)
        if runner.live:
            self._advance_round(now)
        in_round = self.game.stage == "round"
        self.mode.advance(now, playing=in_round and not runner.pauses.held)
        if in_round:
            return
        if runner.live:  # Now, so that the score sheet shows them, and again for whoever is dealt in.
            fairness.review_head_starts(self._roster)
        runner.live = None
        self._seat_watchers(in_lobby=self.game.stage == "lobby")
        if self.game.stage != "sheet":
            return
        if runner.unattended:
            self._readiness.idle = None  # Whoever holds the hosting device cannot tap Ready.
        if self._players_for_deal(self.game.won, now.ms) < MIN_PLAYERS:
            self._readiness.idle = None  # The first to come back to a kept table waits for company.
        elif self._readiness.all_ready(self.settings.idle_seconds, now):
            self._deal(now.ms, afresh=self.game.won)
            self._advance_play(now)

    def _warn_idlers(self, now: Now) -> None:
        live, pauses = self.runner.live, self.runner.pauses
        self.idlers, self.idle_ends = (), None
        if live and not pauses.held and (player := live.turn.player):
            idlers, idle, offset = [player], live.turn.idle, pauses.lost
        elif self.game.stage == "sheet":
            idlers, idle, offset = (
                [each for each in self._roster.present if not each.ready],
                self._readiness.idle,
                0,
            )
        else:
            return
        if idle and idle.ends is not None and self._outbox.audience:
            ends = idle.ends + offset
            if now.reached_or_wake_at(ends - min(timing.IDLE_WARNING, idle.length // 2)):
                self.idlers, self.idle_ends = idlers, ends

    def _do_without_host(self, now: int) -> None:
        """Only bots are seated, so there is nobody to admit a watcher or to resume."""
        roster = self._roster
        if heir := next(
            (each for each in roster.watchers if each.connection and each.seat_request != "watch"), None
        ):
            seating.seat(roster, heir, instead_of=roster.seats[0])
        elif self._outbox.audience:
            self.runner.pauses.resume(now)

    def _advance_round(self, now: Now) -> None:
        pauses = self.runner.pauses
        if pauses.held_up and not self.runner.unattended:
            present = self._roster.present
            if present and all(each.connection for each in present):
                pauses.resume(now.ms)
        self.runner.advance(now, self._is_deserted, self.settings.only_host_pauses)
        pauses.store_change(self._outbox)

    def _is_deserted(self) -> bool:
        """Bots alone play on for as long as someone watches them."""
        return not self._roster.present and bool(self._roster.people or not self._outbox.audience)

    def _seat_watchers(self, in_lobby: bool) -> None:
        """A new seat would change who sits opposite whom, so in pairs it waits for the next match."""
        between_matches = self.game.stage == "lobby"
        if between_matches or not self.settings.rules.partners:
            seating.seat_watchers(self._roster, in_lobby, bots_give_way=between_matches)

    def _left_out(self, afresh: bool, now: int) -> list[Player]:
        new_match = afresh or self.game.stage == "lobby"
        return members.missing_from_deal(self._roster, self.kept, now) if new_match else []

    def _players_for_deal(self, afresh: bool, now: int) -> int:
        roster, left_out = self._roster, self._left_out(afresh, now)
        players = roster.seats + seating.next_to_sit(roster, in_lobby=self.game.stage == "lobby")
        return sum(each not in left_out for each in players)

    def _deal(self, now: int, afresh: bool) -> None:
        in_lobby = self.game.stage == "lobby"
        if self._players_for_deal(afresh, now) < MIN_PLAYERS:
            raise IllegalMoveError(Refusal("too_few"))
        if afresh:
            self.game.clear()
            self.runner.timeouts.start_afresh()
        members.rest(self._roster, self._left_out(afresh, now))
        self._seat_watchers(in_lobby)
        fairness.review_head_starts(self._roster)
        self.game.deal(self.settings.rules, [player.head_start for player in self._roster.seats])
        self._go_live(now)

    def _go_live(self, now: int) -> None:
        self._readiness.forget()
        self.mode.begin_round(self.game, self._roster.seats)
        self.runner.start(self.game, self.settings, now)
