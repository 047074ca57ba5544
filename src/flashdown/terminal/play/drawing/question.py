"""A question with numbered answers: a colour, a victim, a stake, or the reply to a draw card."""

from flashdown.rules.play.play_options import swaps_hands
from flashdown.terminal.play.choice import Option
from flashdown.terminal.play.controls import Controls
from flashdown.terminal.play.drawing.canvas import DOUBLE, ROUND, Canvas, Line, wrap
from flashdown.terminal.play.drawing.cards import SHAPES
from flashdown.terminal.play.drawing.seats import pair_mark
from flashdown.terminal.words import say


def draw_question(canvas: Canvas, controls: Controls, answers: list[Option]) -> None:
    canvas.frame("accent")
    inside = canvas.area(2, 1, canvas.width - 4, canvas.height - 2)
    topic, card = answers[0].topic, controls.choice.card
    if topic == "reply":
        _draw_replies(inside, controls, answers)
        return
    swaps = topic == "target" and card is not None and swaps_hands(controls.session.room.settings.rules, card)
    canvas.centre(0, f" {say('choice.swap' if swaps else f'choice.{topic}')} ", "accent")
    if card:
        canvas.centre(canvas.height - 1, [(" Esc ", "key"), (f" {say('choice.cancel')} ", "")])
    (_draw_colors if topic == "color" else _draw_grid)(inside, controls, answers)


def _draw_colors(canvas: Canvas, controls: Controls, answers: list[Option]) -> None:
    step = canvas.width // len(answers)
    for place, option in enumerate(answers):
        color, tile = str(option.value), canvas.area(place * step + 1, 0, step - 1, 5)
        held = sum(card.color == color for card in controls.session.play.hand)
        tile.frame(f"card.{color}", DOUBLE if option == controls.choice.pointed else ROUND)
        rows = [SHAPES[color], say(f"color.{color}").upper(), say("choice.cards", count=held)]
        tile.centre_rows(1, rows, f"card.{color}")
        canvas.area(place * step + 1, 5, step - 1, 1).centre(0, _digit(controls, option))


def _draw_grid(canvas: Canvas, controls: Controls, answers: list[Option]) -> None:
    session = controls.session
    spacing, top = (2, 1) if len(answers) <= 4 else (1, 0)
    for place, option in enumerate(answers):
        assert isinstance(option.value, int)
        label = [(f" {say('choice.cards', count=option.value)}", "strong")]
        if option.topic == "target":
            held = say("choice.cards", count=session.play.counts[option.value])
            label = [(f" {session.names[option.value]:<5} ", "strong"), (held, "faint")]
            if option.value == session.partner:
                label.append((f" {pair_mark(session, option.value)}", "accent"))
        row, column = divmod(place, 2)
        canvas.write(1 + column * canvas.width // 2, top + row * spacing, _digit(controls, option) + label)


def _draw_replies(canvas: Canvas, controls: Controls, answers: list[Option]) -> None:
    session, attack = controls.session, controls.session.play.attack
    assert attack is not None
    seat = "" if attack.seat is None else session.names[attack.seat]
    title = say("stack.coming", count=attack.count)
    if len(answers) > 1:
        title = say("choice.answer", seat=seat, color=say(f"color.{attack.color}"))
    rows = wrap([(title, "accent")], canvas.width)
    for option in answers:
        outcome = say(f"choice.{option.value}", seat=seat, count=attack.count, wrong=attack.wrong)
        rows.append([*_digit(controls, option), (f" {say(f'control.{option.value}')}", "strong")])
        rows.append([(f"  {outcome}", "")])
    for y, row in enumerate(rows):
        canvas.write(0, y, row)


def _digit(controls: Controls, option: Option) -> Line:
    return [(f" {controls.choice.digit(option)} ", "lit" if option == controls.choice.pointed else "key")]
