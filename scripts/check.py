"""`./check`: every lint and test. It goes on after a failure, and sums up at the end."""

import os
import subprocess
import time
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path
from typing import Final, Literal

from scripts import system
from scripts.ci import skips_fail
from scripts.conda import find_tool
from scripts.environment import ROOT, Environment
from scripts.offline import NO_NAMESPACE, closed_network, loopback_only
from scripts.programs import SetupError, note, run_main

HELP: Final = """\
Sets up, builds the client, and runs Ruff, mypy, import-linter, Biome, tsc, node --test and pytest.

  ./check [PYTEST ARGUMENTS]    For example: ./check tests/rules -x
  ./check --quick               The lints and the fast tests, in under a minute
  ./check --everywhere          Also the heaviest tests, WebRTC, Firefox, WebKit, Windows and actionlint

The client's checks and the export need Node, the browser tests Chrome or Chromium,
and others nginx, Caddy, PostgreSQL and coturn.
As root with apt, what is missing is installed, and --everywhere fetches the rest with micromamba.
Otherwise those checks are skipped and named.
With CI=true a skip fails."""

OTHER_BROWSERS: Final = ROOT / "tests/everywhere"  # They run apart, since a browser may call home.
FRIENDS: Final = ROOT / "tests/friends"  # So do these, on a network of their own.
# Each worker has a browser and a database of its own, hence the limit.
ON_EVERY_CORE: Final = ("--numprocesses=logical", "--maxprocesses=4")

Checks = dict[str, Sequence[str | Path]]  # By name, the command.


@dataclass(frozen=True)
class Result:
    name: str
    outcome: Literal["passed", "FAILED", "skipped"]
    advice: str = ""
    seconds: float | None = None
    output: str = ""  # If it was held back.


def main(arguments: list[str]) -> int:
    if arguments and arguments[0] in ("-h", "--help", "help"):
        print(HELP)
        return 0
    began = time.monotonic()
    environment = Environment()
    environment.prepare(with_checks=True)
    python, tools = environment.python, environment.python.parent
    os.environ["PATH"] = f"{tools}{os.pathsep}{os.environ.get('PATH', os.defpath)}"
    everywhere = "--everywhere" in arguments

    builds: Checks = {"wire types": [python, "-m", "scripts.wire_types"]}
    lints: Checks = {
        "mypy": [tools / "mypy"],
        "Ruff check": [tools / "ruff", "check"],
        "Ruff format": [tools / "ruff", "format", "--check"],
        "import-linter": [tools / "lint-imports"],
    }
    missing = [_not_ready("bundle, Biome, tsc and client tests", lambda: system.prepare_node(ROOT))]
    if not any(missing):
        builds["bundle"] = ["node", "scripts/bundle.mjs"]
        lints |= _client_lints()
    if everywhere:
        lints |= _lints_for_other_systems(python)
        missing.append(_not_ready("actionlint", system.prepare_actionlint))
        if actionlint := find_tool("actionlint"):
            lints["actionlint"] = [actionlint, *sorted(ROOT.glob(".github/workflows/*.yml"))]
        if skips_fail():
            builds = {f"committed {name}": [*build, "--check"] for name, build in builds.items()} | builds
    tests, missing_for_tests = _prepare_tests(python, arguments)

    results = [run_check(name, build) for name, build in builds.items()]
    results += _run_side_by_side(tests, lints)
    return sum_up([*results, *filter(None, missing + missing_for_tests)], time.monotonic() - began)


def run_check(name: str, command: Sequence[str | Path], hold_output: bool = False) -> Result:
    if not hold_output:
        print(f"\n== {name}", flush=True)
    began, out = time.monotonic(), subprocess.PIPE if hold_output else None
    try:
        done = subprocess.run(command, cwd=ROOT, stdout=out, stderr=subprocess.STDOUT, errors="replace")
    except OSError as error:
        return Result(name, "FAILED", f"{error}. Delete .venv and node_modules to set up afresh.")
    seconds = time.monotonic() - began
    return Result(name, "FAILED" if done.returncode else "passed", seconds=seconds, output=done.stdout or "")


def sum_up(results: Sequence[Result], seconds: float) -> int:
    """Returns the exit status."""
    print("\n== Summary")
    for result in results:
        took = "" if result.seconds is None else f" ({_as_time(result.seconds)})"
        print(f"{result.outcome:<8} {result.name}{took}{': ' if result.advice else ''}{result.advice}")
    print(f"It took {_as_time(seconds)} in all.")
    outcomes = {result.outcome for result in results}
    if "skipped" in outcomes and skips_fail():
        print("CI is set, so a skipped check fails.")
        return 1
    return int("FAILED" in outcomes)


def _as_time(seconds: float) -> str:
    minutes, rest = divmod(round(seconds), 60)
    return f"{minutes} min {rest} s" if minutes else f"{rest} s"


def _run_side_by_side(tests: Checks, lints: Checks) -> list[Result]:
    """The tests show their progress. What a failed lint has to say comes after them."""
    beside = ThreadPoolExecutor(2)
    try:
        linting = [beside.submit(run_check, name, lint, hold_output=True) for name, lint in lints.items()]
        tested = [run_check(name, test) for name, test in tests.items()]
        linted = [each.result() for each in linting]
    finally:
        beside.shutdown(cancel_futures=True)  # Ctrl-C starts no more.
    for result in linted:
        if result.outcome == "FAILED":
            print(f"\n== {result.name}\n{result.output}", end="")
    return linted + tested


def _client_lints() -> Checks:
    tools = ROOT / "node_modules/.bin"
    return {
        "Biome": [tools / "biome", "check", "--error-on-warnings"],
        "tsc": [tools / "tsc"],
        "client tests": ["node", "--test", *sorted(ROOT.glob("tests/client/*.test.js"))],
    }


def _lints_for_other_systems(python: Path) -> Checks:
    """The package alone, since the checks' own scripts do not run on Windows."""
    mypy = [str(python), "-m", "mypy", "src"]
    return {
        f"mypy for {name}": [*mypy, f"--platform={platform}", f"--cache-dir=.mypy_cache/{platform}"]
        for name, platform in (("Windows", "win32"), ("macOS", "darwin"))
    }


def _prepare_tests(python: Path, arguments: list[str]) -> tuple[Checks, list[Result | None]]:
    """Gives the runs of pytest, and what they will lack."""
    tier = [each for each in arguments if each in ("--quick", "--everywhere")]
    chosen = [_from_root(each) for each in arguments if each not in tier]
    named = [path for each in chosen if (path := Path(each.partition("::")[0])).is_relative_to(ROOT)]
    pytest = [str(python), "-m", "pytest"]
    if any(path.is_relative_to(OTHER_BROWSERS) for path in named):
        return _prepare_other_browsers(python, chosen)
    if any(path.is_relative_to(FRIENDS) for path in named):
        return _prepare_friends(python, chosen)

    # An idle worker takes tests from a busy one, so none is left with a tail of slow ones.
    chosen = chosen or [*ON_EVERY_CORE, "--dist=worksteal"]
    apart = [f"--ignore={folder}" for folder in (FRIENDS, OTHER_BROWSERS)]
    tests: Checks = {"pytest": [*pytest, *tier, *chosen, *apart]}
    missing = []
    if "--quick" not in tier:
        missing += [
            _not_ready("browser tests", system.prepare_browser),
            _not_ready("nginx tests", system.prepare_nginx),
            _not_ready("Caddy tests", system.prepare_caddy),
            _not_ready("PostgreSQL tests", system.prepare_postgres),
        ]
    if "--everywhere" in tier:
        missing.append(_not_ready("Windows tests", lambda: system.prepare_windows(python)))
        if not named:
            whole = [*ON_EVERY_CORE, "--dist=loadgroup", str(OTHER_BROWSERS)]
            for more_tests, more_missing in (
                _prepare_other_browsers(python, whole),
                _prepare_friends(python, [str(FRIENDS)]),  # One at a time, since they keep real time.
            ):
                tests |= more_tests
                missing += [each for each in more_missing if each not in missing]
    return tests, missing


def _prepare_other_browsers(python: Path, chosen: list[str]) -> tuple[Checks, list[Result | None]]:
    missing = [
        _not_ready("Firefox tests", system.prepare_firefox),
        _not_ready("WebKit tests", system.prepare_webkit),
        _not_ready("exported app's tests", lambda: system.prepare_export(python)),
    ]
    system.prepare_namespaces()
    if not (offline := loopback_only()):
        note("This system allows no network namespace, so the browsers can reach the internet.")
    command = [*offline, str(python), "-m", "pytest", "--everywhere", *chosen]
    return {"pytest in Firefox and WebKit": command}, missing


def _prepare_friends(python: Path, chosen: list[str]) -> tuple[Checks, list[Result | None]]:
    system.prepare_namespaces()
    if not (closed := closed_network()):
        return {}, [Result("WebRTC tests", "skipped", NO_NAMESPACE)]
    missing = [
        _not_ready("browser tests", system.prepare_browser),
        _not_ready("Firefox tests", system.prepare_firefox),
        _not_ready("TURN tests", system.prepare_coturn),
        _not_ready("exported app's tests", lambda: system.prepare_export(python)),
    ]
    return {"pytest over WebRTC": [*closed, str(python), "-m", "pytest", "--everywhere", *chosen]}, missing


def _not_ready(name: str, prepare: Callable[[], str | None]) -> Result | None:
    try:
        advice = prepare()
    except SetupError as error:
        return Result(name, "FAILED", str(error))
    return Result(name, "skipped", advice) if advice else None


def _from_root(argument: str) -> str:
    """A test's path is typed from the caller's folder, but pytest runs in the project's."""
    path, separator, test = argument.partition("::")
    is_path = ("/" in path or path.endswith(".py") or path == ".") and Path(path).exists()
    return f"{Path(path).resolve()}{separator}{test}" if is_path else argument


if __name__ == "__main__":
    run_main(main)
