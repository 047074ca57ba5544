import pytest


def everywhere(*cases):
    """The cases of a sweep that only `./check --everywhere` runs. A tuple holds one case's arguments."""
    rows = [case if isinstance(case, tuple) else (case,) for case in cases]
    return [pytest.param(*row, marks=pytest.mark.everywhere) for row in rows]
