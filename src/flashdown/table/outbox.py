"""Gathers the effects of the command that is being handled. Its chronicle follows all that is stored."""

from flashdown.table.commands import AskBot, Effects, ReadArchive, Rewrite
from flashdown.table.protocol.updates import Update
from flashdown.table.record.chronicle import Chronicle
from flashdown.table.record.entries import Entry, encode_entry


class Outbox:
    def __init__(self) -> None:
        self.chronicle = Chronicle()
        self.audience: dict[int, bool] = {}  # The connections that see the table, and which are screens.
        self.old_format = False  # Whether the record has yet to be brought up to date.
        self._effects = Effects()
        self._serial = 0

    def store(self, entry: Entry) -> None:
        self._effects.store.append(encode_entry(entry))
        self.chronicle.note(entry)

    def store_and_fold(self, entry: Entry) -> None:
        self.store(entry)
        self.rewrite("fold")

    def rewrite(self, how: Rewrite) -> None:
        if self._effects.rewrite != "erase":
            self._effects.rewrite = how

    def send(self, connection: int, update: Update) -> None:
        self._effects.send.append((connection, update))

    def admit(self, connection: int, screen: bool) -> None:
        self.audience[connection] = screen

    def announce(self, update: Update, to_screens: bool = True) -> None:
        for connection, screen in self.audience.items():
            if to_screens or not screen:
                self.send(connection, update)

    def ask(self, question: AskBot) -> None:
        self._effects.ask.append(question)

    def read(self, wanted: ReadArchive) -> None:
        self._effects.read += (wanted,)

    def ping(self, connection: int) -> None:
        self._effects.ping += (connection,)

    def serial(self) -> int:
        """A number that this table has not used before, for a ticket or a mark."""
        self._serial += 1
        return self._serial

    def mark(self) -> int:
        """Asks to be told when this command's updates have been written."""
        if self._effects.mark is None:
            self._effects.mark = self.serial()
        return self._effects.mark

    def take(self, wake: int | None) -> Effects:
        if self.old_format and self._effects.store:
            self.old_format = False
            self.rewrite("fold")  # Which raises the format's number, at one stroke with these entries.
        effects, self._effects = self._effects, Effects()
        effects.wake = wake
        return effects
