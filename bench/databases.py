"""The same .cu units as two compile databases: one as it is, and one that clangd can read."""

import json
import os
import shlex
from pathlib import Path
from typing import Any

TOOLKIT = os.environ.get("CUDA_PATH", "/usr/local/cuda")
PEER = [
    "clang++",
    "-xcuda",
    "--cuda-host-only",
    "-nocudalib",
    f"--cuda-path={TOOLKIT}",
    f"-isystem{TOOLKIT}/include/cccl",
]


def clang_options(words: list[str], folder: Path) -> list[str]:
    kept = []
    for word, following in zip(words, [*words[1:], ""]):
        if word in ("--options-file", "-optf"):
            kept += clang_options(shlex.split((folder / following).read_text()), folder)
        elif word in ("-dc", "-rdc=true"):
            kept.append("-fgpu-rdc")
        elif word.startswith(("-I", "-D", "-isystem", "-std=")):
            kept.append(word + following if word in ("-I", "-D", "-isystem") else word.replace("-isystem=", "-isystem"))
    return kept


def entries_of(database: Path, only: Path | None) -> list[dict[str, Any]]:
    entries = [entry for entry in json.loads(database.read_text()) if entry["file"].endswith(".cu")]
    return [entry for entry in entries if only in (None, Path(entry["directory"], entry["file"]))]


def write_like(folder: Path, model: Path, source: Path) -> None:
    """Beside `source`, a database that builds it as the one in `folder` builds `model`."""
    entry = entries_of(folder / "compile_commands.json", model)[0]
    words = entry.get("arguments") or shlex.split(entry["command"])
    arguments = [str(source) if word == entry["file"] else word for word in words]
    like = {"directory": entry["directory"], "file": str(source), "arguments": arguments}
    (source.parent / "compile_commands.json").write_text(json.dumps([like]))


def write_databases(database: Path, ours: Path, theirs: Path, only: Path | None = None) -> int:
    """Returns the number of units."""
    entries = entries_of(database, only)
    translated = []
    for entry in entries:
        options = clang_options(entry.get("arguments") or shlex.split(entry["command"]), Path(entry["directory"]))
        translated.append(
            {
                "directory": entry["directory"],
                "file": entry["file"],
                "arguments": [*PEER, *options, "-c", entry["file"]],
            }
        )
    for folder, content in ((ours, entries), (theirs, translated)):
        folder.mkdir()
        (folder / "compile_commands.json").write_text(json.dumps(content))
    return len(entries)
