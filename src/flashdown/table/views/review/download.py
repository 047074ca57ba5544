"""A table's finished round as the file that players download."""

from msgspec.structs import replace

from flashdown.rules.saved_round import SavedLook, write_saved_round
from flashdown.table.record.archive import FinishedRound


def round_text(finished: FinishedRound) -> str:
    """Each seat has the picture of whoever held it as the round ended."""
    looks = tuple(each.look and SavedLook(each.look.picture, each.look.tint) for each in finished.players)
    return write_saved_round(replace(finished.saved, looks=looks))
