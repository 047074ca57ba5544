"""How long players are out of their seats when a server goes, behind `deploy/nginx-cluster.conf`.

    .venv/bin/python -m bench.failover [--tables N] [--runs N]

The time runs from the signal to each player's first view from another server. The players reconnect as the
page does. Restarting a lone server on its own is the baseline.
"""

import argparse
import asyncio
import signal
import sys
import tempfile
import time
from pathlib import Path
from statistics import median

from scripts.postgres import HOW_TO_GET, find_postgres, running_postgres
from tests.cluster.cluster import running_cluster
from tests.cluster.players import crowd_at

SIGNALS = {"killed": signal.SIGKILL, "stopped": signal.SIGTERM, "frozen": signal.SIGSTOP}


async def seconds_away(cluster, tables, trouble):
    async with crowd_at(cluster.nginx, tables) as crowd:
        began = 0

        async def strike():
            nonlocal began
            began = time.monotonic()
            await trouble()

        await crowd.play_through(strike)
    return [each.seated_at[-1] - began for each in crowd.players if each.seated_at[-1] > began]


def once(postgres, tables, name):
    with tempfile.TemporaryDirectory() as folder, running_cluster(postgres.url(), Path(folder)) as cluster:

        async def trouble():
            cluster.servers[0].send_signal(SIGNALS.get(name, signal.SIGKILL))
            if name not in SIGNALS:
                await asyncio.to_thread(cluster.start, 0)

        for number in () if name in SIGNALS else (1, 2):
            cluster.servers[number].kill()
        return asyncio.run(seconds_away(cluster, tables, trouble))


def main(tables, runs):
    print(f"{'':<22}{'players':>8}{'median s':>10}{'most s':>8}")
    with running_postgres(find_postgres() or sys.exit(HOW_TO_GET), durable=True) as postgres:
        for name in (*SIGNALS, "alone, and restarted"):
            times = [each for _ in range(runs) for each in once(postgres, tables, name)]
            print(f"{name:<22}{len(times):>8}{median(times):>10.1f}{max(times):>8.1f}", flush=True)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--tables", type=int, default=50)
    parser.add_argument("--runs", type=int, default=3)
    given = parser.parse_args()
    main(given.tables, given.runs)
