"""Reads the bots that `serve`, `demo` and `play` are given. Each is loaded now, to show any mistake."""

import os
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import Final

import click

from flashdown.bots.levels import LEVELS, Level
from flashdown.processes import usable_cores
from flashdown.terminal.bot_table import SeatedBot
from flashdown.user_bots.faults import BotFault
from flashdown.user_bots.finding import (
    SKIPPED,
    BotNotFoundError,
    BotSource,
    distinct_names,
    find_bot,
    find_bots,
    read_players,
)
from flashdown.user_bots.live import LIMITS, LiveBot
from flashdown.user_bots.process import BotProcess

ADVICE: Final = "Give easy, normal or hard for each bot, or one of your own, such as: hard,mybot.py"


def read_table_bots(typed: str, flag: str) -> list[Level | BotSource]:
    levels = {str(level): level for level in LEVELS}
    words = typed.lower().replace(",", " ").split()
    try:  # Spaces may part levels, but a path may have them too.
        players = read_players(",".join(words) if set(words) <= set(levels) else typed, LEVELS)
    except BotNotFoundError as error:
        raise click.BadParameter(f"{error}\n{ADVICE}", param_hint=flag) from error
    return [levels[each] if isinstance(each, str) else each for each in players]


@contextmanager
def seated(
    players: Sequence[Level | BotSource], flag: str, prints: bool, luck: int
) -> Iterator[list[SeatedBot]]:
    """The same players, with users' bots loaded. One that is named twice has one process."""
    names = dict(zip(players, distinct_names([*players, *LEVELS]), strict=False))
    bots = {each: LiveBot(each, names[each], prints, luck) for each in names if isinstance(each, BotSource)}
    with ExitStack() as stack:
        for bot in bots.values():
            stack.callback(bot.close)
        for bot, process in [(bot, bot.start()) for bot in bots.values()]:
            try:
                process.wait_until_loaded()
            except BotFault as fault:
                raise click.BadParameter(f"{bot.name} {fault.cause}", param_hint=flag) from None
        yield [each if isinstance(each, str) else bots[each] for each in players]


def check_offered_bots(flags: Sequence[str]) -> dict[BotSource, str]:
    """The name of the class of each bot that loads. Only one in a folder of bots may fail to."""
    classes: dict[BotSource, str] = {}
    for typed in flags:
        try:
            found = _offered_by(typed)
        except BotNotFoundError as error:
            raise click.BadParameter(str(error), param_hint="--bot") from error
        for source, name in found.items():
            if not any((source.parts, name) == (other.parts, classes[other]) for other in classes):
                classes[source] = name
    return classes


def _offered_by(typed: str) -> dict[BotSource, str]:
    try:
        source = find_bot(typed)
    except BotNotFoundError:
        if not os.path.isdir(os.path.expanduser(typed)):  # noqa: PTH111, PTH112
            raise
        return _offered_in(Path(typed))
    classes, causes = _load([source])
    if causes:
        raise BotNotFoundError(f"{source.name} {causes[source]}")
    return classes


def _offered_in(folder: Path) -> dict[BotSource, str]:
    sources, others, skipped = find_bots(folder)
    click.echo(f"Loading the bots in {click.format_filename(folder)}.", err=True)
    classes, causes = _load(sorted(sources, key=lambda each: each.name.casefold()))
    reasons = [(each.name, each.reason) for each in others] + [(name, SKIPPED) for name in skipped]
    for name, reason in sorted(reasons + [(each.name, f"it {cause}") for each, cause in causes.items()]):
        click.echo(f"{name} is left out: {reason}", err=True)
    if not classes:
        raise BotNotFoundError(f"{click.format_filename(folder)} has no bot that can play")
    return classes


def _load(sources: Sequence[BotSource]) -> tuple[dict[BotSource, str], dict[BotSource, str]]:
    """The names of their classes, and why the rest failed. A few load at a time, and no process is kept."""
    classes, causes, at_once = {}, {}, usable_cores()
    for start in range(0, len(sources), at_once):
        with ExitStack() as stack:
            batch = {
                each: stack.enter_context(BotProcess(each, LIMITS)) for each in sources[start:][:at_once]
            }
            for source, process in batch.items():
                try:
                    process.wait_until_loaded()
                    classes[source] = process.class_name
                except BotFault as fault:
                    causes[source] = fault.cause
    return classes, causes
