"""A round among bots at a real table, on a simulated clock, told line by line."""

import time
from collections.abc import Iterator, Sequence
from functools import reduce
from random import Random
from typing import Final

import click
from rich.console import Console
from rich.text import Text

from flashdown.rules.editions import EditionName
from flashdown.rules.options import Rules
from flashdown.table.commands import AskBot, Received
from flashdown.table.protocol.messages import WIRE_VERSION, Hello, NewTable
from flashdown.table.protocol.patches import room_after
from flashdown.table.protocol.settings import Settings
from flashdown.table.protocol.updates import State
from flashdown.terminal.bot_table import BotTable, SeatedBot, open_with_bots
from flashdown.terminal.narrator import Narrator
from flashdown.terminal.words import say
from flashdown.user_bots.live import LiveBot

_SCREEN: Final = 1  # The connection that watches.
_SECONDS_ON_A_TERMINAL: Final = 4
MOST_QUESTIONS: Final = 2000  # To users' bots. Those that would rather draw than play never finish.
_MOST_FAULTS: Final = 3  # A bot that loops takes seconds over each move, and nothing is told until the end.


class _DemoTable(BotTable):
    """Its clock stands still while a user's bot thinks, so that a seed always tells the same round."""

    questions = 0

    def _ask_users_bot(self, bot: LiveBot, ask: AskBot) -> None:
        self.questions += 1
        answer = bot.ask(ask.view, ask.view.seat).result()
        self._hear(bot, ask, answer)
        if answer.fault:
            causes = [causes for (name, _), causes in self.faults.items() if name == bot.name]
            if len(self.faults[bot.name, answer.fault.summary]) == 1:
                click.echo(f"The normal bot moves for {bot.name}, which {answer.fault.cause}", err=True)
            if sum(map(len, causes)) == _MOST_FAULTS:
                click.echo(
                    f"After {_MOST_FAULTS} faults, the normal bot takes over from {bot.name}.", err=True
                )
                bot.close()


def tell_round(edition: EditionName, bots: Sequence[SeatedBot], seed: int) -> Iterator[Text]:
    states = _play(edition, bots, Random(seed))
    room = reduce(room_after, states[1:], room_after(None, states[0]))
    seats, sheet = room.seats, room.sheet
    narrator = Narrator([seat.name for seat in seats])

    cast = ", ".join(
        say("demo.player", name=seat.name, level=seat.program or say(f"level.{seat.level}").lower())
        for seat in seats
    )
    yield Text(say("demo.title", edition=say(f"edition.{edition}"), seed=seed), "bold")
    yield Text(cast + "\n")
    for state in states:
        minutes, seconds = divmod(state.now // 1000, 60)
        for event in state.events:
            for line in narrator.tell(event):
                yield Text.assemble((f"{minutes:>2}:{seconds:02}  ", "dim"), line)
    if sheet is None:
        yield Text("\n" + say("demo.stopped"))
        return
    yield Text("\n" + say("demo.left"))
    hands = [[card for card, _ in hand] for hand in sheet.hands]
    yield from narrator.tell_score(sheet.score, hands, room.settings.rules)


def _play(edition: EditionName, bots: Sequence[SeatedBot], random: Random) -> list[State]:
    request = NewTable(Settings(Rules(edition, target=0)), start=True)
    table = _DemoTable(open_with_bots(request, bots, random, 0)[0], random, bots)
    table.handle(Received(_SCREEN, Hello(WIRE_VERSION, screen=True)))
    while table.questions < MOST_QUESTIONS and table.skip_to_wake():
        pass
    return [update for update in table.inbox[_SCREEN] if isinstance(update, State)]


def show_round(edition: EditionName, bots: Sequence[SeatedBot], seed: int) -> None:
    console = Console(highlight=False, soft_wrap=True)
    lines = list(tell_round(edition, bots, seed))
    pause = min(_SECONDS_ON_A_TERMINAL / len(lines), 0.1) if console.file.isatty() else 0
    for line in lines:
        console.print(line)
        time.sleep(pause)
