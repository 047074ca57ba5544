"""The keys, and the rules of the game in play."""

from typing import Final

from flashdown.rules.editions import edition_named
from flashdown.rules.options import Rules, deck_of
from flashdown.terminal.play.drawing.canvas import Line, hang, length
from flashdown.terminal.play.drawing.cards import chips
from flashdown.terminal.words import house_rules, say, say_in

_KEYS: Final = (
    (("1-9", "keys.digits"), ("D", "control.draw"), ("P", "control.pause")),
    (("←→ ⏎", "keys.arrows"), ("K", "control.pass"), ("N", "sheet.next")),
    (("Space", "keys.space"), ("U", "control.uno"), ("?", "terminal.help")),
    (("Esc", "choice.cancel"), ("C", "control.catch"), ("Q", "terminal.quit")),
)
_COLUMNS: Final = ((5, 31), (1, 12), (1, 12))  # The widths of a key and of what it does.


def help_lines(rules: Rules, width: int) -> list[Line]:
    edition = edition_named(rules.edition)
    lines = _heading("rules.keys")
    for row in _KEYS:
        lines.append([])
        for (key, does), (key_width, room) in zip(row, _COLUMNS, strict=True):
            if words := _uses_of_pass(rules) if does == "control.pass" else say_in(rules.edition, does):
                lines[-1] += [(f" {key:<{key_width}} ", "key"), (f" {words:<{room}}", "")]
            else:
                lines[-1].append((" " * (key_width + room + 3), ""))
    lines += _heading("rules.label")
    for name in ("goal", "match", f"turn_{rules.edition}", "uno"):
        lines += hang([("• ", "faint")], [(say_in(rules.edition, f"rules.{name}"), "")], width)
    if house := house_rules(rules):
        lines += _heading("house.label")
        for name, note in house:
            lines += hang([(f"{name}: ", "strong")], [(note, "")], width)
    lines += _heading("rules.cards")
    added = {face.symbol: face for face in deck_of(rules)[len(edition.cards) :]}
    for example in (*edition.examples, *added.values()):
        name = "duel" if example.stake else example.symbol
        name = "honest_four" if name == "wild-draw4" and not rules.bluffing else name
        name = "slap_others" if example.kind.starts_race and not rules.slapper_races else name
        chip = chips([example])
        title = say("rules.duel_card" if example.stake else f"symbol.{example.symbol}")
        about = [(f"{title}: ", "strong"), (say_in(rules.edition, f"rules.{name}"), "")]
        lines += hang([*chip, (" " * (8 - length(chip)), "")], about, width)
    return lines


def _uses_of_pass(rules: Rules) -> str:
    """What K does. Nothing where a turn is clocked, since Space then does it."""
    edition = edition_named(rules.edition)
    uses = {"control.pass": "play_drawn" in edition.options, "control.stop": rules.multiples}
    return "" if edition.clocked else ", ".join(say(key) for key, applies in uses.items() if applies)


def _heading(key: str) -> list[Line]:
    return [[], [(say(key), "accent")]]
