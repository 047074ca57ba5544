"""Whether a move costs more late in a long match.

    .venv/bin/python -m bench.long_match [--moves N] [--runs N]

Four people play on a simulated clock, so that a day's match takes seconds. What is timed is all that could
grow with a match: handling a move, encoding the updates, and inserting the entries in SQLite.
"""

import argparse
import asyncio
import tempfile
import time
from pathlib import Path
from random import Random
from statistics import median

from flashdown.rules.options import Rules
from flashdown.store.sqlite import SqliteStore
from flashdown.table.commands import Received
from flashdown.table.opening import open_table
from flashdown.table.protocol.messages import WIRE_VERSION, Act, Hello, Join, NewTable, Start
from flashdown.table.protocol.settings import Settings
from flashdown.table.protocol.updates import State, encode
from flashdown.table.simulated import SimulatedTable
from tests.scripted_player import plain_action

PLAYERS = 4
MOVES_IN_A_COMMIT = 50


class LongMatch:
    def __init__(self, edition, store):
        settings = Settings(Rules(edition, target=10**9), races="luck")
        table, _ = open_table("BCDF", NewTable(settings), Random(1), 0)
        self.table, self.store, self.stored = SimulatedTable(table, Random(1)), store, 0
        self.plays = {}
        for seat in range(PLAYERS):
            self.table.handle(Received(seat, Hello(WIRE_VERSION)))
            self.table.handle(Received(seat, Join(f"Player {seat}")))

    def move(self):
        while True:
            for seat, updates in self.table.inbox.items():
                for update in updates:
                    encode(update)
                    if isinstance(update, State) and update.scene:
                        self.plays[seat] = update.scene.play
                updates.clear()
            play = self.plays[0]
            if play is None or play.phase == "over":
                self.table.handle(Received(0, Start()))
            elif play.actor is not None and (legal := self.plays[play.actor].legal):
                action = plain_action(legal)
                self.table.handle(Received(play.actor, Act(action, play.turn)))
                return
            else:
                self.table.skip_to_wake()

    async def microseconds_a_move(self, moves):
        began = time.process_time()
        for _ in range(moves // MOVES_IN_A_COMMIT):
            for _ in range(MOVES_IN_A_COMMIT):
                self.move()
            await self.store.append("BCDF", self.stored, self.table.record[self.stored :])
            self.stored = len(self.table.record)
        return (time.process_time() - began) / moves * 1e6


async def early_and_late(edition, moves):
    with tempfile.TemporaryDirectory() as folder:
        store = SqliteStore(Path(folder))
        match = LongMatch(edition, store)
        costs = [await match.microseconds_a_move(moves) for _ in range(10)]
        await store.close()
    return costs[0], costs[-1]


def main(moves, runs):
    print(f"CPU us a move{f'first {moves}':>16}{f'up to {10 * moves}':>16}")
    for edition in ("flash", "showdown"):
        pairs = [asyncio.run(early_and_late(edition, moves)) for _ in range(runs)]
        print(f"{edition:<13}" + "".join(f"{median(costs):>16.0f}" for costs in zip(*pairs, strict=True)))


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--moves", type=int, default=1000, help="about those of a match to 500")
    parser.add_argument("--runs", type=int, default=5)
    given = parser.parse_args()
    main(given.moves, given.runs)
