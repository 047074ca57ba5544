from flashdown.rules.events import Challenged
from flashdown.table.protocol.messages import Start
from tests.table.harness import in_a_duel, lobby, playing


def sent_to_the_others(anns_cards, draw):
    table, ann, bob = playing({"Ann": f"r1 {anns_cards}", "Bob": "r6 r7 r8"}, draw=draw)
    onlookers = [bob, table.join("Dee"), table.connect(screen=True)]
    table.will_pick(0, 0)
    ann.does("play r1", "press", "draw", "press")
    table.wait(7000)
    return [page.updates for page in onlookers]


def test_nothing_sent_to_others_depends_on_a_hand_or_the_pile():
    assert sent_to_the_others("g2 g3", "y8 y7 y6") == sent_to_the_others("wild-draw4 r9", "b4 wild b2")


def test_only_the_challenger_sees_the_hand():
    table, ann, bob = playing({"Ann": "wild-draw4 r2 g3", "Bob": "r6 r7 r8"}, edition="showdown")
    dee = table.join("Dee")
    assert repr(ann.play.bluffs) == "(wild-draw4,)"
    ann.does("play wild-draw4 blue")
    bob.does("challenge")
    assert repr(bob.reconnect().seen(Challenged)[0].cards) == "(r2, g3)"
    assert dee.seen(Challenged)[0].cards is None


def test_nothing_sent_before_the_cue_depends_on_its_time():
    sent, waits = [], set()
    for seed in range(5):
        table, ann, _ = in_a_duel(seed=seed)
        waits.add(table.until_cue(ann))
        sent.append(ann.updates[: ann.updates.index(ann.cue)])
    assert len(waits) == 5
    assert all(updates == sent[0] for updates in sent)


def test_the_first_pick_is_shown_when_its_clock_starts():
    table, ann, _ = lobby("Ann", "Bob")
    ann.does(Start())
    assert (ann.play.actor, ann.play.legal, ann.timers.clock, ann.events) == (None, [], None, [])
    assert table.until(lambda: ann.play.actor is not None) == 3000
    assert ann.clock_left == 6000


def test_a_first_draw_two_does_not_give_the_first_pick_away_during_the_count():
    def opens_with_a_draw_two(seed):
        table, ann, bob = lobby("Ann", "Bob", seed=seed)
        ann.does(Start())
        return (table, ann, bob) if ann.play.top.symbol == "draw2" else None

    table, ann, bob = next(filter(None, map(opens_with_a_draw_two, range(200))))
    assert (ann.play.counts, len(ann.play.hand), len(bob.play.hand)) == ((7, 7), 7, 7)
    table.wait(3000)
    assert ann.play.counts[ann.play.actor] == 9
