"""Real environments, with a pip that only notes what it was asked."""

import errno
import shutil
import sys
from unittest.mock import Mock

import pytest

from scripts import environment, programs
from scripts.environment import ROOT, Environment
from scripts.programs import SetupError

pytestmark = pytest.mark.slow

PIP = """
import os, sys
print("noise")
with open("asked", "a") as asked:
    print(*sys.argv[1:], file=asked)
if os.path.exists("killed"):
    os.kill(os.getpid(), 9)
sys.exit(os.path.exists("offline"))
"""


@pytest.fixture
def root(tmp_path, monkeypatch):
    def install_pip(python):
        pip = next(python.parent.parent.glob("lib/*/site-packages")) / "pip"
        pip.mkdir()
        (pip / "__init__.py").touch()
        (pip / "__main__.py").write_text(PIP)

    monkeypatch.setattr(environment, "install_pip", install_pip)
    root = tmp_path / "my games"
    root.mkdir()
    for name in ("pyproject.toml", "constraints.txt"):
        shutil.copy(ROOT / name, root)
    Environment(root).prepare(with_checks=False)
    (root / ".venv/old").touch()
    return root


def installs(root, with_checks=False):
    (root / "asked").write_text("")
    Environment(root).prepare(with_checks)
    return (root / "asked").read_text()


def test_a_second_run_installs_and_prints_nothing(root, capfd):
    capfd.readouterr()
    assert not installs(root)
    assert capfd.readouterr() == ("", "")


def test_the_checks_add_their_tools_once_and_keep_off_standard_output(root, capfd):
    assert " pytest " in installs(root, with_checks=True)
    assert capfd.readouterr().out == ""
    assert not installs(root, with_checks=True)
    assert not installs(root)


@pytest.mark.parametrize(("name", "old"), [("constraints.txt", "click=="), ("pyproject.toml", "click>=")])
def test_changed_dependencies_are_installed_in_place(root, name, old):
    (root / name).write_text((root / name).read_text().replace(old, f"{old}1"))
    assert installs(root)
    assert (root / ".venv/old").exists()


def test_a_moved_environment_is_made_again(root):
    moved = root.rename(root.with_name("elsewhere"))
    assert installs(moved)
    assert not (moved / ".venv/old").exists()


@pytest.mark.parametrize("lost", ["bin", "lib"])
def test_a_broken_environment_is_made_again(root, lost):
    shutil.rmtree(root / ".venv" / lost)
    assert installs(root)
    assert not (root / ".venv/old").exists()


@pytest.mark.parametrize(("trouble", "kept"), [("offline", True), ("killed", False)])
def test_a_failed_install_is_tried_again(root, trouble, kept):
    (root / trouble).touch()
    with pytest.raises(SetupError, match="pip failed"):
        installs(root, with_checks=True)
    (root / trouble).unlink()
    assert installs(root, with_checks=True)
    assert (root / ".venv/old").exists() == kept


def test_on_windows_set_up_waits_its_turn_and_uses_that_systems_paths(root, monkeypatch):
    waited = OSError(errno.EACCES, "another run has the lock")
    monkeypatch.setattr(environment, "time", Mock())
    monkeypatch.setitem(sys.modules, "msvcrt", msvcrt := Mock(locking=Mock(side_effect=[waited, None])))
    monkeypatch.setitem(sys.modules, "fcntl", None)
    monkeypatch.setattr(environment, "sys", Mock(platform="win32"))
    monkeypatch.setattr(environment, "succeeds", probe := Mock(return_value=True))
    assert not installs(root)
    assert msvcrt.locking.call_count == 2
    assert probe.call_args.args[0][0] == root / ".venv/Scripts/python.exe"


def test_on_windows_run_waits_for_the_program_and_passes_on_its_status(monkeypatch):
    monkeypatch.setattr(programs, "sys", Mock(platform="win32", exit=sys.exit))
    monkeypatch.setattr(programs, "signal", Mock())
    monkeypatch.setattr(programs, "os", None)
    with pytest.raises(SystemExit, match="9"):
        programs.become([sys.executable, "-c", "import sys; sys.exit(len(sys.argv[1]))", "two words"])


def test_the_windows_launcher_has_that_systems_line_ends():
    text = (ROOT / "run.cmd").read_bytes()
    assert text.isascii()
    assert text.count(b"\r\n") == text.count(b"\n")
