"""Pictures and colours, and changing them and a name at the table."""

from flashdown.table.protocol.looks import PICTURES, Look
from flashdown.table.protocol.messages import AddBot, Join, NewTable, Restyle
from flashdown.table.protocol.updates import Greeting
from tests.records.helpers import TOKENS, stored_tables
from tests.table.harness import load, lobby, opened, playing, settings

FOX, OWL = Look("fox", "sky"), Look("owl", "lime")


def looks(page):
    return [seat.look for seat in page.room.seats]


def test_everyone_gets_what_they_ask_for_unless_someone_there_has_it():
    table, token = opened(NewTable(settings(), "Ann", looks=(FOX,)))
    ann, bob, cy = table.connect(token), table.connect(), table.connect()
    assert bob.seen(Greeting)[-1].taken == (FOX,)
    bob.does(Join("Bob", OWL))
    cy.does(Join("Cy", Look("fox", "mint")))
    assert looks(ann) == [FOX, OWL, Look("cat", "mint")]
    assert looks(table.restarted().connect(token)) == looks(ann)


def test_a_full_table_has_ten_colours_and_a_bot_gives_way():
    _, ann, bob = lobby("Ann", "Bob")
    ann.does(*[AddBot("easy")] * 8)
    wanted = Look("alien", looks(ann)[5].tint)
    bob.does(Restyle(bob.id, look=wanted))
    assert (looks(ann)[1], looks(ann)[5].picture) == (wanted, None)
    assert len({look.tint for look in looks(ann)}) == 10
    assert len(PICTURES) == 24


def test_a_name_and_a_look_change_in_a_round_but_only_ones_own_and_to_what_is_free():
    _, ann, bob = playing({"Ann": "r1 r2", "Bob": "g1 g2"})
    bob.does(Restyle(bob.id, "  ann ", OWL))
    assert (ann.names, looks(ann)[1]) == (["Ann", "ann 2"], OWL)
    refused = [Restyle(ann.id, look=Look("bee", "lime")), Restyle(bob.id, "Mine"), Restyle(ann.id, " ")]
    assert [ann.send(each) for each in refused] == ["look_taken", "no_such_player", "name_empty"]


def test_a_passed_screen_changes_anyone_who_shares_it():
    table, token = opened(
        NewTable(settings("classic"), "Ann", company=("Player 2",), unnamed=(1,), mode="passed")
    )
    screen = table.connect(token)
    screen.does(Restyle(screen.room.seats[1].id, "Bob", OWL))
    second = screen.room.seats[1]
    assert (second.name, second.unnamed, second.look) == ("Bob", False, OWL)


def test_at_a_unit_a_look_that_is_taken_is_exchanged():
    table, token = opened(NewTable(settings("showdown"), mode="unit"))
    screen = table.connect(token)
    first, second = (screen.scene.pad.looks[number] for number in (1, 2))
    screen.does(Restyle(1, look=Look("bee", second.tint)))
    after = table.restarted().connect(token).scene.pad.looks
    assert (after[1], after[2]) == (Look("bee", second.tint), Look(second.picture, first.tint))
    assert screen.send(Restyle(11, look=FOX)) == "no_such_player"


async def test_people_at_a_table_of_the_first_release_are_given_looks(tmp_path):
    ann = load((await stored_tables(1, tmp_path))["CDFHJ"]).connect(TOKENS["CDFHJ"])
    assert looks(ann) == [Look("fox", "pink"), Look(None, "aqua"), Look(None, "lilac"), Look(None, "peach")]
