"""The durations at a table, in milliseconds. Those of each level of bot are in `bots.levels`."""

from typing import Final

# Lag. A slow connection should not cost a player time, so their deadlines come one *allowance* late:
# the median of their last round trips, plus a margin.
PING_EVERY: Final = 1000
SILENCE: Final = 3000  # A socket that says nothing for this long is dropped.
STALL: Final = 500  # An answer this much later than usual shows that the link was silent.
FROZEN_AFTER: Final = 1000  # A longer gap in the server's own time pauses its tables.
ROUND_TRIPS_KEPT: Final = 9
ALLOWANCE_MARGIN: Final = 150
MAX_ALLOWANCE: Final = 500  # A page that holds its answers back can gain no more than this.
SLOW_CONNECTION: Final = 400  # A longer round trip is marked, since spikes then cost its player races.

# Starting and pausing
COUNT_IN: Final = 3000
FIRST_TURN: Final = 30_000  # The shortest clock for a person's first turn, with `forgive_press`.
LEAST_AFTER_PAUSE: Final = 2000
ANYONE_RESUMES_AFTER: Final = 60_000
HOLD_TO_RESET: Final = 3000

# Calling and catching. Allowances are added to these.
CALL_GRACE: Final = 750  # In which a player who has not called cannot yet be caught.
CATCH_WINDOW: Final = 1000  # How long play then waits for a catch.
CATCH_WINDOW_FOR_BOT: Final = 2000

# Draws that are owed
OWED_DRAW: Final = 3000  # After this long, the table makes it for the player.
STRAY_DRAW: Final = 1500  # A tap this soon after an owed draw, or after another such tap, is a slip.

# Races. What differs by kind is in `rules.race`.
STAKE_SHOWN: Final = 3000
SECRET_WAIT_AMONG_BOTS: Final = (600, 900)
DEAF_AFTER_WAIT_BEGINS: Final = 400  # So that a double tap on "Start the race" is no false start.
EARLY_SLAP_LOCK: Final = 500  # A slap has no false starts, so this keeps drumming from winning it.
RACE_LENGTH: Final = 3000
AFTER_FALSE_START: Final = 500  # The race stays open, in case an earlier one is on its way.
# Fixed, since a measured limit would misjudge Wi-Fi that stalls for a moment, and a cheat could stretch it.
LAG_FORGIVEN: Final = 500
RESULT_SHOWN: Final = 1500  # Clocks and bots wait for it, but a person may move.
LOT_DRAWN_IN: Final = 1500
RACE_AGAIN_AFTER: Final = 2500  # In a guided round.

# One screen
LATE_SLAP: Final = 700  # For this long after a slap, the loser's hand is still on its way down.
LIGHT_RACES: Final = 500  # Round the buttons, before it lands and the clock starts.
UNIT_SPEEDS: Final = (0, 10, 6, 4)  # Seconds: those on the real unit's switch, and Relaxed's.
UNIT_SLEEPS_AFTER: Final = 60_000
LOOK_AT_DRAWN: Final = 2500  # Before the cover comes down on a hand that has just taken cards.
LOOK_AT_CHALLENGED: Final = 4000

# Absence
AWAY_AFTER: Final = 10_000
HOST_AWAY_IN_LOBBY: Final = 120_000  # Long, because a host leaves the page to send the link.
WATCHER_KEPT: Final = 600_000  # A phone goes to sleep while its owner waits for the next round.
PATIENCE: Final = 10_000  # How long one turn or race waits for the disconnected, in all.
IDLE_WARNING: Final = 10_000
STRIKES_TO_AWAY: Final = 2

# Bots
BOT_PRESS: Final = (400, 650)
BOT_LATE_CALL: Final = (400, 2000)
BOT_JUMP_IN: Final = (600, 1500)
BOT_CATCH: Final = (450, 950)
BOT_CATCH_OF_BOT: Final = (1300, 1950)  # Slow, so that people get the first go.

# Emoji
EMOJI_BURST: Final = 3  # How many one person may send in the time below.
EMOJI_WINDOW: Final = 5000

# A clock that is too fast. Players then draw cards as fast as they shed them, and the round drags.
TURNS_WATCHED: Final = 12
TIMEOUTS_TO_OFFER: Final = 4
SLOWER_CLOCKS: Final = (6, 10, 15, 20, 30, 60)  # Seconds.

DELETED_FOR: Final = 30 * 24 * 3_600_000  # How long deleting a table can be undone.
