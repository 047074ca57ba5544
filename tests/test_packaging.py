"""What pip installs. It builds with this environment's hatchling, so no network is needed."""

import re
import shutil
import subprocess
import sys
import tomllib
from importlib.metadata import distributions
from pathlib import Path

import pytest
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

from flashdown.server.assets import load_assets
from tests.cli.serving import plain_environment, serving

pytestmark = pytest.mark.slow

ROOT = Path(__file__).parent.parent
PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text())
OFFLINE = ["--quiet", "--no-index", "--no-deps", "--no-build-isolation", "--no-cache-dir"]


def run(*command, folder):
    environment = {name: value for name, value in plain_environment().items() if not name.startswith("GIT_")}
    subprocess.run(command, cwd=folder, env=environment, check=True)


def as_wheel(source):
    run(sys.executable, "-m", "pip", "wheel", *OFFLINE, ".", folder=source)
    return next(source.glob("*.whl"))


def as_git_url(source):
    author = ["-c", "user.name=Test", "-c", "user.email=test@example.org", "-c", "commit.gpgsign=false"]
    for step in (["init", "-q"], ["add", "."], [*author, "commit", "-qm", "All"]):
        run("git", *step, folder=source)
    return f"git+{source.as_uri()}"


@pytest.mark.parametrize("pack", [as_wheel, as_git_url])
def test_an_installed_copy_serves_the_whole_client_from_any_folder(tmp_path, pack):
    source, site = tmp_path / "source", tmp_path / "site"
    shutil.copytree(ROOT / "src", source / "src", ignore=shutil.ignore_patterns("__pycache__"))
    for name in ("pyproject.toml", "README.md", "LICENSE", ".gitignore"):
        shutil.copy(ROOT / name, source)
    web = source / "src/flashdown/web"
    with (web / "index.html").open("a") as page:
        page.write("<!-- Tells this copy from the one that is being developed. -->")
    run(sys.executable, "-m", "pip", "install", *OFFLINE, "--target", site, pack(source), folder=tmp_path)
    shutil.rmtree(source)

    program = [sys.executable, site / "bin/flashdown"]
    with serving(tmp_path, program=program, PYTHONPATH=str(site), PATH="") as server:
        assert server.fetch("").endswith(b"being developed. -->")
        assert [path for path, file in load_assets().items() if server.file(path) != file.plain] == []


def test_every_library_that_is_imported_is_declared():
    source = "\n".join(file.read_text(encoding="utf-8") for file in (ROOT / "src").rglob("*.py"))
    imported = set(
        re.findall(r"^ *(?:from|import) (\w+)(?:[\w.]* import | as |[\w.]*$)", source, re.MULTILINE)
    )
    groups = [PROJECT["project"]["dependencies"], *PROJECT["project"]["optional-dependencies"].values()]
    declared = {Requirement(line).name.replace("-", "_") for group in groups for line in group}
    libraries = imported - sys.stdlib_module_names - {"flashdown", "mypy_extensions"}  # Only mypy imports it.
    assert {{"grapheme": "graphemeu", "PIL": "pillow"}.get(name, name) for name in libraries} == declared


def test_everything_that_is_installed_for_the_project_is_pinned():
    lines = re.findall(r"^\w.*", (ROOT / "constraints.txt").read_text(), re.MULTILINE)
    pins = {pin.name: pin.specifier for pin in map(Requirement, lines)}
    needs = {canonicalize_name(each.name): each.requires or [] for each in distributions()}
    direct = [*PROJECT["project"]["dependencies"], *PROJECT["dependency-groups"]["dev"]]
    for wanted in map(Requirement, direct + [line for name in pins for line in needs.get(name, [])]):
        if wanted.marker is None or wanted.marker.evaluate({"extra": ""}):
            (pin,) = pins[canonicalize_name(wanted.name)]
            assert pin.operator == "=="
            assert pin.version in wanted.specifier, wanted


def test_the_locks_hold_no_download_address():
    assert "://" not in (ROOT / "constraints.txt").read_text()
    assert '"resolved"' not in (ROOT / "package-lock.json").read_text()
