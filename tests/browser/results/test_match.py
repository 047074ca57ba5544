"""Three people and a bot play a whole match of each game by tapping."""

import pytest
from msgspec.structs import replace
from playwright.async_api import expect

from flashdown.table.play import card_game
from tests.browser.autoplay import finish_round, until_catch, until_cue
from tests.browser.player import LAPTOP

pytestmark = pytest.mark.asyncio(loop_scope="session")


@pytest.fixture
def stack_deals(monkeypatch):
    """Gives the next rounds set hands, so that each special thing is sure to come up."""

    def stack(*rounds):
        deal, left = card_game.deal, list(rounds)

        def stacked(*arguments, **options):
            position = deal(*arguments, **options)
            return replace(position, hands=left.pop(0), draw="r3" + " g8" * 40, turn=0) if left else position

        monkeypatch.setattr(card_game, "deal", stacked)

    return stack


async def gather(server, new_player, game):
    ann, bob, cy = await new_player(), await new_player(LAPTOP), await new_player()
    code = await ann.host("Ann")
    await bob.join(code.lower(), "Bob")
    await cy.join(code, "Cy")
    await ann.open_settings()
    await ann.choose(game)
    await ann.choose("200")
    await ann.tap("Add a bot")
    for player in (bob, cy):
        await player.tap("I'm ready")
    await ann.tap("Play")
    await server.pass_time(3000)
    return ann, bob, cy


async def reload_and_pause(server, ann, bob, cy):
    hand = await bob.cards()
    await bob.reload()
    assert await bob.cards() == hand
    await cy.tap("Pause")
    await ann.sees("Cy paused the game.")
    assert await bob.cards() == []
    await ann.tap("Resume")
    await server.pass_time(3000)
    assert await bob.cards() == hand


async def finish_match(server, players):
    """The first round is worth too little to win, and the second is dealt so that it ends the match."""
    await finish_round(server, players)
    await players[1].sees("First to 200 wins.")
    for player in players:
        await player.tap("Next round")
    await server.pass_time(3000)
    await finish_round(server, players)
    await players[0].sees("You win!")
    await players[2].sees("Ann wins!")
    await players[0].tap("Rematch")
    await expect(players[2].hand).to_have_count(7)
    await expect(players[2].page.get_by_text("0 pts")).to_have_count(4)


RICH_ROUND = ("r1", "wild wild", "wild wild", "g4")


async def test_a_match_of_flash(server, new_player, stack_deals):
    stack_deals(("r-slap r1 g2", "wild-draw4 r2 g1", "b1 b2", "y1 y2 y4"), RICH_ROUND)
    ann, bob, cy = players = await gather(server, new_player, "Flash")
    await reload_and_pause(server, *players)

    await ann.tap("red SLAP", "Start the race")
    await until_cue(server, ann)
    await server.pass_time(50)
    await bob.tap("SLAP!")
    await ann.tap("SLAP!")
    await server.pass_time(2000)
    await cy.tap("SLAP!")
    await expect(cy.status).to_contain_text("Good try! You draw")
    await expect(cy.hand).to_have_count(4)

    server.dice.picks.extend([1, 2, 0, 1])
    await cy.tap("Done")
    await bob.tap("Wild Draw Four", "blue", "Done")
    await cy.tap("Challenge")
    await expect(cy.page.get_by_role("img", name="red 2 and green 1")).to_be_attached()
    await expect(ann.status).to_contain_text("Cy challenged: Bob was bluffing! Bob draws 4 for bluffing.")
    await cy.tap("blue 2", "Done")

    await server.pass_time(1500)
    await ann.tap("green 2")
    await until_catch(server, bob)
    await bob.tap("Catch")
    await expect(ann.status).to_contain_text("Bob caught you not calling UNO! You draw 2.")
    await finish_match(server, players)


@pytest.mark.everywhere
async def test_a_match_of_showdown(server, new_player, stack_deals):
    stack_deals(("r5x2 r1 g2", "wild-draw4 g1", "b1 b2", "y1 y2 y4"), RICH_ROUND)
    ann, bob, cy = players = await gather(server, new_player, "Showdown")
    await reload_and_pause(server, *players)

    await ann.tap("red 5 (duel for 2)")
    await expect(cy.button("Start the race")).to_be_hidden()
    await bob.tap("Start the race")
    await until_cue(server, ann)
    await server.pass_time(700)
    await bob.tap("Go!")
    await server.pass_time(700)
    await ann.tap("Go!")
    await expect(ann.status).to_contain_text("Good try! You draw")
    await expect(ann.hand).to_have_count(4)

    await bob.tap("Wild Draw Four", "green")
    await expect(cy.status).to_contain_text("Bob has one card left")
    await expect(cy.button("Catch")).to_be_hidden()
    await until_catch(server, cy)
    await cy.tap("Catch")
    await expect(bob.status).to_contain_text("Cy caught you not calling UNO! You draw 2.")

    await cy.tap("Challenge")
    await expect(cy.status).to_contain_text("You challenged, but Bob was honest. You draw 6")
    await finish_match(server, players)
