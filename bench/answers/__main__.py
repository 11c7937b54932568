"""Ask cudalens and clangd the same questions, and judge each answer: python3 -m bench.answers

Prints the table of docs/features.md. It needs the CUDA Toolkit, and clangd 22.
"""

import argparse
import copy
import json
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import Any

from bench.answers.ask import ASKERS, answer, is_right
from bench.answers.questions import ALGORITHMS, GRID, QUESTIONS
from bench.databases import write_databases
from tests.support import lsp
from tests.support.scratch import CUDALENS, ENVIRONMENT

CAPABILITIES: dict[str, Any] = copy.deepcopy(lsp.FULL)
CAPABILITIES["textDocument"]["completion"]["completionItem"]["documentationFormat"] = ["plaintext"]


def verdicts(command: list[str], root: Path, shows_misses: bool) -> list[bool]:
    editor = lsp.Editor(command, root, ENVIRONMENT, stderr=subprocess.DEVNULL).start(CAPABILITIES)
    editor.open(GRID).open(ALGORITHMS).indexed()
    editor.until(lambda: GRID in editor.published and ALGORITHMS in editor.published)
    found = []
    for question in QUESTIONS:
        text = answer(editor, question)
        found.append(is_right(question, text))
        if shows_misses and not found[-1]:
            print(f"{Path(command[0]).name}: {question.kind} at {question.place}: {text[:300]!r}", file=sys.stderr)
    editor.quit()
    editor.dispose()
    return found


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--clangd", default="clangd-22", help="the program, or none")
    parser.add_argument("--misses", action="store_true", help="print each wrong answer")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        root, ours, theirs = (Path(scratch).resolve() / name for name in ("program", "ours", "theirs"))
        shutil.copytree(Path(__file__).parent / "program", root)
        entries = [
            {"directory": str(root), "file": file, "command": f"nvcc -std=c++17 --extended-lambda -c {file}"}
            for file in (GRID, ALGORITHMS)
        ]
        (root.parent / "database.json").write_text(json.dumps(entries))
        write_databases(root.parent / "database.json", ours, theirs)
        servers = {"cudalens": [CUDALENS, "serve", "-p", str(ours)]}
        if options.clangd != "none":
            servers["clangd"] = [options.clangd, f"--compile-commands-dir={theirs}"]
        results = [verdicts(command, root, options.misses) for command in servers.values()]
    print(f"| Kind | Questions | {' | '.join(servers)} |\n|---|---:|{'---:|' * len(servers)}")
    for kind in [*ASKERS, "all"]:
        asked = [number for number, question in enumerate(QUESTIONS) if kind in (question.kind, "all")]
        print(f"| {kind} | {len(asked)} | {' | '.join(str(sum(right[n] for n in asked)) for right in results)} |")


if __name__ == "__main__":
    main()
