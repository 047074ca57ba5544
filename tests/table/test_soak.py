"""People who do anything at any time, on a server that keeps restarting."""

from random import Random

import pytest
from msgspec.structs import replace

from flashdown.bots.levels import LEVELS
from flashdown.rules.options import EDITIONS
from flashdown.table import messages as m
from tests.table.harness import Dice, load, opened, settings

STEPS = 1000
HOUR = 3_600_000


def any_settings(random):
    switches = (
        "targeted",
        "draw_by_choice",
        "play_drawn",
        "last_card_duel",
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
    rare = [m.Pause(), m.Hidden(), m.Leave(), m.Remove(someone), m.Decline(someone), m.Reset(), m.ToLobby()]
    rare += [m.Lock(random.random() < 0.05), m.AddBot("easy"), m.SetBot(someone, "hard"), m.Hello(1)]
    rare += [m.Configure(any_settings(random)), m.Join("Sam"), m.EvenUp(random.random() < 0.7)]
    rare += [m.Help(someone, random.choice([0, 150, 2000]), random.choice([0, 30]))]
    common += [m.React("wow")]
    return random.choice(common if random.random() < 0.75 else rare)


def lasting(page):
    """What a page shows that must survive a restart."""
    seats = [
        (seat.id, seat.name, seat.level, seat.head_start, seat.extra_seconds) for seat in page.room.seats
    ]
    room = replace(page.room, seats=seats, host=None, watchers=[], slower=None)
    if room.stage != "round" or page.play.phase == "opening":
        return room, page.scene.seat
    return room, page.scene.seat, page.events, replace(page.play, hand=(), bluffs=(), legal=[], tempo=None)


class Soak:
    def __init__(self, seed, guided):
        self.random = random = Random(seed)
        bots = tuple(random.choices(LEVELS, k=random.choice([1, 2, 3, 8])))
        request = m.NewTable(any_settings(random), "Ann", bots, start=True, guided=guided)
        self.table, token = opened(request, seed)
        self.tokens = [token]
        self.table.connect(token)

    @property
    def pages(self):
        return [page for page in self.table.pages.values() if page.open]

    def step(self):
        random = self.random
        self.table.storage_time = random.choice([0, 0, 5, 400])
        weights = {self.play: 45, self.table.skip_to_wake: 60, self.wait: 10, self.meddle: 25}
        seated = any(page.scene and page.scene.seat is not None for page in self.pages)
        weights |= {self.come: 4 if seated else 150, self.go: 2, self.restart: 1}
        random.choices(list(weights), list(weights.values()))[0]()

    def wait(self):
        self.table.wait(self.random.choice([50, 400, 1500, 4000, 11_000]))

    def come(self):
        random = self.random
        token, screen = random.choice([None, *self.tokens]), random.random() < 0.1
        page = self.table.connect(token, screen=screen, lag=random.choice([None, 0, 300]))
        if page.open and not page.scene:
            page.send(m.Join("Sam"))
        if page.token not in self.tokens:
            self.tokens.append(page.token)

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

    def play(self):
        """Whatever a page is offered must be taken."""
        self.table.wait(0)
        self.table.storage_time = 0
        for page in self.pages:
            if not page.scene or page.scene.seat is None or page.room.stage != "round":
                continue
            if page.play.legal:
                plays = [action for action in page.play.legal if action.startswith("play")]
                page.does(self.random.choice(plays or page.play.legal))
            elif page.tempo.pause:
                page.send(m.Resume())
            elif page.cue and page.tempo.race:
                page.hit(self.random.randint(0, 600))

    def restart(self):
        seated = [page for page in self.pages if page.scene and page.scene.seat is not None]
        before = [lasting(page) for page in seated]
        record = list(self.table.record)
        self.table = load(record, Dice(self.random.random()), self.table.now)
        assert self.table.record == record
        for page, shown in zip(seated, before, strict=True):
            assert lasting(self.table.connect(page.token))[: len(shown)] == shown

    def finish_round(self):
        """One person who comes back is enough to see a round out."""
        table = self.table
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
            if person.tempo.pause and person.send(m.Resume()) is None:
                continue
            if person.play.legal:
                self.play()
            elif person.room.lesson and person.tempo.race and person.tempo.race.stage == "cued":
                table.wait(300)  # A lesson's race is run again until it is won.
                person.hit(300)
                table.skip_to_wake()
            else:
                assert table.skip_to_wake(), "the table is stuck"

    def fall_silent(self):
        for page in self.pages:
            page.drop()
        for _ in range(100):
            self.table.skip_to_wake()
        assert self.table.wake is None, "an empty table keeps waking"


@pytest.mark.parametrize(("seed", "guided"), [(seed, seed >= 16) for seed in range(20)])
def test_a_table_survives_anything(seed, guided):
    soak = Soak(seed, guided)
    for _ in range(STEPS):
        soak.step()
    soak.finish_round()
    soak.fall_silent()
