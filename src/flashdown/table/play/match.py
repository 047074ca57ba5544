"""The course of a match at a table: dealing, pausing, and getting ready between rounds."""

from collections.abc import Sequence
from random import Random

from flashdown.rules.moves import SeatMove
from flashdown.rules.options import MIN_PLAYERS
from flashdown.rules.refusal import IllegalMoveError, Refusal
from flashdown.rules.scoring import winners
from flashdown.table import timing
from flashdown.table.clock import Now
from flashdown.table.commands import BotMoved
from flashdown.table.editions import lesson_of
from flashdown.table.modes.guided import GuidedGame
from flashdown.table.modes.passing import Passing
from flashdown.table.outbox import Outbox
from flashdown.table.people import fairness, members, seating
from flashdown.table.people.player import Player
from flashdown.table.people.readiness import Readiness
from flashdown.table.people.roster import Roster
from flashdown.table.play.card_game import CardGame
from flashdown.table.play.live import LiveRound
from flashdown.table.play.pause import Pauses
from flashdown.table.play.running import run_round
from flashdown.table.play.timeout_monitor import TimeoutMonitor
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
from flashdown.table.record.entries import Configured, Entry, Opened, RecordError


class TableMatch:
    def __init__(
        self, settings: Settings, opening: Opened, roster: Roster, random: Random, outbox: Outbox
    ) -> None:
        self.settings = settings
        self.guided = opening.guided
        lesson = lesson_of(settings.rules.edition) if self.guided else None
        self.game = GuidedGame(lesson, random, outbox) if lesson else CardGame(random, outbox, opening.daily)
        roster.on_save = self.game.note
        self.passing: Passing | None = None
        self._timeouts = TimeoutMonitor()
        self.live: LiveRound | None = None
        self.pauses = Pauses(0)
        self._readiness = Readiness(roster)
        self._roster = roster
        self._random = random
        self._outbox = outbox

    def restore(self, entries: Sequence[Entry], now: int, held_up: bool) -> None:
        replayed = self.game.restore(entries)
        if self.game.round:
            if len(self.game.round.seats) != len(self._roster.seats):
                raise RecordError("its open round does not have a hand for each seat")
            self._go_live(now)
            if replayed:
                self.pauses.restore(entries, held_up)
            else:
                self.pauses.want("redealt")

    def configure(self, settings: Settings) -> None:
        settings = self._roster.screens.adapt(settings)
        self.settings = settings
        self._outbox.store(Configured(settings))
        if self.live:
            self.live.configure(settings)

    @property
    def kept(self) -> bool:
        return self.game.season.name is not None

    def has_hand(self, player: Player) -> bool:
        """Whether their seat has been dealt into this match, so that it cannot simply be taken away."""
        seat = self._roster.seat_of(player)
        return seat is not None and seat < self.game.lineup.dealt

    @property
    def play_on_target(self) -> int | None:
        """After a single round: the target of the match that it could open."""
        if not self.game.won or self.settings.rules.target or self.guided:
            return None
        score = self.game.results[-1].score
        longer = self.settings.with_rules(target=FULL_MATCH).rules
        return None if winners(longer, score.totals, score.out) else FULL_MATCH

    @property
    def struggling(self) -> Player | None:
        """Someone for whose sake the host is offered "Even it up"."""
        settled = self._roster.evened or self.guided or self.settings.races == "luck"
        return None if settled else fairness.struggling(self._roster.seats)

    @property
    def slower_clock(self) -> int | None:
        """The seconds that are on offer, after many timeouts."""
        return self._timeouts.offer(self.settings.rules.turn_seconds)

    def answer_slower_clock(self, accept: bool) -> None:
        if accept and (seconds := self.slower_clock):
            self.configure(self.settings.with_rules(turn_seconds=seconds))
        self._timeouts.start_afresh()

    def idle_warning(self, now: Now) -> tuple[list[Player], int | None]:
        """Who a bot will soon move for and when, once it is time to warn them."""
        if self.live and not self.pauses.held and (player := self.live.turn.player):
            idlers, idle, offset = [player], self.live.turn.idle, self.pauses.lost
        elif self.game.stage == "sheet":
            idlers, idle, offset = (
                [each for each in self._roster.present if not each.ready],
                self._readiness.idle,
                0,
            )
        else:
            return [], None
        if idle is None or idle.ends is None:
            return [], None
        ends = idle.ends + offset
        return idlers, ends if now.reached_or_wake_at(
            ends - min(timing.IDLE_WARNING, idle.length // 2)
        ) else None

    def moves_on_offer(self, legal: tuple[SeatMove, ...]) -> Sequence[SeatMove]:
        """What a screen may send just now, given what the rules allow its seat."""
        if self.passing:
            legal = tuple(dict.fromkeys((*legal, *self.passing.open_moves())))
        return self.live.allowed(legal) if legal and self.live and not self.pauses.held else ()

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
                if self.guided:
                    raise IllegalMoveError(Refusal("off_lesson"))
                self.game.clear()
                self.live = None
                self._timeouts.start_afresh()
                self._readiness.forget()

    def receive(self, player: Player, message: RoundMessage, now: int) -> None:
        seat, pauses = self._roster.seat_of(player), self.pauses
        if seat is None:
            raise IllegalMoveError(Refusal("watching"))
        if self.live is None:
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
            caller = self.passing.caller if self.passing else seat
            play_time = pauses.play_time(now)
            if pauses.opening or caller is None or not self.live.take_call(caller, message, play_time):
                raise IllegalMoveError(Refusal("paused" if pauses.info else "counting"))
        elif not isinstance(message, Lift):
            seat = self.passing.seat_for(message) if self.passing else seat
            self.live.receive(seat, message, pauses.play_time(now))
        elif self.passing:
            self.passing.lift(message.seat)

    def looked_away(self, player: Player) -> None:
        """Someone alone with bots stops the game just by leaving, and so does the one screen."""
        if self.live and (self.passing or self._roster.present == [player]):
            self.pauses.want("asleep")

    def excuse(self, player: Player, silence: int, now: int) -> None:
        if self.live and (lost := self.pauses.played_of(silence, now)):
            self.live.excuse(self._roster.at_screen_of(player), lost, self.pauses.play_time(now))

    def freeze(self, since: int, reason: PauseReason) -> None:
        self._readiness.idle = None
        if self.live:
            self.live.interrupt()
            self.pauses.freeze(since, reason)

    def bot_moved(self, answer: BotMoved, now: int) -> None:
        if self.live and not self.pauses.held:
            self.live.bot_moved(answer, self.pauses.play_time(now))

    def written(self, mark: int, now: int) -> None:
        if self.live:
            self.live.written(mark, self.pauses.play_time(now))

    # What time brings

    def advance(self, now: Now) -> None:
        if not self._roster.people and self.game.stage != "lobby":
            self._do_without_host(now.ms)
        if self._roster.watchers and self.game.stage != "lobby":
            seating.replace_fillers(self._roster)
        if self.live:
            self._advance_round(self.live, now)
        if self.passing:
            self.passing.advance(now, playing=self.game.stage == "round" and not self.pauses.held)
        if self.game.stage == "round":
            return
        if self.live:  # Now, so that the score sheet shows them, and again for whoever is dealt in.
            fairness.review_head_starts(self._roster)
        self.live = None
        self._seat_watchers(in_lobby=self.game.stage == "lobby")
        if self.game.stage != "sheet":
            return
        if self._players_for_deal(self.game.won, now.ms) < MIN_PLAYERS:
            self._readiness.idle = None  # The first to come back to a kept table waits for company.
        elif self._readiness.all_ready(self.settings.idle_seconds, now):
            self._deal(now.ms, afresh=self.game.won)
            self.advance(now)

    def _do_without_host(self, now: int) -> None:
        """Only bots are seated, so there is nobody to admit a watcher or to resume."""
        roster = self._roster
        if heir := next(
            (each for each in roster.watchers if each.link and each.seat_request != "watch"), None
        ):
            seating.seat(roster, heir, instead_of=roster.seats[0])
        elif self._outbox.audience:
            self.pauses.resume(now)

    def _advance_round(self, live: LiveRound, now: Now) -> None:
        pauses = self.pauses
        if (pause := pauses.info or pauses.wanted) and pause.reason == "held_up":
            present = self._roster.present
            if present and all(each.link for each in present):
                pauses.resume(now.ms)
        run_round(live, pauses, now, self._is_deserted, self.settings.only_host_pauses)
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
            self._timeouts.start_afresh()
        members.rest(self._roster, self._left_out(afresh, now))
        self._seat_watchers(in_lobby)
        fairness.review_head_starts(self._roster)
        self.game.deal(self.settings.rules, [player.head_start for player in self._roster.seats])
        self._go_live(now)

    def _go_live(self, now: int) -> None:
        self._readiness.forget()
        self.pauses = Pauses(now)
        if self.guided:
            self._roster.seats[-1].coaching = True
        if self._roster.screens.shared:
            self.passing = Passing(self.game, self._roster.seats)
        self.live = LiveRound(
            self.game, self._roster, self.settings, self._timeouts, self._random, self._outbox, now
        )
