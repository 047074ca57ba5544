import os


def skips_fail() -> bool:
    """In CI, a check that cannot run is a failure."""
    return os.environ.get("CI", "").strip().lower() in ("true", "1", "yes")
