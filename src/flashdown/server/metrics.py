"""What the server counts. It does nothing with it, unless `--metrics-port` asks for Prometheus."""

from collections.abc import Callable
from typing import Final

_MOVE_BUCKETS: Final = (0.002, 0.005, 0.01, 0.02, 0.05, 0.1, 0.2, 0.5, 1, 5)  # Seconds.


class Metrics:
    def watch(self, tables: Callable[[], int], players: Callable[[], int]) -> None:
        """Both are asked on another thread."""

    def moved(self, milliseconds: int) -> None:
        pass

    def storage_failed(self) -> None:
        pass

    def table_lost(self) -> None:
        pass


class PrometheusMetrics(Metrics):
    def __init__(self, host: str, port: int) -> None:
        """Serves them on a port of their own, so that the public one never does. Raises OSError."""
        import prometheus_client as prometheus

        own = prometheus.CollectorRegistry()
        prometheus.ProcessCollector(registry=own)
        self._tables = prometheus.Gauge("flashdown_tables", "Tables in memory", registry=own)
        self._players = prometheus.Gauge("flashdown_players", "Sockets at tables", registry=own)
        self._moves = prometheus.Histogram(
            "flashdown_move_seconds",
            "From reading a move to sending its updates, storage included",
            buckets=_MOVE_BUCKETS,
            registry=own,
        )
        self._failures = prometheus.Counter(
            "flashdown_storage_errors", "Failed reads and writes", registry=own
        )
        self._losses = prometheus.Counter(
            "flashdown_tables_lost", "Tables that another server took", registry=own
        )
        self.port = prometheus.start_http_server(port, host, own)[0].server_port

    def watch(self, tables: Callable[[], int], players: Callable[[], int]) -> None:
        self._tables.set_function(tables)
        self._players.set_function(players)

    def moved(self, milliseconds: int) -> None:
        self._moves.observe(milliseconds / 1000)

    def storage_failed(self) -> None:
        self._failures.inc()

    def table_lost(self) -> None:
        self._losses.inc()
