import pytest

from flashdown.table.protocol.messages import Admit, Resume
from flashdown.table.protocol.updates import Honour, ReactionTimes, Summary
from flashdown.table.record.entries import PlayerStats
from flashdown.table.views.sheet import sum_up
from tests.table.harness import in_a_duel, playing, race


def after_a_restart(table):
    table = table.restarted()
    ann, bob = table.connect("Ann"), table.connect("Bob")
    ann.does(Resume())
    table.wait(3000)
    return table, ann, bob


def bluffed(top="r5", answer="accept", **options):
    """Ann plays a Wild Draw Four while she holds red, and then goes out."""
    _, ann, bob = playing({"Ann": "wild-draw4 r1", "Bob": "g6 g7"}, top=top, edition="showdown", **options)
    ann.does("uno", "play wild-draw4 red")
    bob.does(answer)
    ann.does("play r1")
    return bob


def honours(page):
    return {each.title: (each.seats, each.count) for each in page.room.sheet.summary.honours}


@pytest.mark.parametrize("restarts", [False, True])
def test_a_rounds_feats_add_up_to_honours(restarts):
    hands = {"Ann": "wild-draw4 r5x2 r1", "Bob": "r6 wild-draw4 r7"}
    table, ann, bob = playing(hands, edition="showdown", target=0)
    ann.does("play wild-draw4 red")
    bob.does("accept")
    ann.does("uno", "play r5x2")
    race(table, {ann: 250, bob: 400})
    bob.does("play wild-draw4 red")
    ann.does("challenge")
    if restarts:
        table, ann, bob = after_a_restart(table)
    ann.does("play r1")
    assert bob.room.sheet.summary.reflexes == [ReactionTimes(250, 250), ReactionTimes(400, 400)]
    assert honours(bob) == {
        "fastest_hand": ([0], 250),
        "best_bluff": ([0], 1),
        "lie_detector": ([0], 1),
        "collector": ([1], 10),
    }
    assert table.restarted().connect("Bob").room.sheet == bob.room.sheet


def test_a_catch_is_honoured():
    table, ann, bob = playing({"Ann": "r1", "Bob": "r6 g7"}, edition="showdown", target=0, turn=1)
    bob.does("play r6")
    table.wait(1000)
    ann.does("catch 1", "play r1")
    assert honours(ann) == {"sharpest_eye": ([0], 1), "collector": ([1], 2)}


@pytest.mark.parametrize("answer", ["accept", "challenge"])
def test_an_honest_draw_four_earns_nobody_an_honour(answer):
    assert list(honours(bluffed("b5", answer, target=0))) == ["collector"]


def test_a_believed_bluff_stays_secret_until_the_match_is_over():
    def sent_since_the_play(top, target):
        return [(each.events[1:], each.patches) for each in bluffed(top, target=target).updates[-3:]]

    assert sent_since_the_play("r5", 500) == sent_since_the_play("b5", 500)
    assert sent_since_the_play("r5", 0) != sent_since_the_play("b5", 0)


@pytest.mark.parametrize("restarts", [False, True])
def test_a_stand_ins_time_is_not_the_players_reaction(restarts):
    table, ann, bob = playing({"Ann": "r5x2 r1", "Bob": "y8 y8"}, edition="showdown", target=0)
    bob.measure()
    ann.does("uno", "play r5x2")
    race(table, {ann: 101})
    if restarts:
        table, ann, bob = after_a_restart(table)
    bob.does("draw")
    ann.does("play r1")
    assert ann.room.sheet.summary.reflexes == [ReactionTimes(101, 101), None]


def test_rounds_are_summed_ties_are_shared_and_a_latecomer_counts_from_their_first_round():
    early = [PlayerStats(reactions=[300, 900], catches=1), PlayerStats(reactions=[400], catches=1)]
    assert sum_up([early, [PlayerStats(catches=2)], [PlayerStats()]], [False] * 3) == Summary(
        [ReactionTimes(300, 400), None, None],
        [Honour("fastest_hand", [0], 300), Honour("sharpest_eye", [0, 1], 2)],
    )


def test_someone_who_takes_over_a_seat_is_not_given_the_bots_times():
    table, ann = in_a_duel("hard", target=0)
    dee = table.join("Dee")
    table.until_cue(ann)
    table.wait(900)
    ann.hit(900)
    ann.does(Admit(dee.id, ann.room.seats[1].id))
    while not dee.room.sheet:
        mover = (ann, dee)[dee.play.actor]
        mover.does(mover.play.legal[0])
        table.wait(3000)
    *people, bot = dee.room.sheet.summary.reflexes
    assert (people, bot.best < 900) == ([ReactionTimes(900, 900), None], True)


def test_an_honour_that_everyone_shares_is_dropped():
    both = [[PlayerStats(cards_taken=4, catches=catches)] for catches in (0, 1)]
    assert [honour.title for honour in sum_up(both, [False, False]).honours] == ["sharpest_eye"]
