"""The player's cards: a fan while that fits, and then two rows of small ones. A playable card is raised."""

from typing import Final

from flashdown.rules.cards import Card
from flashdown.terminal.play.controls import Controls
from flashdown.terminal.play.drawing import cards
from flashdown.terminal.play.drawing.canvas import Canvas
from flashdown.terminal.words import say

HEIGHT: Final = cards.HEIGHT + 1


def draw_hand(canvas: Canvas, controls: Controls) -> None:
    hand = controls.session.play.hand
    step = min((canvas.width - cards.WIDTH) // max(len(hand) - 1, 1), cards.WIDTH + 1)
    if step >= cards.SMALL_WIDTH:
        _draw_fan(canvas, controls, step)
    else:
        _draw_rows(canvas, controls)


def hand_pages(controls: Controls, width: int) -> list[tuple[Card, ...]]:
    hand, most = controls.session.play.hand, width // cards.SMALL_WIDTH * 2
    return [hand[start : start + most] for start in range(0, len(hand), most)]


def _draw_fan(canvas: Canvas, controls: Controls, step: int) -> None:
    hand, (labels, pointed) = controls.session.play.hand, _raised(controls)
    left = (canvas.width - cards.WIDTH - step * (len(hand) - 1)) // 2
    for place, card in enumerate(hand):
        x, showing = left + place * step, cards.WIDTH if place == len(hand) - 1 else min(step, cards.WIDTH)
        is_pointed = card is pointed and place == hand.index(card)
        area = canvas.area(x, 0 if card in labels else 1, cards.WIDTH, cards.HEIGHT)
        cards.draw_card(area, card, is_pointed, showing)
        if card in labels:
            label = labels[card]
            if card in controls.session.play.bluffs:
                label += f" {say('hand.bluff')}" if showing >= cards.WIDTH - 1 else "!"
            _draw_label(canvas.area(x, cards.HEIGHT, showing, 1), label, is_pointed)


def _draw_rows(canvas: Canvas, controls: Controls) -> None:
    pages, (labels, pointed) = hand_pages(controls, canvas.width), _raised(controls)
    # Only the drawing knows how far there is to scroll.
    controls.scroll = next(
        (number for number, page in enumerate(pages) if pointed in page), min(controls.scroll, len(pages) - 1)
    )
    page = pages[controls.scroll]
    across = (len(pages[0]) + 1) // 2
    step = min(canvas.width // across, cards.SMALL_WIDTH + 1)
    for place, card in enumerate(page):
        row, column = divmod(place, across)
        x, y = (canvas.width - step * across) // 2 + column * step, row * (cards.SMALL_HEIGHT + 1)
        is_pointed = card is pointed and place == page.index(card)
        area = canvas.area(x, y if card in labels else y + 1, cards.SMALL_WIDTH, cards.SMALL_HEIGHT)
        cards.draw_small_card(area, card, is_pointed)
        if card in labels:
            label = labels[card] + "!" * (card in controls.session.play.bluffs)
            _draw_label(canvas.area(x, y + cards.SMALL_HEIGHT, cards.SMALL_WIDTH, 1), label, is_pointed)


def _raised(controls: Controls) -> tuple[dict[object, str], object]:
    """The digit of each raised card, and the card that is pointed at."""
    choice = controls.choice
    if choice.card:
        return {choice.card: ""}, choice.card
    labels = {option.value: choice.digit(option) for option in choice.options if option.topic == "card"}
    return labels, choice.pointed.value if choice.pointed else None


def _draw_label(canvas: Canvas, label: str, pointed: bool) -> None:
    if label or pointed:
        canvas.centre(0, f" {label or '↑'} ", "lit" if pointed else "key")
