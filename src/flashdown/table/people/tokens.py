"""The secrets that open a seat or a shared screen, and those that no longer do. Only hashes are kept."""

from collections.abc import Sequence
from hashlib import sha256
from random import Random

from flashdown.table.outbox import Outbox
from flashdown.table.people.player import Player
from flashdown.table.record.entries import Entry, Seated, Voided, VoidReason, names_of_removed


def new_token(random: Random) -> str:
    return random.randbytes(16).hex()


def hash_token(token: str) -> str:
    return sha256(token.encode()).hexdigest()


class Tokens:
    def __init__(self, random: Random, outbox: Outbox) -> None:
        self.screens: tuple[str, ...] = ()  # So that a lock does not shut out the TV.
        self.voided: dict[str, VoidReason] = {}
        self.removed: dict[str, str] = {}  # The names that go with the tokens of those who were removed.
        self._random = random
        self._outbox = outbox

    def new(self) -> str:
        return new_token(self._random)

    def void(self, token_hash: str, why: VoidReason) -> None:
        self.voided[token_hash] = why
        self.removed.pop(token_hash, None)
        self._outbox.store(Voided(token_hash, why))

    def void_all_of(self, player: Player, why: VoidReason) -> None:
        for token_hash in player.hashes:
            self.void(token_hash, why)
            if why == "removed":
                self.removed[token_hash] = player.name
        player.linked_hashes = player.borrowed_hashes = ()

    def restore(self, entries: Sequence[Entry], seatings: Sequence[Seated]) -> None:
        self.voided = {each.token_hash: each.why for each in entries if isinstance(each, Voided)}
        self.screens = seatings[-1].screens if seatings else ()
        self.removed = names_of_removed(entries)
