import re
import shutil
import subprocess
import sys
from unittest.mock import Mock

import pytest

from flashdown.cli import main as flashdown
from scripts import check, chromium, conda, offline, system, wine
from scripts.environment import ROOT
from scripts.programs import SetupError
from scripts.run import command_for


def write_program(path, text="exit 0"):
    path.write_text(f"#!/bin/sh\n{text}\n")
    path.chmod(0o755)
    return path


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("", "serve"),
        ("--port 9000", "serve --port 9000"),
        ("demo --seed 1", "demo --seed 1"),
        ("--version", "--version"),
        ("-h", "--help"),
        ("Help", "--help"),
        ("demo --help", "demo --help"),
    ],
)
def test_flags_go_to_serve_and_words_name_a_command(typed, meant):
    assert command_for(typed.split()) == meant.split()


@pytest.fixture
def unpacked(tmp_path):
    """The launchers in a folder with a space, and a PATH on which the only Python is too old."""
    root, path = tmp_path / "my games", tmp_path / "bin"
    shutil.copytree(ROOT / "scripts", root / "scripts")
    for name in ("run", "check", "run.command"):
        shutil.copy(ROOT / name, root)
    # `./run --help` sets up first. Here that only finds the Python which runs the tests.
    (root / "scripts/environment.py").write_text(
        (ROOT / "scripts/environment.py").read_text()
        + "\nclass Environment:\n    python = sys.executable\n    def prepare(self, with_checks): pass\n"
    )
    path.mkdir()
    for tool in ("sh", "dirname", "uname"):
        (path / tool).symlink_to(shutil.which(tool))
    write_program(path / "python3", '[ "$1" = --version ] && echo Python 3.9.2')
    return root, path


def launch(launcher, path, argument="--help"):
    pipes = {"input": "\n", "capture_output": True, "text": True}
    return subprocess.run([launcher, argument], cwd=path, env={"PATH": path}, **pipes)


@pytest.mark.parametrize("name", ["run", "check"])
def test_the_launcher_passes_over_an_old_python_and_says_if_there_is_no_other(unpacked, name):
    root, path = unpacked
    refused = launch(root / name, path)
    assert refused.returncode == 1
    assert "3.11 or later" in refused.stderr
    assert "found Python 3.9.2" in refused.stderr
    write_program(path / "python3.13", f'exec "{sys.executable}" "$@"')
    helped = launch(root / name, path)
    assert helped.returncode == 0
    assert f"./{name} " in helped.stdout
    assert name == "check" or all(command in helped.stdout for command in flashdown.commands)


@pytest.mark.parametrize(("has_tools", "found"), [("true", "Python 3.9.2"), ("false", "no python3")])
def test_a_macs_own_python_is_left_alone_if_it_would_only_ask_for_developer_tools(unpacked, has_tools, found):
    root, path = unpacked
    write_program(path / "xcode-select", has_tools)
    assert f"found {found}." in launch(root / "run", path).stderr


def test_the_macs_launcher_runs_from_any_folder_and_waits_only_after_an_error(unpacked):
    root, path = unpacked
    write_program(path / "python3", f'exec "{sys.executable}" "$@"')
    (root / "scripts/run.py").write_text("import sys; sys.exit(int(sys.argv[1]))")
    worked, failed = (launch(root / "run.command", path, status) for status in "03")
    assert (worked.returncode, worked.stderr) == (0, "")
    assert (failed.returncode, failed.stderr.strip()) == (3, "Press Return to finish.")


@pytest.fixture
def bare_machine(tmp_path, monkeypatch):
    """A machine whose only programs are those that a test writes in the folder returned."""
    monkeypatch.setenv("PATH", str(tmp_path))
    monkeypatch.delenv(chromium.SETTING, raising=False)
    monkeypatch.delenv("CI", raising=False)
    monkeypatch.setattr(chromium, "_usual_places", list)
    monkeypatch.setattr(conda, "TOOLS", tmp_path / "tools")
    monkeypatch.setattr(wine, "_OFF_THE_PATH", str(tmp_path))
    return tmp_path


def test_the_browser_is_one_that_starts_unless_the_setting_names_one(bare_machine, monkeypatch):
    write_program(bare_machine / "chromium", "exit 1")
    assert chromium.find_chromium() is None
    chrome = write_program(bare_machine / "google-chrome")
    assert chromium.find_chromium() == str(chrome)
    mine = write_program(bare_machine / "my browser")
    monkeypatch.setenv(chromium.SETTING, f' "{mine}" ')
    assert chromium.find_chromium() == str(mine)
    mine.unlink()
    with pytest.raises(chromium.BadSettingError, match="not a program"):
        chromium.find_chromium()


@pytest.mark.parametrize(("user", "installs"), [(0, True), (1000, False)])
def test_only_root_installs_what_is_missing(bare_machine, monkeypatch, user, installs):
    write_program(bare_machine / "apt-get")
    ran = Mock()
    monkeypatch.setattr(system, "succeeds", ran)
    monkeypatch.setattr(system.os, "geteuid", lambda: user)
    system.prepare_browser()
    system.prepare_nginx()
    system.prepare_caddy()
    system.prepare_node(bare_machine)
    words = {word for call in ran.call_args_list for word in call.args[0]}
    assert (
        words >= {"apt-get", "caddy", "chromium", "nginx-light", "nodejs", "npm"} if installs else not words
    )


@pytest.fixture
def pytest_runs(bare_machine, monkeypatch, capfd):
    """Runs `./check` where every lint passes. Gives its status, its output, and each pytest's arguments."""
    for tool in ("ruff", "lint-imports", "mypy"):
        write_program(bare_machine / tool)
    python = write_program(bare_machine / "python", 'echo "$@"')
    monkeypatch.setattr(check, "Environment", lambda: Mock(python=python))

    def run(*arguments):
        status, output = check.main(list(arguments)), capfd.readouterr().out
        return status, output, [line for line in output.splitlines() if "-m pytest" in line]

    return run


@pytest.mark.parametrize(("ci", "mypy", "status"), [("", 0, 0), ("true", 0, 1), ("", 1, 1)])
def test_check_goes_on_after_a_failure_and_names_each_skip(
    pytest_runs, bare_machine, monkeypatch, ci, mypy, status
):
    monkeypatch.setenv("CI", ci)
    write_program(bare_machine / "mypy", f"echo a wrong type >&2; exit {mypy}")
    found, output, (run,) = pytest_runs("-k", "duel")
    assert found == status
    assert run.startswith("-m pytest -k duel")
    assert re.search(rf"{'FAILED' if mypy else 'passed'}   mypy \(\d+ s\)", output)
    assert ("== mypy\na wrong type\n" in output) == bool(mypy)
    assert re.search(r"It took \d+ s in all", output)
    for skipped in (
        "bundle, Biome, tsc and client tests: Install Node",
        "browser tests: Install Chrome",
        "nginx tests: Install nginx",
        "Caddy tests: Install Caddy",
    ):
        assert f"skipped  {skipped}" in output


def test_a_quick_check_has_every_lint_and_needs_no_browser_or_database(pytest_runs):
    status, output, (run,) = pytest_runs("--quick", "-x")
    assert status == 0
    assert run.startswith("-m pytest --quick -x")
    assert "passed   mypy" in output
    assert "browser tests" not in output


@pytest.mark.parametrize(
    ("ci", "typed", "compared"),
    [("", "--everywhere", False), ("true", "", False), ("true", "--everywhere", True)],
)
def test_generated_files_are_built_first_and_only_all_of_ci_minds_stale_ones(
    pytest_runs, bare_machine, monkeypatch, ci, typed, compared
):
    monkeypatch.setenv("CI", ci)
    monkeypatch.setattr(system, "prepare_node", lambda _: None)
    monkeypatch.setattr(check, "ROOT", bare_machine)
    write_program(bare_machine / "node", 'echo "$@"; [ "$2" != --check ]')
    _, output, _ = pytest_runs(*typed.split())
    builds = ["-m scripts.wire_types", "scripts/bundle.mjs"]
    before_the_tests = [line for line in output.partition("== pytest")[0].splitlines() if "scripts" in line]
    assert before_the_tests == [f"{each} --check" for each in builds if compared] + builds
    assert ("FAILED   committed bundle" in output) == compared
    assert "passed   client tests" in output


@pytest.mark.parametrize(("typed", "shared"), [("", True), ("--quick", True), ("tests/rules", False)])
def test_only_a_run_with_no_pytest_arguments_is_shared_among_the_cores(pytest_runs, typed, shared):
    _, output, (run,) = pytest_runs(*typed.split())
    assert ("--numprocesses" in run) == shared
    assert "actionlint" not in output


def test_everywhere_adds_two_runs_in_namespaces_and_names_each_skip(pytest_runs, bare_machine):
    write_program(bare_machine / "unshare", 'echo unshare "$@"')
    status, output, (plain, everywhere, friends) = pytest_runs("--everywhere")
    assert status == 0
    assert plain.startswith("-m pytest --everywhere")
    assert plain.endswith(f"--ignore={check.FRIENDS} --ignore={check.OTHER_BROWSERS}")
    assert everywhere.startswith("unshare --net")
    assert everywhere.endswith("tests/everywhere")
    assert re.fullmatch(r"unshare --net .* type veth .*tests/friends", friends)
    for name in ("actionlint", "Firefox tests", "WebKit tests", "Windows tests", "TURN tests"):
        assert output.count(f"skipped  {name}: Install") == 1


def test_webrtc_is_never_tested_outside_a_namespace(pytest_runs):
    status, output, runs = pytest_runs(str(check.FRIENDS))
    assert (status, runs) == (0, [])
    assert "skipped  WebRTC tests: This system allows no network namespace" in output


def test_coturn_is_left_stopped_unless_it_was_there_before(bare_machine, monkeypatch):
    ran = Mock()
    monkeypatch.setattr(system, "succeeds", ran)
    monkeypatch.setattr(system, "_install_as_root", lambda _: write_program(bare_machine / "turnserver"))
    assert [system.prepare_coturn(), system.prepare_coturn()] == [None, None]
    assert [call.args[0] for call in ran.call_args_list] == [["systemctl", "disable", "--now", "coturn"]]


def test_a_named_test_of_everywhere_runs_alone_and_a_bad_workflow_fails(pytest_runs, bare_machine):
    write_program(bare_machine / "actionlint", "exit 1")
    status, output, (run,) = pytest_runs("--everywhere", str(check.OTHER_BROWSERS), "-k", "webkit")
    assert status == 1
    assert "FAILED   actionlint" in output
    assert run == f"-m pytest --everywhere {check.OTHER_BROWSERS} -k webkit"


@pytest.mark.parametrize(
    ("unshare", "begins"),
    [
        ("exit 0", ["unshare", "--net", "sh"]),
        ('[ "$2" = --map-root-user ]', ["unshare", "--net", "--map-root-user"]),
        ("exit 1", []),
    ],
)
def test_the_namespace_is_whichever_kind_the_system_allows(bare_machine, unshare, begins):
    write_program(bare_machine / "unshare", unshare)
    assert offline.loopback_only()[:3] == begins


def test_a_tool_comes_from_conda_forge_alone_and_a_failed_install_is_tried_again(bare_machine, monkeypatch):
    assert conda.make("tool", "tool") is None
    write_program(bare_machine / "micromamba")
    (conda.TOOLS / "tool").mkdir(parents=True)
    monkeypatch.setattr(conda.shutil, "rmtree", Mock())
    ran = Mock(side_effect=[False, True, True])
    monkeypatch.setattr(conda, "succeeds", ran)
    with pytest.raises(SetupError):
        conda.make("tool", "tool")
    for request, installs in (("tool", 2), ("tool", 2), ("tool=2", 3)):
        assert conda.make("tool", request) == conda.TOOLS / "tool"
        assert ran.call_count == installs
    assert ran.call_args.args[0][-4:] == ["--override-channels", "--channel", "conda-forge", "tool=2"]
