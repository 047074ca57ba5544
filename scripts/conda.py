"""Programs from conda-forge, which micromamba installs in `.tools`."""

import shutil
from pathlib import Path
from typing import Final

from scripts.environment import ROOT
from scripts.programs import SetupError, note, succeeds

TOOLS: Final = ROOT / ".tools"


def find_tool(name: str) -> str | None:
    return shutil.which(name) or (shutil.which(name, path=TOOLS / name / "bin") if is_made(name) else None)


def is_made(name: str, *request: str) -> bool:
    """Whether an install in that folder came to its end, and was of this request if one is given."""
    stamp = TOOLS / name / "installed"
    return stamp.is_file() and (not request or stamp.read_text() == " ".join(request))


def make(name: str, *request: str) -> Path | None:
    """Returns the folder, or None if it is not there and neither is micromamba."""
    folder = TOOLS / name
    if is_made(name, *request):
        return folder
    if not shutil.which("micromamba"):
        return None
    note(f"Installing {name} from conda-forge (only this once)")
    shutil.rmtree(folder, ignore_errors=True)
    create = ["micromamba", "create", "--yes", "--quiet", "--prefix", str(folder)]
    if not succeeds([*create, "--override-channels", "--channel", "conda-forge", *request]):
        raise SetupError(
            "micromamba failed, as it says above. This step needs the internet: is it connected?"
        )
    (folder / "installed").write_text(" ".join(request))
    return folder
