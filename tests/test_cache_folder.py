"""Tests leave the user's own contests and last fault alone."""

import subprocess
import sys
from pathlib import Path

import platformdirs


def test_a_command_in_this_process_has_a_temporary_cache(tmp_path_factory):
    folder = platformdirs.user_cache_path("flashdown", appauthor=False)
    assert folder.is_relative_to(tmp_path_factory.getbasetemp())


if sys.platform == "linux":  # Elsewhere the system may name the folder, whatever the environment says.

    def test_so_has_a_command_that_a_test_starts(tmp_path_factory):
        code = "import platformdirs; print(platformdirs.user_cache_path('flashdown'))"
        folder = subprocess.check_output([sys.executable, "-c", code], text=True).strip()
        assert Path(folder).is_relative_to(tmp_path_factory.getbasetemp())
