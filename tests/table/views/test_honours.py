import pytest

from flashdown.table.protocol.messages import Admit, Resume
from flashdown.table.protocol.updates import Honour, ReactionTimes
from flashdown.table.record.entries import PlayerStats
from flashdown.table.views.honours import Showing, award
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
    return page.room.sheet.summary.honours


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
    assert honours(bob) == [Honour("fastest_hand", 250), Honour("quick_hand", 400)]
    assert table.restarted().connect("Bob").room.sheet == bob.room.sheet


def test_a_catch_is_honoured():
    table, ann, bob = playing({"Ann": "r1", "Bob": "r6 g7"}, edition="showdown", target=0, turn=1)
    bob.does("play r6")
    table.wait(1000)
    ann.does("catch 1", "play r1")
    assert honours(ann) == [Honour("sharpest_eye", 1), Honour("so_close", 3)]


@pytest.mark.parametrize("answer", ["accept", "challenge"])
def test_an_honest_draw_four_is_no_bluff(answer):
    assert honours(bluffed("b5", answer, target=0)) == [Honour("round_winner", 1), Honour("good_sport", 1)]


def test_a_believed_bluff_is_honoured():
    assert honours(bluffed(target=0))[0] == Honour("best_bluff", 1)


def test_an_exposed_bluff_honours_the_challenger():
    _, ann, bob = playing({"Ann": "wild-draw4 r1", "Bob": "r6"}, edition="showdown", target=0)
    ann.does("uno", "play wild-draw4 red")
    bob.does("challenge", "play r6")
    assert honours(bob)[1] == Honour("lie_detector", 1)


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


def test_rounds_are_summed_and_a_tie_is_shared():
    twice, once = Showing([PlayerStats(catches=1)] * 2), Showing([PlayerStats(catches=2)])
    assert award([twice, once]) == [Honour("sharpest_eye", 2)] * 2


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


def test_a_bot_has_no_honour_but_nobody_is_called_fastest_who_was_slower():
    person = Showing([PlayerStats(reactions=[900, 400])])
    bot = Showing([PlayerStats(bot_reactions=[300])], is_bot=True)
    assert award([person, bot]) == [Honour("quick_hand", 400), None]


def test_someone_who_only_drew_cards_and_was_slow_is_thanked():
    unlucky = Showing([PlayerStats(reactions=[2400], cards_played=1)], cards_left=36)
    assert award([unlucky, Showing([PlayerStats(reactions=[300])])])[0] == Honour("good_sport", 1)


def test_people_who_did_alike_are_praised_for_different_things():
    alike = Showing([PlayerStats(cards_played=9)], rounds_won=2, cards_left=1)
    assert award([alike] * 3) == [Honour("round_winner", 2), Honour("so_close", 1), Honour("card_whizz", 9)]
