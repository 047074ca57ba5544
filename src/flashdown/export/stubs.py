"""Stubs for files that are loaded and never used, and would add 1 MB and a third of the start's time.

Each has only what its importers need. That depends on the pinned versions.
"""

from typing import Final

STDLIB_STUBS: Final = {
    # They are for Python that awaits the browser. Our tables are called, and never wait.
    "asyncio/__init__.py": "get_event_loop = None",
    "pyodide/webloop.py": "def _initialize_event_loop(): pass",
    # It installs wheels, and ours come unpacked.
    "pyodide/_package_loader.py": """
import site
class Folder:
    def __init__(self, path): self.path = path
    def __str__(self): return self.path
SITE_PACKAGES, DSO_DIR = Folder(site.getsitepackages()[0]), Folder("/usr/lib")
def init_loaded_packages(): pass
""",
    # With it confusable-homoglyphs could fetch newer data.
    "urllib/request.py": "urlopen = None",
}
WHEEL_STUBS: Final = {
    "confusable_homoglyphs/categories.json": "{}",
    "msgspec/_json_schema.py": "schema = schema_components = None",
}
