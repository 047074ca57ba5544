"""A dead connection looks open for seconds, so nobody's time runs out until their page is heard from."""

from typing import Literal

from flashdown.table import timing
from flashdown.table.clock import Countdown, Now
from flashdown.table.outbox import Outbox
from flashdown.table.people.player import ConnectionState, Player

Expiry = Literal["running", "overdue", "ran_out", "unheard"]


def heard_after(deadline: int, connection: ConnectionState | None, now: Now, outbox: Outbox) -> bool:
    """Pings the page once the deadline has come. Its answer follows all that it sent in time."""
    if not now.reached_or_wake_at(deadline) or connection is None:
        return False
    since = deadline + now.behind
    if connection.answered_at < since and connection.asked_at < since:
        connection.asked_at = since
        outbox.ping(connection.id)
    return connection.answered_at >= since


def expiry_of(
    countdown: Countdown, grace: int, player: Player, patience: int | None, now: Now, outbox: Outbox
) -> Expiry:
    """A person's clock or idle time. The answer is due within `grace`, so a buzzer is no later for it.

    Without one it is `overdue`, and `unheard` when the table's `patience` is spent, if that has a limit.
    """
    if countdown.ends is None:
        return "running"
    heard = heard_after(countdown.ends, player.connection, now, outbox)
    if not countdown.ran_out(now, grace):
        return "running"
    if patience is not None and (patience <= 0 or countdown.ran_out(now, grace + patience)):
        return "unheard"
    if heard:
        return "ran_out"
    return "overdue" if countdown.ran_out(now, grace + timing.STALL) else "running"
