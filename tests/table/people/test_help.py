import pytest

from flashdown.table.protocol.messages import Boost, ChooseHelp, NewTable, Reset, Start
from flashdown.table.protocol.updates import Forgiven
from tests.table.harness import in_a_slap, lobby, opened, playing, settings


def helps(page):
    return [(seat.help, seat.head_start, seat.extra_seconds) for seat in page.room.seats]


NONE, CHILD, UNHURRIED = (None, 0, 0), ("child", 400, 10), ("unhurried", 200, 6)


def test_one_choice_sets_the_numbers_of_one_person_and_none_takes_them_away():
    table, ann, bob, cy = lobby("Ann", "Bob", "Cy")
    ann.does(ChooseHelp(bob.id, "child"), ChooseHelp(cy.id, "unhurried"))
    assert helps(cy) == helps(table.restarted().connect(ann.token)) == [NONE, CHILD, UNHURRIED]
    ann.does(ChooseHelp(cy.id, None), Start())
    assert (helps(cy), cy.play.head_starts) == ([NONE, CHILD, NONE], (0, CHILD[1], 0))


def test_the_hosts_own_numbers_leave_the_rest_of_the_help():
    _, ann, bob = lobby("Ann", "Bob")
    ann.does(ChooseHelp(bob.id, "child"), Boost(bob.id, 100, 2))
    assert helps(ann) == [NONE, ("child", 100, 2)]


def test_only_the_host_chooses_and_only_for_a_person():
    _, ann, bob = lobby("Ann", "Bob", bots=["easy"])
    assert bob.send(ChooseHelp(bob.id, "child")) == "host_only"
    assert ann.send(ChooseHelp(ann.room.seats[1].id, "child")) == "no_such_player"


def test_it_outlasts_the_fold_at_a_new_match():
    table, ann, bob = playing()
    ann.does(ChooseHelp(bob.id, "child"), Reset())
    assert helps(table.restarted().connect("Ann")) == [NONE, CHILD]


@pytest.mark.parametrize("kind", ["child", "unhurried"])
def test_presses_are_made_for_that_person_alone(kind):
    table, ann, bob = playing()
    table.will_pick(1)
    ann.does(ChooseHelp(ann.id, kind), "play r1")
    bob.does("play r6")
    assert (bob.play.actor, bob.play.phase) == (1, "pressing")


def test_a_drawn_card_that_fits_is_kept_for_them_every_time():
    table, ann, _ = playing(draw="r0 r0 y8")
    table.will_pick(0, 0)
    ann.does(ChooseHelp(ann.id, "child"))
    for _ in range(2):
        ann.does("draw")
        table.until(lambda: ann.play.phase == "turn")
    assert (ann.play.counts, ann.seen(Forgiven)) == ((6, 4), [Forgiven(0, "keep")] * 2)


@pytest.mark.parametrize(
    ("how", "head_starts"),
    [
        ({"mode": "passed", "company": ("Bob",), "helps": (None, "child")}, (0, CHILD[1])),
        ({"bots": ("easy",), "start": True, "helps": ("child", "child")}, (CHILD[1], 0)),
    ],
)
def test_a_table_with_no_lobby_has_it_from_the_first_deal(how, head_starts):
    table, token = opened(NewTable(settings("classic", last_card_duel=True), "Ann", **how))
    assert table.connect(token).play.head_starts == head_starts


@pytest.mark.parametrize(("kind", "key"), [("child", "prompt.ends_itself"), (None, "refused.press_now")])
def test_the_loser_of_a_race_is_told_to_press_only_if_they_must(kind, key):
    table, ann, bob, cy = in_a_slap()
    ann.does(ChooseHelp(cy.id, kind))
    table.until_cue(ann)
    table.wait(400)
    ann.hit(200)
    bob.hit(300)
    table.until(lambda: cy.play.phase == "pressing")
    assert cy.play.prompt.key == key
