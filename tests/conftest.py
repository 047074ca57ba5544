import os
import signal
from contextlib import suppress
from uuid import uuid4

import asyncpg
import pytest

from flashdown.export.downloads import cache_folder
from flashdown.user_bots.process import BotLimits
from scripts.chromium import HOW_TO_GET, BadSettingError, find_chromium
from scripts.ci import skips_fail
from scripts.postgres import HOW_TO_GET as HOW_TO_GET_POSTGRES
from scripts.postgres import find_postgres, running_postgres
from tests.user_bots.running import PATIENT


def pytest_addoption(parser):
    parser.addoption("--quick", action="store_true", help="leave out the tests marked slow")
    parser.addoption("--everywhere", action="store_true", help="add the tests marked everywhere")


def pytest_configure():
    # Tests start Python hundreds of times, and each would compile the package afresh.
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
    # nohup ignores SIGHUP, and a background job SIGINT. So would every program that a test starts and
    # then signals. A handler that does nothing is the same to this process, but is not inherited.
    for each in (signal.SIGHUP, signal.SIGINT):
        if signal.getsignal(each) is signal.SIG_IGN:
            signal.signal(each, lambda *_: None)


def pytest_itemcollected(item):
    if {"chromium_path", "postgres"} & set(item.fixturenames):
        item.add_marker("slow")
    if "start_engine" in item.fixturenames:
        item.add_marker("everywhere")


def pytest_collection_modifyitems(config, items):
    """Keeps to the tier, except in a file that the command line names."""
    named = {(config.invocation_params.dir / each.partition("::")[0]).resolve() for each in config.args}
    unwanted = set() if config.option.everywhere else {"everywhere"}
    if config.option.quick:
        unwanted.add("slow")
    kept, left_out = [], []
    for item in items:
        in_tier = unwanted.isdisjoint(mark.name for mark in item.iter_markers())
        (kept if in_tier or item.path.resolve() in named else left_out).append(item)
    items[:] = kept
    config.hook.pytest_deselected(items=left_out)


@pytest.fixture(scope="session", autouse=True)
def temporary_cache(tmp_path_factory):
    """Tests would replace the user's last fault, and push out their unfinished contests."""
    folder = tmp_path_factory.mktemp("user-cache") / "flashdown"
    folder.mkdir()
    with suppress(OSError):  # Only the export's downloads are shared, to be fetched once and not each run.
        (folder / "export").symlink_to(cache_folder(), target_is_directory=True)
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("XDG_CACHE_HOME", str(folder.parent))  # For the commands that a test starts.
        patch.setattr("platformdirs.user_cache_path", lambda *_, **__: folder)
        yield


@pytest.fixture(scope="session", autouse=True)
def patient_with_bots():
    """So that a loaded machine costs no healthy bot its move, or its time to load or to exit."""
    with pytest.MonkeyPatch.context() as patch:
        for module in ("user_bots.live", "cli.live_bots"):
            patch.setattr(f"flashdown.{module}.LIMITS", BotLimits(to_move=PATIENT, to_load=PATIENT))
        patch.setattr("flashdown.lab.batch.TO_LOAD", PATIENT)
        patch.setattr("flashdown.user_bots.process._TO_EXIT", PATIENT)
        yield


@pytest.fixture(scope="session")
def chromium_path():
    try:
        return find_chromium() or pytest.skip(f"No browser was found. {HOW_TO_GET}")
    except BadSettingError as error:
        problem = str(error)
    pytest.fail(problem, pytrace=False)


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    report = yield
    if report.skipped and not hasattr(report, "wasxfail") and skips_fail():
        report.outcome, report.longrepr = "failed", f"CI is set, so a skip fails. {report.longrepr[2]}"
    return report


@pytest.fixture(scope="session")
def postgres():
    programs = find_postgres() or pytest.skip(f"PostgreSQL was not found. {HOW_TO_GET_POSTGRES}")
    with running_postgres(programs) as running:
        yield running


@pytest.fixture
async def database(postgres):
    """The address of an empty database."""
    name = f"test_{uuid4().hex}"
    connection = await asyncpg.connect(postgres.url())
    await connection.execute(f"CREATE DATABASE {name}")
    await connection.close()
    return postgres.url(name)
