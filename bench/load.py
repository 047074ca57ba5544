"""What a move costs the server under load, beside a bare relay. It needs Linux.

    .venv/bin/python -m bench.load [--tables N] [--runs N] [--seconds N] [--postgres]

Real games are played over real sockets on loopback, with storage on. A move is any message that changes
the table: a play, a draw, a press, a call, a press in a race. CPU is the server process's own, with its
heartbeats, storage thread and system time. Latency runs from sending a move to the last update.
"""

import argparse
import asyncio
import gc
import os
import resource
import socket
import subprocess
import sys
import tempfile
import time
from collections import defaultdict
from itertools import compress
from pathlib import Path
from statistics import median, quantiles

import uvloop
from aiohttp import ClientError, ClientSession, TCPConnector

from bench.load_players import GameTable, RelayTable, Tally
from scripts.postgres import HOW_TO_GET, find_postgres, running_postgres

WARM_UP = 12  # Seconds, which take in the opening count and the first races.


class Run:
    def __init__(self, http):
        self.http, self.tally = http, Tally()


def cpu_seconds(process):
    fields = Path(f"/proc/{process.pid}/stat").read_text().rpartition(")")[2].split()
    return (int(fields[11]) + int(fields[12])) / os.sysconf("SC_CLK_TCK")


def database_seconds(postgres):
    """Of all its processes, with those that have ended."""
    if postgres is None:
        return 0
    main = postgres.process.pid
    family = [main, *Path(f"/proc/{main}/task/{main}/children").read_text().split()]
    stats = [Path(f"/proc/{each}/stat").read_text().rpartition(")")[2].split() for each in family]
    return sum(int(ticks) for fields in stats for ticks in fields[11:15]) / os.sysconf("SC_CLK_TCK")


def memory_bytes(process):
    return int(Path(f"/proc/{process.pid}/statm").read_text().split()[1]) * resource.getpagesize()


async def until_up(http):
    for _ in range(200):
        try:
            return (await http.get("/healthz")).release()
        except ClientError:
            await asyncio.sleep(0.05)
    raise SystemExit("The server did not start.")


async def measure(process, port, table_kind, count, seconds, postgres):
    async with ClientSession(f"http://127.0.0.1:{port}", connector=TCPConnector(limit=0)) as http:
        await until_up(http)
        run, empty = Run(http), memory_bytes(process)
        tables = [table_kind(run, number) for number in range(count)]
        # Arrivals are spread over whole seconds, as real ones are, or the heartbeats would come in sweeps.
        span, arrivals, began = max(count // 200, 1), [], time.perf_counter()
        for place, table in enumerate(tables):
            await asyncio.sleep(began + span * place / count - time.perf_counter())
            arrivals.append(asyncio.create_task(table.arrive()))
        tables = list(compress(tables, await asyncio.gather(*arrivals)))
        playing = [asyncio.create_task(each.keep_playing(place / count)) for place, each in enumerate(tables)]
        await asyncio.sleep(WARM_UP)
        run.tally, cpu = Tally(drops=run.tally.drops), cpu_seconds(process)
        database = database_seconds(postgres)
        await asyncio.sleep(seconds)
        database = database_seconds(postgres) - database
        tally, run.tally = run.tally, Tally()
        cpu, memory = cpu_seconds(process) - cpu, memory_bytes(process) - empty
        process.kill()
        for task in playing + [page.reader for table in tables for page in table.pages]:
            task.cancel()
    if (moves := len(tally.latencies)) < 2:
        raise SystemExit(
            f"Nothing to measure: {len(tables)} of {count} tables sat down, and made {moves} moves."
        )
    return {
        "moves/s": moves / seconds,
        "CPU us/move": cpu / moves * 1e6,
        "database us": database / moves * 1e6,
        "kB/table": memory / len(tables) / 1000,
        "p50 ms": median(tally.latencies) * 1000,
        "p99 ms": quantiles(tally.latencies, n=100)[-1] * 1000,
        "update B": tally.update_bytes / tally.updates,
        "updates/move": tally.updates / moves,
        "unseated": count - len(tables),
        "refused": tally.refusals,
        "dropped": tally.drops,
    }


def run_once(command, table_kind, count, seconds, postgres=None):
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    with tempfile.TemporaryDirectory() as folder:
        arguments = [sys.executable, "-m", *command.format(port=port).split()]
        settings = {"FLASHDOWN_DATA": folder, "FLASHDOWN_LOG_LEVEL": "warning"}
        # All the players come from one address.
        limits = ("NEW_TABLES_PER_HOUR", "SOCKETS_PER_ADDRESS", "WRONG_CODES_PER_MINUTE")
        settings |= {f"FLASHDOWN_{limit}": "0" for limit in limits}
        with subprocess.Popen(arguments, stdout=subprocess.DEVNULL, env=os.environ | settings) as process:
            gc.disable()  # The players' own pauses would count as the server's.
            try:
                return uvloop.run(measure(process, port, table_kind, count, seconds, postgres))
            finally:
                process.kill()
                gc.enable()
                gc.collect()


def show(name, figures):
    print(f"{name:<22}" + "".join(f"{value:>13.1f}" for value in figures.values()), flush=True)


def main(count, runs, seconds, with_postgres):
    most = resource.getrlimit(resource.RLIMIT_NOFILE)[1]
    resource.setrlimit(resource.RLIMIT_NOFILE, (most, most))
    serve = "flashdown serve --host 127.0.0.1 --port {port} --no-browser"
    results = defaultdict(list)
    programs = with_postgres and (find_postgres() or sys.exit(HOW_TO_GET))
    for number in range(1, runs + 1):
        game = run_once(serve, GameTable, count, seconds)
        relay = run_once(f"bench.relay {{port}} {game['update B']:.0f}", RelayTable, count, seconds)
        if number == 1:
            print(f"{count} tables".ljust(22) + "".join(f"{name:>13}" for name in game))
        done = {"game": game, "relay": relay}
        if programs:
            with running_postgres(programs, durable=True) as postgres:
                command = f"{serve} --database {postgres.url()}"
                done["postgres"] = run_once(command, GameTable, count, seconds, postgres)
        for name, figures in done.items():
            results[name].append(figures)
            show(f"{name}, run {number}", figures)
    medians = {
        name: {key: median(run[key] for run in own) for key in own[0]} for name, own in results.items()
    }
    for name, figures in medians.items():
        show(f"{name}, median", figures)
    ratio = medians["game"]["CPU us/move"] / medians["relay"]["CPU us/move"]
    print(f"CPU a move: {ratio:.2f} times the relay's")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--tables", type=int, default=1000)
    parser.add_argument("--runs", type=int, default=5)
    parser.add_argument("--seconds", type=int, default=20, help="measured, in each run")
    parser.add_argument("--postgres", action="store_true", help="also with a PostgreSQL of its own")
    given = parser.parse_args()
    main(given.tables, given.runs, given.seconds, given.postgres)
