"""Who sits where: seats, bots and pairs.

Partners sit opposite each other, so a change of seats must not split the other pairs.
A *filler* is a bot that keeps a pair's seat from being empty, and gives way to whoever comes next.
"""

from flashdown.bots.levels import Level
from flashdown.rules.options import FEWEST_IN_PAIRS, MAX_PLAYERS
from flashdown.rules.refusal import IllegalMoveError, Refusal
from flashdown.table.names import BOT_NAMES
from flashdown.table.people.player import Player
from flashdown.table.people.roster import Roster
from flashdown.table.protocol.updates import SeatRequest


def seats_taken(roster: Roster) -> int:
    return sum(not each.filler for each in roster.seats)


def is_full(roster: Roster) -> bool:
    return seats_taken(roster) >= MAX_PLAYERS


def seat(roster: Roster, player: Player, instead_of: Player | None = None) -> None:
    if instead_of is None and is_full(roster):
        raise IllegalMoveError(Refusal("table_full"))
    _place(roster, player, instead_of)
    roster.save()


def _place(roster: Roster, player: Player, instead_of: Player | None) -> None:
    if instead_of is not None:
        roster.seats[roster.seats.index(instead_of)] = player
    elif not roster.in_pairs:
        roster.seats.append(player)
    elif filler := next((each for each in roster.seats if each.filler), None):
        roster.seats[roster.seats.index(filler)] = player
    else:
        roster.seats.insert(len(roster.seats) // 2, player)
        roster.seats.append(_new_filler(roster))
    if player in roster.watchers:
        roster.watchers.remove(player)
    player.seniority = player.seniority or roster.next_number()


def take_out(roster: Roster, player: Player, keep_seat: bool) -> None:
    """Removes a seated, watching or resting player. A kept seat goes to another. The caller saves."""
    if player not in roster.seats:
        (roster.watchers if player in roster.watchers else roster.resting).remove(player)
    elif keep_seat:
        waiting = next_to_sit(roster, in_lobby=False) if roster.in_pairs else []  # They can get no new seat.
        _place(roster, waiting[0] if waiting else _new_bot(roster, "normal"), instead_of=player)
    elif roster.in_pairs:
        roster.seats[roster.seats.index(player)] = _new_filler(roster)
        _drop_two_fillers(roster.seats)
    else:
        roster.seats.remove(player)


# Watchers


def set_seat_request(roster: Roster, watcher: Player, request: SeatRequest) -> None:
    watcher.seat_request = request
    roster.save()


def next_to_sit(roster: Roster, in_lobby: bool) -> list[Player]:
    welcome = ("ask", "promised") if in_lobby else ("promised",)
    return [each for each in roster.watchers if each.seat_request in welcome and each.attending]


def has_seat_for_person(roster: Roster) -> bool:
    """Whether there is a seat that is free or a bot's. Bots give theirs up only between matches."""
    return len(roster.people) < MAX_PLAYERS


def seat_watchers(roster: Roster, in_lobby: bool, bots_give_way: bool) -> None:
    """Bots can give way only between matches, since seats have scores."""
    for watcher in next_to_sit(roster, in_lobby):
        if not is_full(roster):
            seat(roster, watcher)
        elif bots_give_way and has_seat_for_person(roster):
            seat(roster, watcher, instead_of=[each for each in roster.seats if each.level][-1])


def replace_fillers(roster: Roster) -> None:
    """In pairs, someone who missed the deal takes a filler bot's seat as soon as they are back."""
    back = [
        each
        for each in roster.watchers
        if each.seniority and each.connection and each.seat_request == "promised"
    ]
    for person, filler in zip(back, [each for each in roster.seats if each.filler], strict=False):
        seat(roster, person, instead_of=filler)


# Bots


def add_bot(roster: Roster, level: Level, program: str | None = None) -> None:
    bot = _new_bot(roster, level)
    bot.program = program
    seat(roster, bot)


def set_level(roster: Roster, bot: Player, level: Level, program: str | None) -> None:
    bot.level, bot.program, bot.filler = level, program, False  # A bot that was chosen stays.
    roster.save()


def _new_bot(roster: Roster, level: Level) -> Player:
    taken = {each.name for each in roster.everyone}
    name = next((each for each in BOT_NAMES if each not in taken), BOT_NAMES[0])
    return Player(roster.next_number(), roster.distinct_name(name), level)


def _new_filler(roster: Roster) -> Player:
    bot = _new_bot(roster, "normal")
    bot.filler, bot.seniority = True, roster.next_number()
    return bot


# Pairs


def play_in_pairs(roster: Roster, in_pairs: bool) -> None:
    if in_pairs != roster.in_pairs:
        roster.in_pairs = in_pairs
        roster.seats[:] = [each for each in roster.seats if not each.filler]
        while in_pairs and (len(roster.seats) % 2 or len(roster.seats) < FEWEST_IN_PAIRS):
            roster.seats.append(_new_filler(roster))
        roster.save()


def pair(roster: Roster, one: Player, other: Player) -> None:
    if one is other:
        raise IllegalMoveError(Refusal("no_such_player"))
    _seat_opposite(roster.seats, one, other)
    roster.save()


def shuffle_pairs(roster: Roster) -> None:
    """Shuffles until the pairs differ, or the button would seem broken."""
    before = _partners(roster.seats)
    while _partners(roster.seats) == before:
        roster.random.shuffle(roster.seats)
    roster.save()


def _drop_two_fillers(seats: list[Player]) -> None:
    """Two who are each left with a filler become a pair, if there are players enough."""
    fillers = [each for each in seats if each.filler][:2]
    if len(fillers) == 2 and len(seats) > FEWEST_IN_PAIRS:
        _seat_opposite(seats, *fillers)
        seats[:] = [each for each in seats if each not in fillers]


def _seat_opposite(seats: list[Player], one: Player, other: Player) -> None:
    """Their old partners become a pair too."""
    opposite, place = seats.index(_partners(seats)[one]), seats.index(other)
    seats[opposite], seats[place] = other, seats[opposite]


def _partners(seats: list[Player]) -> dict[Player, Player]:
    return {each: seats[(place + len(seats) // 2) % len(seats)] for place, each in enumerate(seats)}
