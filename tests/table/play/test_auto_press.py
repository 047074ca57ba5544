from tests.table.harness import in_a_slap, playing


def test_it_presses_after_a_play_or_a_draw_that_does_not_fit():
    table, ann, bob = playing(auto_press=True)
    table.will_pick(1, 0)
    ann.does("play r1")
    bob.does("draw")
    assert (ann.play.actor, ann.play.phase) == (0, "turn")


def test_it_leaves_a_drawn_card_that_fits_to_the_player():
    _, ann, _ = playing(auto_press=True, draw="r0 y8")
    ann.does("draw")
    assert ann.play.legal == ["play r0", "press"]


def test_it_presses_for_the_victim_of_a_draw_two():
    table, ann, _ = playing({"Ann": "r-draw2 r2 r3", "Bob": "r6 r7 r8"}, auto_press=True)
    table.will_pick(1, 0)
    ann.does("play r-draw2")
    assert (ann.play.actor, ann.play.counts) == (0, (2, 5))


def test_it_hits_slap_and_leaves_the_race_to_the_players():
    table, ann, bob = playing({"Ann": "r-slap r2 r3", "Bob": "r6 r7 r8"}, auto_press=True)
    ann.does("play r-slap")
    table.until_cue(ann)
    table.wait(400)
    assert ann.timers.race.pressed == []
    ann.hit(200)
    bob.hit(300)
    assert table.until(lambda: bob.play.phase == "turn") == 1500


def test_without_it_the_loser_of_a_slap_must_press():
    table, ann, bob, cy = in_a_slap(idle_seconds=0)
    table.until_cue(ann)
    table.wait(400)
    ann.hit(200)
    bob.hit(300)
    table.wait(60_000)
    assert (cy.play.legal, cy.timers.clock) == (["press"], None)
