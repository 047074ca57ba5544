"""Compiles the engine's busiest modules with mypyc, if a wheel is built with HATCH_BUILD_HOOKS_ENABLE=1.

It works on a copy. hatch-mypyc would leave compiled modules in the clone, where they hide later edits.
"""

import shutil
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from hatchling.builders.config import BuilderConfig
from hatchling.builders.hooks.plugin.interface import BuildHookInterface


class Compile(BuildHookInterface[BuilderConfig]):
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        if version == "editable":
            return
        self._copy = TemporaryDirectory()
        folder = Path(self._copy.name)
        shutil.copytree(Path(self.root, "src/flashdown"), folder / "flashdown")
        modules = [f"flashdown/{name}.py" for name in self.config["modules"]]
        subprocess.run(
            [sys.executable, "-m", "mypyc", "--ignore-missing-imports", *modules], cwd=folder, check=True
        )
        for pattern in ("*.so", "*.pyd", "flashdown/**/*.so", "flashdown/**/*.pyd"):
            for built in folder.glob(pattern):
                build_data["force_include"][str(built)] = built.relative_to(folder).as_posix()
        build_data.update(infer_tag=True, pure_python=False)

    def finalize(self, version: str, build_data: dict[str, Any], artifact_path: str) -> None:
        if version != "editable":
            self._copy.cleanup()
