"""The wheel that mypyc compiles passes the same tests of the rules and the library."""

import os
import shutil
import subprocess
import sys
import sysconfig
from pathlib import Path

import pytest

from scripts.compiled import install_compiled
from scripts.environment import ROOT

_HEADERS = Path(sysconfig.get_path("include"), "Python.h")


@pytest.mark.everywhere
@pytest.mark.timeout(1200)
@pytest.mark.skipif(
    not (shutil.which("cc") and _HEADERS.exists()), reason="needs a C compiler and Python's headers"
)
def test_the_rule_cases_and_the_library_tests_pass_compiled(tmp_path):
    install_compiled(tmp_path)
    assert not [*(ROOT / "src").rglob("*.so")]
    environment = os.environ | {"PYTHONPATH": str(tmp_path)}

    def run(*arguments):
        done = subprocess.run(
            [sys.executable, *arguments], cwd=ROOT, env=environment, capture_output=True, text=True
        )
        assert done.returncode == 0, done.stdout[-5000:] + done.stderr
        return done.stdout

    where = run("-c", "import flashdown.rules.play.match as match; print(match.__file__)").strip()
    assert Path(where).is_relative_to(tmp_path)
    assert where.endswith(".so")
    run(
        "-m",
        "pytest",
        "-q",
        "--everywhere",
        "-p",
        "no:cacheprovider",
        "tests/rules",
        "tests/library",
        "tests/records",
        "tests/table/play",
    )
