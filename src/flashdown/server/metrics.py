"""The server's metrics. With `--metrics-port` they are served to Prometheus."""

from collections.abc import Callable
from typing import Final

import prometheus_client as prometheus

_MOVE_BUCKETS: Final = (0.002, 0.005, 0.01, 0.02, 0.05, 0.1, 0.2, 0.5, 1, 5)  # Seconds.


class Metrics:
    def __init__(self) -> None:
        self._registry = registry = prometheus.CollectorRegistry()
        prometheus.ProcessCollector(registry=registry)
        self._tables = prometheus.Gauge("flashdown_tables", "Tables in memory", registry=registry)
        self._players = prometheus.Gauge("flashdown_players", "Sockets at tables", registry=registry)
        self._moves = prometheus.Histogram(
            "flashdown_move_seconds",
            "From reading a move to sending its updates, storage included",
            buckets=_MOVE_BUCKETS,
            registry=registry,
        )
        self._failures = prometheus.Counter(
            "flashdown_storage_errors", "Failed reads and writes", registry=registry
        )
        self._losses = prometheus.Counter(
            "flashdown_tables_lost", "Tables that another server took", registry=registry
        )

    def serve(self, host: str, port: int) -> int:
        """On a port of their own, so that the public one never has them. Returns it, or raises OSError."""
        return prometheus.start_http_server(port, host, self._registry)[0].server_port

    def watch(self, tables: Callable[[], int], players: Callable[[], int]) -> None:
        """Both functions are called on another thread."""
        self._tables.set_function(tables)
        self._players.set_function(players)

    def moved(self, milliseconds: int) -> None:
        self._moves.observe(milliseconds / 1000)

    def storage_failed(self) -> None:
        self._failures.inc()

    def table_lost(self) -> None:
        self._losses.inc()
