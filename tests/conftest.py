from uuid import uuid4

import asyncpg
import pytest

from scripts.chromium import HOW_TO_GET, BadSettingError, find_chromium
from scripts.ci import skips_fail
from scripts.postgres import HOW_TO_GET as HOW_TO_GET_POSTGRES
from scripts.postgres import find_postgres, running_postgres

collect_ignore = ["everywhere"]  # Slow and heavy, so it runs only when named, as `./check --everywhere` does.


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
