"""Writes rounds and forfeits to a folder. It never replaces a file."""

from collections.abc import Sequence
from pathlib import Path
from textwrap import indent
from typing import Final

from flashdown.lab.round_file import round_file
from flashdown.lab.tournament.plan import Plan
from flashdown.lab.tournament.tally import Forfeit
from flashdown.lab.tournament.untrusted import for_file_name
from flashdown.rules.play.match import Match

CAUSES: Final = "forfeits.txt"


class Archive:
    def __init__(self, folder: Path, plan: Plan) -> None:
        self._folder, self._plan = folder, plan

    def save_round(self, seating: int, number: int, match: Match, names: Sequence[str]) -> None:
        sides = "-".join(map(for_file_name, names[: self._plan.sides]))
        self._write(f"{self._place(seating, number)}-{sides}.json", round_file(match, names))

    def save_forfeits(self, forfeits: Sequence[Forfeit]) -> None:
        entries = []
        for forfeit in forfeits:
            name, where = self._plan.entrants[forfeit.entrant].name, "before the contest"
            if forfeit.seating is not None:
                where = f"seating {forfeit.seating + 1}, round {forfeit.round + 1}"
                if forfeit.record:
                    place = self._place(forfeit.seating, forfeit.round)
                    where = f"{place}.forfeit-{forfeit.seat}-{for_file_name(name)}.json"
                    self._write(where, forfeit.record)
            entries.append(f"{name}, {where}\n{indent(forfeit.cause, '    ')}\n")
        if entries:
            self._write(CAUSES, "\n".join(entries))

    def _place(self, seating: int, number: int) -> str:
        return f"{seating + 1:03}-{number + 1:0{len(str(self._plan.rounds))}}"

    def _write(self, name: str, text: str) -> None:
        with (self._folder / name).open("x", encoding="utf-8") as file:
            file.write(text)
