"""Real servers on one database, behind `deploy/nginx-cluster.conf`."""

import sys
from contextlib import ExitStack, contextmanager

from scripts.postgres import free_port
from tests.cli.nginx import running_nginx
from tests.cli.serving import serving

# The real command, without the waits that only pace a game for people.
BRISK = (
    sys.executable,
    "-c",
    "from flashdown import cli; from flashdown.table import timing;"
    "timing.COUNT_IN = timing.LOT_DRAWN_IN = timing.RESULT_SHOWN = 0; cli.main()",
)
_SETTINGS = {"FLASHDOWN_TRUST_PROXY": "1", "FLASHDOWN_SOCKETS_PER_ADDRESS": "0"}
_SETTINGS |= {
    "FLASHDOWN_WRONG_CODES_PER_MINUTE": "0"
}  # A hundred players come back from one address at once.


class Cluster:
    def __init__(self, database, folder, stack):
        self._database, self._folder, self._stack = database, folder, stack
        self._ports, self.servers = [], {}
        for number in range(3):
            self.start(number)
        self.nginx = stack.enter_context(running_nginx("nginx-cluster.conf", self._upstreams(), folder))

    def start(self, number):
        """Starts a server again on its port, or a new one."""
        if number == len(self._ports):
            self._ports.append(free_port())
        log = self._stack.enter_context((self._folder / f"server-{number}.log").open("a"))
        flags = ("--database", self._database, "--port", str(self._ports[number]))
        started = serving(self._folder, *flags, program=BRISK, log=log, **_SETTINGS)
        self.servers[number] = self._stack.enter_context(started).process

    def add(self):
        self.start(len(self._ports))
        self.nginx.configure(self._upstreams())

    def logs(self):
        return "".join(file.read_text() for file in sorted(self._folder.glob("server-*.log")))

    def _upstreams(self):
        first, second, *others = (f"127.0.0.1:{port}" for port in self._ports)
        last = " max_fails=0; server ".join(others)
        return {"127.0.0.1:8001": first, "127.0.0.1:8002": second, "127.0.0.1:8003": last}


@contextmanager
def running_cluster(database, folder):
    with ExitStack() as stack:
        yield Cluster(database, folder, stack)
