"""Watches a table for cards that a person draws through no fault of their own."""

from flashdown.rules.events import Called, Caught, Challenged, Played, Raced, Took
from flashdown.table.commands import Received
from flashdown.table.protocol.messages import Act, Hit


class Blame:
    """It goes by what pages really sent, and not by what the table says that a stand-in did."""

    def __init__(self, done, is_silent):
        self.calls_lost = set()  # The seats whose player has tapped UNO! in an outage.
        self._done, self._is_silent = done, is_silent
        self._played_for = None  # The person for whom a stand-in played the last card.
        self._pressed = set()  # Who has pressed in the present race.

    def watch(self, harness):
        table, handle = harness._table._table, harness._handle
        game, roster = table._match.game, table._roster

        def handle_and_check(command, read_at):
            round_, before = game.round, list(roster.seats)
            told = len(round_.history) if round_ else 0
            sender = table._connections.players.get(command.connection) if type(command) is Received else None
            effects = handle(command, read_at)
            if sender and type(command.message) is Hit:
                self._pressed.add(sender.id)
            verb = command.message.action.partition(" ")[0] if sender and type(command.message) is Act else ""
            people = {
                seat: each for seat, each in enumerate(before) if each in roster.seats and not each.level
            }
            for event in round_.history[told:] if round_ else ():
                self._check(event, people, sender, verb)
            if game.round is not round_:
                self.calls_lost, self._played_for = set(), None
            return effects

        harness._handle = handle_and_check

    def _check(self, event, people, sender, verb):
        person = people.get(getattr(event, "seat", None))
        match event:
            case Played():
                stood_in = person and (person, verb) != (sender, "play")
                self.calls_lost, self._played_for = set(), person.id if stood_in else None
                self._done["cards played by stand-ins"] += bool(stood_in)
            case Called(seat):
                self.calls_lost.discard(seat)
                self._done["calls made for people"] += bool(person) and (person, verb) != (sender, "uno")
            case Caught(seat) if person:
                assert self._played_for != person.id, "a stand-in did not call"
                assert seat not in self.calls_lost, "a call was lost in an outage"
                assert person.connection, "caught with no connection"
                assert not self._is_silent(person.connection.id), "caught on a silent link"
                self._done["people fairly caught"] += 1
            case Challenged(bluff=False) if person:
                assert (person, verb) == (sender, "challenge"), "a stand-in challenged wrongly"
            case Took(cause="bluff") if person:
                assert self._played_for != person.id, "a stand-in bluffed"
            case Raced(cause=cause):
                assert not (person and cause == "false_start") or person.id in self._pressed, (
                    "a stand-in made a false start"
                )
                self._pressed = set()
