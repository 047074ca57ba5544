"""What one server, and one address, may use."""

from dataclasses import dataclass


@dataclass(frozen=True)
class ServerLimits:
    """0 turns a limit off."""

    max_tables: int = 5000
    new_tables_per_hour: int = 600
    wrong_codes_per_minute: int = 120
    sockets_per_address: int = 200
    keep_days: int = 30
    season_days: int = 0
    replays_per_minute: int = 60
    table_files_per_hour: int = 60
    max_megabytes: int = 10_000
