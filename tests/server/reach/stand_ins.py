"""Programs that print what `cloudflared` and `ssh` do, and reach no network."""

import json
import os
import signal
import sys

PROGRAM = """#!{python} -IS
import json, os, signal, sys
runs = json.loads({runs!r})
with open(sys.argv[0] + ".given", "w") as given:
    json.dump([sys.argv[1:], list(os.environ)], given)
with open(sys.argv[0] + ".runs", "a+") as log:
    print(os.getpid(), *sys.argv[1:], file=log)
    log.seek(0)
    steps = runs[min(len(log.readlines()), len(runs)) - 1]
signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGUSR1])
for step in steps:
    if step == "WAIT":
        signal.sigwait([signal.SIGUSR1])
    elif step == "LINGER":
        signal.signal(signal.SIGTERM, signal.SIG_IGN)
    else:
        print(step, file=sys.stdout if "tunneled" in step else sys.stderr, flush=True)
sys.exit(1)
"""
WAIT = "WAIT"  # Until the test says to go on.
LINGER = "LINGER"  # From here on it ignores a polite end.

_AT = "2026-02-03T13:19:49Z"
REGISTERED = f"{_AT} INF Registered tunnel connection connIndex=0 location=lax08 protocol=quic"
FORGOTTEN = f'{_AT} ERR Register tunnel error from server side error="Unauthorized: Tunnel not found"'
OFFLINE = 'failed to request quick Tunnel: Post "https://api.trycloudflare.com/tunnel": no such host'
WELCOME = "To set up and manage custom domains go to https://admin.localhost.run/\r"
UNKNOWN_KEY = "Host key verification failed.\r"


def created(name):
    return [
        f"{_AT} INF Subject to the Terms of Use (https://www.cloudflare.com/website-terms/)",
        f"{_AT} INF Requesting new quick Tunnel on trycloudflare.com...",
        f"{_AT} INF |  Your quick Tunnel has been created! Visit it at:  |",
        f"{_AT} INF |  https://{name}.trycloudflare.com                  |",
    ]


def tunneled(name):
    return f"{name}.lhr.life tunneled with tls termination, https://{name}.lhr.life\r"


class StandIn:
    def __init__(self, path, *runs):
        """Each run is a list of steps, after which the program fails. The last run repeats."""
        path.write_text(PROGRAM.format(python=sys.executable, runs=json.dumps(runs)))
        path.chmod(0o755)
        self._log = path.with_suffix(".runs")
        self._log.touch()

    @property
    def runs(self):
        return [line.partition(" ")[2] for line in self._log.read_text().splitlines()]

    @property
    def given(self):
        """The last run's arguments, and the names in its environment."""
        return json.loads(self._log.with_suffix(".given").read_text())

    @property
    def pids(self):
        return [int(line.split()[0]) for line in self._log.read_text().splitlines()]

    @property
    def alive(self):
        return [pid for pid in self.pids if _exists(pid)]

    def go_on(self):
        os.kill(self.pids[-1], signal.SIGUSR1)


def _exists(pid):
    try:
        os.kill(pid, 0)
    except ProcessLookupError:
        return False
    return True
