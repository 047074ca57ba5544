"""People who do anything at any time, over links that go silent, on a server that freezes and restarts.

For a long soak: SOAK_MATCHES=10000 .venv/bin/pytest -s tests/table/test_soak.py -k no_match
"""

import os
import traceback
from collections import Counter
from contextlib import suppress
from random import Random

import pytest
from msgspec.structs import replace

from flashdown.bots.levels import LEVELS
from flashdown.rules.chance import RandomChance
from flashdown.rules.editions import EDITIONS
from flashdown.rules.events import Took
from flashdown.rules.play.dealing import deal
from flashdown.rules.refusal import IllegalMoveError
from flashdown.table.commands import Froze
from flashdown.table.editions import lesson_of
from flashdown.table.protocol import messages as m
from flashdown.table.protocol.reading import decode
from flashdown.table.protocol.updates import Greeting, State, encode
from flashdown.table.record.entries import Configured, Dealt, Scored, decode_record, encode_entry
from tests.table.blame import Blame
from tests.table.harness import Dice, load, opened, record_of, settings

pytestmark = pytest.mark.slow

STEPS = 1000
HOUR = 3_600_000
HELPS = (None, None, "child", "unhurried")
MATCHES = int(os.environ.get("SOAK_MATCHES", "40"))


def any_settings(random):
    switches = (
        "targeted",
        "draw_by_choice",
        "play_drawn",
        "last_card_duel",
        "jump_in",
        "shuffle_hands",
        "partners",
        "multiples",
        "force_play",
        "even_picks",
        "slapper_races",
        "forgive_press",
        "auto_press",
        "only_host_pauses",
    )
    return settings(
        random.choice(EDITIONS),
        target=random.choice([0, 200]),
        scoring=random.choice(["winner", "lowest"]),
        races=random.choice(["reflex", "reflex", "luck"]),
        turn_seconds=random.choice([0, 3, 6]),
        idle_seconds=random.choice([0, 1, 30]),
        **{name: random.random() < 0.5 for name in switches},
    )


def any_message(random, page):
    ids = [each.id for each in page.room.seats + page.room.watchers] if page.room else []
    ids += [each.id for each in page.room.season.resting] if page.room and page.room.season else []
    someone, other = random.choices([*ids, 999], k=2)
    turn = (page.play.turn if page.scene and page.play else 0) - random.choice([0, 0, 1])
    action = random.choice(
        ["draw", "due", "uno", "catch 0", "catch 99", "accept", "play r5", "play wild", ""]
    )
    common = [
        m.Act(action, turn),
        m.Timer(turn),
        m.Hit(turn),
        m.Hit(turn, "x"),
        m.Ready(),
        m.Tap(),
        m.Resume(),
    ]
    common += [m.Start(), m.AskSeat(), m.Admit(someone), m.Admit(someone, other), m.PlayOn(), m.Slower(True)]
    rare = [
        m.Pause(),
        m.Hidden(),
        m.Leave(),
        m.Remove(someone),
        m.DeclineSeat(someone),
        m.Reset(),
        m.ToLobby(),
    ]
    rare += [m.Lock(random.random() < 0.05), m.AddBot("easy"), m.SetBot(someone, "hard"), m.Hello(1)]
    rare += [m.Configure(any_settings(random)), m.Join("Sam"), m.EvenUp(random.random() < 0.7)]
    rare += [m.ChooseHelp(someone, random.choice(HELPS))]
    rare += [m.Boost(someone, random.choice([0, 150, 2000]), random.choice([0, 30]))]
    rare += [m.Pair(someone, other), m.ShufflePairs(), m.Confirm(someone), m.MakeHost(someone), m.NewLink()]
    rare += [m.UndoSeason(), m.EraseSeasons(), m.OlderMatches(3), m.Download(match=random.randint(0, 3))]
    common += [m.React("wow"), m.Claim(someone)]
    common += (
        [m.LetIn(each.id, random.random() < 0.7) for each in page.room.join_requests] if page.room else []
    )
    return random.choice(common if random.random() < 0.75 else rare)


def garbled(random, message):
    """The message's text, with a piece cut out or replaced."""
    text = encode(message).decode()
    start = random.randrange(len(text))
    piece = random.choice(["", "0", "-", "9" * 12, "null", '"', "[", " ", "\0", "é"])
    return text[:start] + piece + text[start + random.choice([0, 1, 1, 5]) :]


def any_table(random, seed, guided):
    bots = tuple(random.choices(LEVELS, k=random.choice([1, 2, 3, 8])))
    chosen = any_settings(random)
    guided = guided and lesson_of(chosen.rules.edition) is not None
    helps = (random.choice(HELPS),)
    table, token = opened(m.NewTable(chosen, "Ann", bots, start=True, guided=guided, helps=helps), seed)
    return table, [token]


def one_round_match(random, seed, most_cards):
    """A table that has just dealt from a full deck, to people whose tokens are their names."""
    people = ["Ann", "Bob", "Cy"][: random.randint(1, 3)]
    names = people + random.sample(LEVELS, random.randint(len(people) == 1, 2))
    chosen = any_settings(random).with_rules(target=0)
    chosen = chosen.with_rules(partners=chosen.rules.partners and len(names) == 4)
    position = deal(chosen.rules, [0] * len(names), 0, RandomChance(random), [0] * len(names))
    hands = [hand.split() for hand in position.hands]
    spare = [card for hand in hands for card in hand[most_cards:]]
    position = replace(
        position,
        hands=tuple(" ".join(hand[:most_cards]) for hand in hands),
        draw=" ".join([position.draw, *spare]),
    )
    opening, _, seated, _ = record_of(dict.fromkeys(names, ""))
    record = [opening, encode_entry(Configured(chosen)), seated, encode_entry(Dealt(0, position))]
    return load(record, Dice(seed)), people


def lasting(page):
    """What a page shows that must survive a restart."""
    seats = [
        (seat.id, seat.name, seat.level, seat.help, seat.head_start, seat.extra_seconds)
        for seat in page.room.seats
    ]
    room = replace(page.room, seats=seats, watchers=[], slower=None, join_requests=())
    room = replace(room, host=None, acting_for=None, away_host=None)  # These follow who is connected.
    if room.stage == "sheet":  # Its moves are not loaded again, so nothing has a place among them.
        room = replace(room, changes=[replace(each, events=0) for each in room.changes])
    if room.stage != "round" or page.play.phase == "opening":
        return room, page.scene.seat
    return (
        room,
        page.scene.seat,
        page.scene.stood_in,
        page.events,
        replace(page.play, hand=(), partner_hand=(), bluffs=(), legal=[], timers=None, prompt=None),
    )


def own_clock(page):
    """The turn in which a clock is on this page's player, and the time that it has left."""
    play = page.scene and page.scene.seat is not None and page.play
    if not play or play.actor != page.scene.seat or not play.timers.clock:
        return None, 0
    return play.turn, page.clock_left


def timeouts(page, first_update):
    states = [each for each in page.updates[first_update:] if isinstance(each, State) and each.first_event]
    took = [(state, event) for state in states for event in state.events if isinstance(event, Took)]
    return [event for state, event in took if (event.cause, event.seat) == ("timeout", state.scene.seat)]


class Soak:
    def __init__(self, random, table, tokens):
        self.random, self.table, self.tokens = random, table, tokens
        self.silent = {}  # By page: since when, how many updates it had by then, and its own clock.
        self.done = Counter()
        self.blame = Blame(self.done, self.is_silent)
        self.blame.watch(table)
        for token in tokens:
            table.connect(token)

    @property
    def match_finished(self):
        return bool(self.table.archive) or any(
            isinstance(each, Scored) and each.score.winners for each in decode_record(self.table.record)
        )

    @property
    def pages(self):
        return [page for page in self.table.pages.values() if page.open and page not in self.silent]

    @property
    def seated(self):
        return [page for page in self.pages if page.scene and page.scene.seat is not None]

    @property
    def yet_to_call(self):
        in_play = [page for page in self.seated if page.room.stage == "round"]
        return next((page for page in in_play if page.play.open_seat == page.scene.seat), None)

    def is_silent(self, connection):
        page = self.table.pages[connection]
        return page in self.silent and self.silent[page][0] < self.table.now

    def step(self):
        random = self.random
        self.table.storage_time = random.choice([0, 0, 5, 400])
        weights = {self.play: 45, self.table.skip_to_wake: 60, self.wait: 10, self.meddle: 25}
        weights |= {
            self.come: 4 if self.seated else 150,
            self.go: 2,
            self.restart: 1,
            self.delete_and_undo: 0.3,
        }
        weights |= {self.garble: 5, self.pause: 1, self.hush: 4, self.freeze: 1}
        weights |= {self.recover: 15} if self.silent else {}
        weights |= {self.lose_call: 80} if self.yet_to_call else {}
        chosen = random.choices(list(weights), list(weights.values()))[0]
        self.done[chosen.__name__] += 1
        self.tokens += [page.token for page in self.pages if page.token not in self.tokens]
        chosen()
        for page, (_, updates, _) in self.silent.items():
            assert not timeouts(page, updates), "a clock ran out on a silent link"

    def hush(self):
        """Nothing passes either way, and nothing says so. It picks on whoever has a clock."""
        self.table.wait(0)
        clocked = [page for page in self.pages if own_clock(page)[1] > 0]
        if pages := clocked or [page for page in self.pages if own_clock(page)[0] is None]:
            page = self.random.choice(pages)
            page.measure(0)
            self.silent[page] = (self.table.now, len(page.updates), own_clock(page))
            self.done["silences on a clock"] += bool(clocked)

    def recover(self):
        """The link comes back, or is replaced, and the player then has all the time that they had."""
        table, page = self.table, self.random.choice(list(self.silent))
        table.storage_time = 0
        table.wait(max(self.silent[page][0] + 1000 - table.now, 0))
        since, updates, (turn, left) = self.silent.pop(page)
        assert not timeouts(page, updates), "a clock ran out on a silent link"
        if page.open and self.random.random() < 0.5:
            page.measure(table.now - since)
            page.lag = 0
        elif page.open:
            page, updates = page.reconnect(), 0
        if page.open and turn is not None and own_clock(page)[0] == turn:
            table.wait(left)
            assert not timeouts(page, updates), "a silence shortened a clock"

    def freeze(self):
        table, length = self.table, self.random.choice([1100, 12_000, HOUR])
        table.wait(0)
        table.storage_time = 0
        before = len(table.record), [own_clock(page) for page in self.pages]
        table.now += length
        table.handle(Froze(length, held_up=length < 3000))
        assert not any(b'"moved"' in entry[:16] for entry in table.record[before[0] :]), "a gap made a move"
        for (turn, left), page in zip(before[1], self.pages, strict=True):
            assert turn is None or own_clock(page)[1] >= left, "a gap shortened a clock"

    def lose_call(self):
        """UNO! is tapped just as an outage begins. The others try to catch, and it is sent again."""
        random = self.random
        self.table.storage_time = 0
        self.table.wait(random.choice([0, 500, 1000, 3000]))
        if not (page := self.yet_to_call):
            return
        self.table.now += 1
        seat, outage = page.scene.seat, random.choice(["silence", "drop", "freeze", "restart"])
        if outage == "silence":
            page.lag = None
        elif outage == "drop":
            page.drop()
        elif outage == "freeze":
            self.freeze()
        else:
            self.restart()
        if not page.play or page.play.open_seat != seat:  # Whatever was due came before the tap.
            return
        self.blame.calls_lost.add(seat)
        self.done[f"calls lost to a {outage}"] += 1
        if outage in ("silence", "drop"):
            self.try_to_catch(seat, random.choice([300, 2500, 12_000]), but=page)
        if outage != "freeze":
            page = self.table.connect(page.token)
        if page.open and page.scene and page.scene.seat == seat and seat in self.blame.calls_lost:
            page.send(m.Act("uno"))
        self.try_to_catch(seat, 5000, but=page)
        self.blame.calls_lost.clear()

    def try_to_catch(self, seat, time, but):
        for _ in range(5):
            self.table.wait(time // 5)
            for page in self.seated:
                if page is not but and page.open and page.room.stage == "round":
                    page.send(m.Resume() if page.timers.pause else m.Act(f"catch {seat}"))

    def wait(self):
        self.table.wait(self.random.choice([50, 400, 1500, 4000, 11_000]))

    def come(self):
        random = self.random
        token, screen = random.choice([None, *self.tokens]), random.random() < 0.1
        returning = random.random() < 0.5
        page = self.table.connect(
            token, screen=screen, returning=returning, lag=random.choice([None, 0, 300])
        )
        if page.open and (greetings := page.seen(Greeting)):
            claims = [m.Claim(each.id) for each in greetings[-1].absent]
            page.send(random.choice([m.Join("Sam"), m.Join("Sam"), *claims]))

    def go(self):
        if self.pages:
            self.random.choice(self.pages).drop()

    def meddle(self):
        if self.pages:
            page = self.random.choice(self.pages)
            message = any_message(self.random, page)
            for _ in range(self.random.choice([1, 1, 2])):
                if page.open:
                    page.send(message)

    def garble(self):
        if self.pages:
            page = self.random.choice(self.pages)
            with suppress(IllegalMoveError):  # What cannot be read is refused before it reaches the table.
                page.send(decode(garbled(self.random, any_message(self.random, page))))

    def pause(self):
        if self.pages:
            self.random.choice(self.pages).send(m.Pause())

    def play(self):
        """Whatever a page is offered must be taken."""
        self.table.wait(0)
        self.table.storage_time = 0
        for page in self.pages:
            if not page.scene or page.scene.seat is None or page.room.stage != "round":
                continue
            if page.play.legal:
                plays = [action for action in page.play.legal if action.startswith("play")]
                move = m.Act(self.random.choice(plays or page.play.legal), page.play.turn)
                page.does(move)
                if self.random.random() < 0.1:
                    page.send(move)
            elif page.timers.pause:
                page.send(m.Resume())
            elif page.cue and page.timers.race:
                page.hit(self.random.randint(0, 600))

    def restart(self):
        seated = self.seated
        before = [lasting(page) for page in seated]
        record, self.silent = list(self.table.record), {}
        self.table = load(record, Dice(self.random.random()), self.table.now, self.table.archive)
        assert self.table.record == record
        self.blame.watch(self.table)
        for page, shown in zip(seated, before, strict=True):
            assert lasting(self.table.connect(page.token))[: len(shown)] == shown

    def delete_and_undo(self):
        host = next((page for page in self.seated if page.scene.full_rights), None)
        if host and host.send(m.DeleteTable()) is None:
            self.silent = {}
            assert self.table.connect(host.token, deleted="undo").room

    def finish_round(self):
        """One person who comes back is enough to see a round out."""
        table, self.silent = self.table, {}
        self.tokens += [page.token for page in self.pages if page.token not in self.tokens]
        for page in self.pages:
            page.drop()
        returned = [table.connect(token) for token in self.tokens]
        person = next((page for page in returned if page.scene and page.scene.seat is not None), None)
        for page in self.pages:
            if page is not person:
                page.drop()
        start = table.now
        while person and person.open and person.room.stage == "round":
            assert table.now - start < 3 * HOUR, "the round never ends"
            if person.timers.pause and person.send(m.Resume()) is None:
                continue
            if person.play.legal:
                self.play()
            elif person.room.lesson and person.timers.race and person.timers.race.stage == "cued":
                table.wait(300)  # A lesson's race is run again until it is won.
                person.hit(300)
                table.skip_to_wake()
            elif person.room.lesson and person.timers.race and person.timers.race.stage == "staked":
                person.start_timer()  # Only a lesson waits for it.
                table.skip_to_wake()
            else:
                assert table.skip_to_wake(), "the table is stuck"

    def fall_silent(self):
        self.silent = {}
        for page in self.pages:
            page.drop()
        for _ in range(100):
            self.table.skip_to_wake()
        assert self.table.wake is None, "an empty table keeps waking"


@pytest.mark.parametrize(("seed", "guided"), [(seed, seed >= 16) for seed in range(20)])
def test_a_table_survives_anything(seed, guided):
    random = Random(seed)
    soak = Soak(random, *any_table(random, seed, guided))
    for _ in range(STEPS):
        soak.step()
    soak.finish_round()
    soak.fall_silent()


@pytest.mark.parametrize("seed", range(max(MATCHES // 4, 1)))
def test_a_kept_table_survives_anything(seed):
    random = Random(seed)
    soak = Soak(random, *one_round_match(random, seed, 2))
    soak.pages[0].does(m.Keep("Sundays"))
    for _ in range(STEPS // 20):
        for _ in range(20):
            soak.step()
        soak.go()
        for page in soak.pages:
            page.send(random.choice([m.Start(), m.Start(), m.Ready(), m.Reset(), m.NewSeason()]))
        for room in (page.room for page in soak.pages if page.room):
            everyone = [each.id for each in room.seats + room.watchers + room.season.resting]
            assert len(set(everyone)) == len(everyone), "someone is in two places"
    soak.finish_round()
    soak.fall_silent()


def soak_one_match(seed):
    """Returns what was done. Most hands are short, since long ones only repeat the same turns."""
    random = Random(seed)
    soak = Soak(random, *one_round_match(random, seed, 7 if seed % 20 == 0 else 2))
    for _ in range(30):
        for _ in range(10):
            soak.step()
        if soak.match_finished:
            break
    else:
        soak.finish_round()
    soak.done["matches"] = int(soak.match_finished)  # The host may have given it up.
    soak.fall_silent()
    return soak.done


@pytest.mark.timeout(600 + MATCHES)
def test_no_match_gets_stuck():
    done, failed = Counter(), []
    for seed in range(2 * MATCHES + 20):
        try:
            done.update(soak_one_match(seed), tables=1)
        except Exception:  # A long run goes on, to find the other faults too.
            print(f"soak_one_match({seed}):", traceback.format_exc(), flush=True)
            failed.append(seed)
        if seed % 500 == 0 or done["matches"] == MATCHES:
            print(dict(done), flush=True)
        if done["matches"] == MATCHES:
            break
    assert (failed, done["matches"]) == ([], MATCHES)
    assert done["silences on a clock"] > 0 < done["freeze"]
    assert done["cards played by stand-ins"] > 0 < done["calls lost to a silence"]
