"""`flashdown serve` as a process of its own, on loopback."""

import json
import os
import re
import subprocess
import sys
from contextlib import contextmanager
from dataclasses import dataclass
from urllib.request import ProxyHandler, build_opener

SCREEN_SETTINGS = ("DISPLAY", "WAYLAND_DISPLAY", "SSH_CONNECTION", "FORCE_COLOR", "NO_COLOR")


def plain_environment(**settings):
    return {name: value for name, value in os.environ.items() if name not in SCREEN_SETTINGS} | settings


@dataclass
class Serving:
    process: subprocess.Popen
    banner: str
    url: str

    def fetch(self, path, body=None):
        with build_opener(ProxyHandler({})).open(self.url + path, body) as response:
            return response.read()

    def file(self, path):
        """One of the client's, from under its fingerprint."""
        return self.fetch(re.search(r"web-\w+/", self.fetch("").decode())[0] + path)

    def setup(self):
        return json.loads(self.file("setup.json"))


@contextmanager
def serving(folder, *flags, program=(sys.executable, "-m", "flashdown"), log=subprocess.PIPE, **settings):
    command = [*program, "serve", "--host", "127.0.0.1", "--port", "0", "--no-browser", "--data", "data"]
    with subprocess.Popen(
        [*command, *flags],
        cwd=folder,
        env=plain_environment(**settings),
        stdout=subprocess.PIPE,
        stderr=log,
        encoding="utf-8",
    ) as process:
        try:
            banner = ""
            while "Ctrl-C" not in banner:
                line = process.stdout.readline()
                assert line, process.stderr and process.stderr.read()
                banner += line
            yield Serving(process, banner, re.search(r"http://127\.0\.0\.1:\d+/", banner)[0])
        finally:
            process.kill()
