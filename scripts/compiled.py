"""Installs the compiled wheel in a folder, for its tests and the benchmark. It needs no network."""

import os
import subprocess
import sys
from pathlib import Path

from scripts.environment import ROOT


def install_compiled(folder: Path) -> None:
    offline = ["--quiet", "--no-index", "--no-deps", "--no-build-isolation", "--no-cache-dir"]
    command = [sys.executable, "-m", "pip", "install", *offline, "--target", str(folder), str(ROOT)]
    subprocess.run(command, env=os.environ | {"HATCH_BUILD_HOOKS_ENABLE": "1"}, check=True)
