import pytest

from tests.user_bots.running import PATIENT


@pytest.fixture(autouse=True)
def patient(monkeypatch):
    """However slow the machine is, bots load and a check plays all its rounds."""
    for limit in ("TO_LOAD", "_TO_CHECK"):
        monkeypatch.setattr(f"flashdown.cli.tournament.{limit}", PATIENT)


@pytest.fixture(autouse=True)
def cache(tmp_path_factory, monkeypatch):
    """Where a contest is kept without --save."""
    folder = tmp_path_factory.mktemp("cache")
    monkeypatch.setenv("XDG_CACHE_HOME", str(folder))  # For the commands that a test starts.
    monkeypatch.setattr("platformdirs.user_cache_path", lambda *_, **__: folder)
    return folder / "contests"
