"""What `tests/conftest.py` does for every test."""

import re
import subprocess
import sys

import pytest

from scripts.environment import ROOT

pytestmark = pytest.mark.slow

TIERS = """
import pytest
def test_fast(): pass
@pytest.mark.slow
def test_slow(): pass
def test_browser(chromium_path): pass
@pytest.mark.everywhere
def test_heavy(): pass
"""
SIGNALS = """
import subprocess
def test_it():
    for number in (1, 2):
        assert subprocess.call(["sh", "-c", f"kill -{number} $$"]) == -number
"""


def run_pytest(*arguments, before=()):
    command = [*before, sys.executable, "-m", "pytest", "-p", "tests.conftest", "-c", "pyproject.toml"]
    return subprocess.run([*command, *arguments], cwd=ROOT, capture_output=True, text=True)


@pytest.mark.parametrize(
    ("flags", "named", "chosen"),
    [
        ("--quick", "", "fast"),
        ("", "", "fast slow browser"),
        ("--everywhere", "", "fast slow browser heavy"),
        ("--quick", "test_tiers.py", "fast slow browser heavy"),
        ("", "test_tiers.py::test_heavy", "heavy"),
    ],
)
def test_markers_choose_the_tier_and_a_named_test_always_runs(tmp_path, flags, named, chosen):
    (tmp_path / "test_tiers.py").write_text(TIERS)
    listed = run_pytest("--collect-only", "-q", *flags.split(), tmp_path / named).stdout
    assert re.findall(r"::test_(\w+)", listed) == chosen.split()


def test_a_tests_programs_hear_signals_that_pytest_was_told_to_ignore(tmp_path):
    (tmp_path / "test_signals.py").write_text(SIGNALS)
    result = run_pytest(tmp_path, before=["sh", "-c", 'trap "" HUP INT; exec "$@"', "sh"])
    assert result.returncode == 0, result.stdout


@pytest.mark.parametrize(("ci", "status"), [("", 0), ("true", 1)])
def test_a_skipped_test_fails_in_ci(tmp_path, monkeypatch, ci, status):
    monkeypatch.setenv("CI", ci)
    (tmp_path / "test_skip.py").write_text("import pytest\ndef test_it(): pytest.skip('no browser')")
    result = run_pytest(tmp_path)
    assert result.returncode == status
    assert "no browser" in result.stdout
