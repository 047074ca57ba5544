"""A program's round as a file that "Watch again" and `flashdown replay` open."""

import json
from collections.abc import Sequence

from flashdown.rules.formats.saved_round import LONGEST_NAME, SavedRound, read_saved_round, write_saved_round
from flashdown.rules.play.match import Match


def round_file(match: Match, names: Sequence[str]) -> str:
    """A finished round is saved with its result, and an unfinished one with its generator's state."""
    if match.over:
        return match.save_finished(names)
    saved, shown = read_saved_round(json.loads(match.save())), tuple(name[-LONGEST_NAME:] for name in names)
    return write_saved_round(SavedRound(saved.position, shown, match=saved.match))
