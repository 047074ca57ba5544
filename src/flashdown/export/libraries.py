"""Others' scripts for playing with friends: one module for the network, and one for QR codes."""

from pathlib import Path
from typing import Final

from flashdown.export.built import built_once
from flashdown.export.downloads import BUNDLER, LIBRARIES, find_program, run, unpack

# What the page may import from each.
_MODULES: Final = {
    "network.js": """
        export { createTopicStrategy, selfId } from "@trystero-p2p/core";
        export { schnorr } from "@noble/secp256k1";
    """,
    "qr.js": """
        import { encode } from "uqr";
        export const qrRows = (text) =>
          encode(text, { ecc: "M", border: 0 }).data.map((row) => row.map(Number).join(""));
    """,
}
_OPTIONS: Final = (
    "--bundle",
    "--minify",
    "--format=esm",
    "--target=es2022",
    "--tsconfig-raw={}",  # Or it would look for one in the folders above the cache.
    "--outdir=out",
)


def library_files(cache: Path) -> dict[str, bytes]:
    inputs = (BUNDLER, LIBRARIES, _MODULES, _OPTIONS)
    return built_once("libraries", inputs, lambda folder: _build(folder, cache), cache)


def _build(folder: Path, cache: Path) -> dict[str, bytes]:
    node = find_program("node")
    for package in (BUNDLER, *LIBRARIES):
        unpack(package, folder / "node_modules" / package.name, cache)
    for name, source in _MODULES.items():
        (folder / name).write_text(source, "utf-8")
    run(
        [node, f"node_modules/{BUNDLER.name}/bin/esbuild", *_MODULES, *_OPTIONS],
        folder,
        "Node could not build the scripts for playing with friends. Is it Node 18 or later?",
    )
    return {name: (folder / "out" / name).read_bytes() for name in _MODULES}
