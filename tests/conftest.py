import pytest

from scripts.chromium import HOW_TO_GET, BadSettingError, find_chromium
from scripts.ci import skips_fail


@pytest.fixture(scope="session")
def chromium_path():
    try:
        path = find_chromium()
    except BadSettingError as error:
        pytest.fail(str(error), pytrace=False)
    if path is None:
        reason = f"No browser was found. {HOW_TO_GET}"
        if skips_fail():
            pytest.fail(reason, pytrace=False)
        pytest.skip(reason)
    return path
