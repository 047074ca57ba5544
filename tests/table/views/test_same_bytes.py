"""Whole rounds at tables that differ only in cards hidden from Bob and from those who watch.

The tables share a seed, so even the random tokens are alike and no byte has to be excused.
"""

from random import Random

import pytest

from flashdown.rules.editions import edition_named
from flashdown.table.protocol.messages import Download, Pause, Resume
from flashdown.table.protocol.updates import encode
from tests.table.harness import playing, race

TABLES = 12


def hidden_cards(edition, number):
    """Returns what fills in a pattern of cards. Ann's Wild Draw Four is a bluff at the odd tables."""
    random, deck = Random(number), [card.name for card in edition_named(edition).cards]
    kinds = {
        "any": deck,
        "blue": [name for name in deck if name.startswith("b")],
        "misfit": [name for name in deck if name[0] in "rgy" and name[1] in "04689"],
        "alibi": [name for name in deck if name[0] in ("r" if number % 2 else "gy")],
    }
    return lambda pattern: " ".join(random.choice(kinds.get(word, [word])) for word in pattern.split())


class Round:
    """Ann begins, on a red 5, with a Wild Draw Four. Bob ends up with a blue 3 alone."""

    def __init__(self, edition, number, cys_cards, draw):
        fill = hidden_cards(edition, number)
        hands = {"Ann": fill("wild-draw4 alibi alibi"), "Cy": fill(cys_cards), "Bob": "b1 b2 b3"}
        self.table, self.ann, self.cy, self.bob = playing(
            hands, draw=fill(draw + " any" * 20), edition=edition
        )
        self.onlookers = [self.bob, self.table.join("Dee"), self.table.connect(screen=True)]
        assert bool(self.ann.play.bluffs) == bool(number % 2)

    def interrupt(self):
        """A pause, a request for the round's file, and whole views for pages that come back."""
        self.bob.does(Pause(), Resume())
        self.table.wait(3000)
        assert self.bob.send(Download()) == "not_finished"
        self.onlookers += [page.reconnect(screen=page.id is None) for page in self.onlookers]
        self.bob = self.onlookers[3]

    def sent(self):
        return [[encode(update) for update in page.updates] for page in self.onlookers]


def showdown(number):
    draw = "any any any any  misfit  any any  b7  blue  misfit  misfit  misfit"
    it = Round("showdown", number, "b5x2 any any", draw)
    it.ann.does("play wild-draw4 blue")
    it.cy.does("accept")
    it.bob.does("play b1")
    it.ann.does("draw")
    it.cy.does("play b5x2")
    race(it.table, {it.bob: 250, it.cy: 300})
    it.interrupt()
    it.bob.does("draw", "play b7")
    it.ann.does("draw", "pass")
    it.cy.does("draw")
    it.bob.does("uno", "play b2")
    it.ann.does("draw")
    it.cy.does("draw")
    return it


def flash(number):
    it = Round("flash", number, "b-slap any any", "any any any any  misfit  any any  b7  blue  any any")
    it.table.will_pick(1, 2, 0, 1, 2, 0, 1, 2, 2)
    it.ann.does("play wild-draw4 blue", "press")
    it.cy.does("accept")
    it.bob.does("play b1", "press")
    it.ann.does("draw", "press")
    it.cy.does("play b-slap", "slap")
    race(it.table, {it.bob: 250, it.cy: 300, it.ann: 350})
    it.ann.does("press")
    it.interrupt()
    it.bob.does("draw", "play b7", "press")
    it.ann.does("draw", "press")
    it.table.until(lambda: it.bob.play.actor == 2)  # Cy runs out of time.
    it.bob.does("uno", "play b2", "press")
    return it


@pytest.mark.parametrize("play", [flash, showdown])
def test_the_same_bytes_are_sent_until_the_round_ends(play):
    first, *others = rounds = [play(number) for number in range(TABLES)]
    for other in others:
        assert other.sent() == first.sent()
    for each in rounds:
        each.bob.does("play b3")
    # The sheet shows every hand, which proves that the tables did differ.
    assert len({each.sent()[3][-1] for each in rounds}) == TABLES


def in_pairs(number):
    """Ann and Cy are a pair, whose cards differ from table to table. Bob plays with Dee."""
    fill = hidden_cards("classic", number)
    hands = {"Ann": fill("wild-draw4 alibi alibi"), "Bob": "b1 b2", "Cy": fill("b4 any any"), "Dee": "b3 g9"}
    draw = fill("y1 y2 y3 y4 misfit" + " any" * 20)
    table, ann, bob, cy, dee = playing(hands, draw=draw, edition="classic", partners=True)
    onlookers = [bob, dee, table.join("Eve"), table.connect(screen=True), table.connect("Ann", screen=True)]
    ann.does("play wild-draw4 blue")
    bob.does("accept")
    cy.does("play b4")
    dee.does("uno", "play b3")
    ann.does("draw")
    bob.does(Pause(), Resume())
    table.wait(3000)
    onlookers += [page.reconnect(screen=page.id is None) for page in onlookers]
    assert (ann.play.partner_hand, cy.play.partner_hand) == (cy.play.hand, ann.play.hand)
    return [[encode(update) for update in page.updates] for page in onlookers], ann.play.partner_hand


def test_a_partners_hand_reaches_nobody_else():
    sent, partners_hands = zip(*map(in_pairs, range(TABLES)), strict=True)
    assert all(each == sent[0] for each in sent)
    assert len(set(partners_hands)) == TABLES
