"""A command that only reads a file works where it may not write."""

import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from tests.records.helpers import STORED

pytestmark = pytest.mark.slow

STARTER = Path(__file__).parents[2] / "examples/starter_bot.py"


@pytest.mark.parametrize(
    "command",
    [
        "replay round-2.json",
        "referee round-2.json",
        "simulate --rules ours.toml --rounds 2 --players starter_bot.py:Starter,easy",
        "tournament . --rules ours.toml --rounds 1 --with easy",
    ],
    ids=lambda command: command.split()[0],
)
def test_nothing_is_written_beside_what_is_read(tmp_path, command):
    for file in (STORED / "round-2.json", STARTER):
        shutil.copy(file, tmp_path)
    (tmp_path / "ours.toml").write_text("hand_size = 3")
    before = set(tmp_path.iterdir())
    tmp_path.chmod(0o555)
    try:
        subprocess.run([sys.executable, "-m", "flashdown", *command.split()], cwd=tmp_path, check=True)
    finally:
        tmp_path.chmod(0o755)
    # Root may write anywhere. Python then keeps a bot's bytecode, but does without it otherwise.
    assert set(tmp_path.iterdir()) - {tmp_path / "__pycache__"} == before
