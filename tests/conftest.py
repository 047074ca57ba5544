import pytest

from scripts.chromium import HOW_TO_GET, BadSettingError, find_chromium
from scripts.ci import skips_fail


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
