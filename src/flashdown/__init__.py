"""Fast card games with slap races and reflex duels. These names are the library, with `flashdown.rl`."""

from flashdown import events
from flashdown.bots.levels import make_bot
from flashdown.bots.players import Bot
from flashdown.rules.cards import Card, Color, card
from flashdown.rules.formats.notation import spell_move as spell
from flashdown.rules.moves import (
    Accept,
    CallUno,
    Catch,
    Challenge,
    Decline,
    Draw,
    NameColor,
    Pass,
    Play,
    Press,
    Slap,
)
from flashdown.rules.moves import SeatMove as Move
from flashdown.rules.options import Rules
from flashdown.rules.play.match import Match
from flashdown.rules.play.reflexes import Reflexes
from flashdown.rules.refusal import IllegalMoveError
from flashdown.rules.scoring import Score
from flashdown.rules.view import Attack, View

__all__ = [
    "Accept",
    "Attack",
    "Bot",
    "CallUno",
    "Card",
    "Catch",
    "Challenge",
    "Color",
    "Decline",
    "Draw",
    "IllegalMoveError",
    "Match",
    "Move",
    "NameColor",
    "Pass",
    "Play",
    "Press",
    "Reflexes",
    "Rules",
    "Score",
    "Slap",
    "View",
    "card",
    "events",
    "make_bot",
    "spell",
]
