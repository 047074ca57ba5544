"""`./check`: every lint and test. It goes on after a failure, and sums up at the end."""

import os
import subprocess
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Final, Literal

from scripts import system
from scripts.ci import skips_fail
from scripts.conda import find_tool
from scripts.environment import ROOT, Environment
from scripts.offline import loopback_only
from scripts.programs import SetupError, note, run_main

HELP: Final = """\
Sets up, and runs Ruff, mypy, import-linter, Biome, tsc and pytest.

  ./check [PYTEST ARGUMENTS]    For example: ./check tests/rules -x
  ./check --quick               The lints and the fast tests, in under a minute
  ./check --everywhere          Also Firefox, WebKit, Windows' Python under Wine, and actionlint

Biome, tsc and the export need Node, the browser tests Chrome or Chromium, and others nginx and PostgreSQL.
As root with apt, what is missing is installed, and --everywhere fetches the rest with micromamba.
Otherwise those checks are skipped and named.
With CI=true a skip fails."""

# What --quick leaves out: whatever needs a browser, a database or another process, or plays at length.
SLOW_TESTS: Final = (
    "tests/bots",
    "tests/browser",
    "tests/cli",
    "tests/cluster",
    "tests/export",
    "tests/library/test_docs.py",
    "tests/library/test_simulate.py",
    "tests/rules/test_properties.py",
    "tests/scripts/test_environment.py",
    "tests/server/test_programs.py",
    "tests/store/test_backup.py",
    "tests/store/test_both.py",
    "tests/store/test_postgres.py",
    "tests/table/people/test_fairness_bench.py",
    "tests/table/play/test_house_rules.py::test_bots_finish_rounds_under_any_mix_of_rules",
    "tests/table/test_soak.py",
    "tests/terminal/test_app.py",
    "tests/test_packaging.py",
    "tests/tournament",
)
EVERYWHERE: Final = ROOT / "tests/everywhere"  # pytest passes it over unless it is named.
# Each worker has a browser and a database of its own, hence the limit.
ON_EVERY_CORE: Final = ("--numprocesses=logical", "--maxprocesses=4")


@dataclass(frozen=True)
class Result:
    name: str
    outcome: Literal["passed", "FAILED", "skipped"]
    advice: str = ""


def main(arguments: list[str]) -> int:
    if arguments and arguments[0] in ("-h", "--help", "help"):
        print(HELP)
        return 0
    environment = Environment()
    environment.prepare(with_checks=True)
    tools = environment.python.parent
    os.environ["PATH"] = f"{tools}{os.pathsep}{os.environ.get('PATH', os.defpath)}"
    for_pytest = [_from_root(each) for each in arguments if each not in ("--quick", "--everywhere")]
    named = [Path(each.partition("::")[0]) for each in for_pytest]
    only_everywhere = any(path.is_relative_to(EVERYWHERE) for path in named)
    pytest = [str(environment.python), "-m", "pytest"]
    missing = {}
    if "--quick" in arguments:
        for_pytest = for_pytest or [*ON_EVERY_CORE]
        for_pytest += [f"--{'deselect' if '::' in each else 'ignore'}={each}" for each in SLOW_TESTS]
    elif not only_everywhere:
        # An idle worker takes tests from a busy one, so none is left with a tail of slow ones.
        for_pytest = for_pytest or [*ON_EVERY_CORE, "--dist=worksteal"]
        missing = {
            "browser tests": system.prepare_browser(),
            "nginx tests": system.prepare_nginx(),
            "PostgreSQL tests": system.prepare_postgres(),
        }
    results = [
        run_check("Ruff check", [tools / "ruff", "check"]),
        run_check("Ruff format", [tools / "ruff", "format", "--check"]),
        run_check("mypy", [tools / "mypy"]),
        run_check("import-linter", [tools / "lint-imports"]),
        *_check_client(),
    ]
    if only_everywhere:
        results += _check_everywhere(environment.python, [*pytest, *for_pytest])
    else:
        results.append(run_check("pytest", [*pytest, *for_pytest]))
        if "--everywhere" in arguments:
            pytest += [*ON_EVERY_CORE, "--dist=loadgroup", str(EVERYWHERE)]
            results += _check_everywhere(environment.python, pytest)
    results += [Result(name, "skipped", advice) for name, advice in missing.items() if advice]
    return sum_up(results)


def run_check(name: str, command: Sequence[str | Path]) -> Result:
    print(f"\n== {name}", flush=True)
    try:
        return Result(name, "FAILED" if subprocess.call(command, cwd=ROOT) else "passed")
    except OSError as error:
        return Result(name, "FAILED", f"{error}. Delete .venv and node_modules to set up afresh.")


def sum_up(results: Sequence[Result]) -> int:
    """Returns the exit status."""
    print("\n== Summary")
    for result in results:
        print(f"{result.outcome:<8} {result.name}{': ' if result.advice else ''}{result.advice}")
    outcomes = {result.outcome for result in results}
    if "skipped" in outcomes and skips_fail():
        print("CI is set, so a skipped check fails.")
        return 1
    return int("FAILED" in outcomes)


def _check_client() -> list[Result]:
    checks = {"Biome": ["biome", "check", "--error-on-warnings"], "tsc": ["tsc"]}
    try:
        if no_node := system.prepare_node(ROOT):
            return [Result(name, "skipped", no_node) for name in checks]
    except SetupError as error:
        return [Result(name, "FAILED", str(error)) for name in checks]
    tools = ROOT / "node_modules/.bin"
    return [run_check(name, [tools / tool, *flags]) for name, (tool, *flags) in checks.items()]


def _check_everywhere(python: Path, pytest: list[str]) -> list[Result]:
    workflows = _not_ready("actionlint", system.prepare_actionlint) or run_check(
        "actionlint", [str(find_tool("actionlint")), *sorted(ROOT.glob(".github/workflows/*.yml"))]
    )
    types = [  # The package alone, since the checks' own scripts do not run on Windows.
        run_check(f"mypy for {name}", [python, "-m", "mypy", "src", f"--platform={platform}"])
        for name, platform in (("Windows", "win32"), ("macOS", "darwin"))
    ]
    missing = [
        _not_ready("Firefox tests", system.prepare_firefox),
        _not_ready("WebKit tests", system.prepare_webkit),
        _not_ready("exported app's tests", lambda: system.prepare_export(python)),
        _not_ready("Windows tests", lambda: system.prepare_windows(python)),
    ]
    system.prepare_namespaces()
    if not (offline := loopback_only()):
        note("This system allows no network namespace, so the browsers can reach the internet.")
    return [workflows, *types, run_check("pytest everywhere", [*offline, *pytest]), *filter(None, missing)]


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
