"""Edit and question one server for a long time while its workers are killed: python3 -m bench.soak WORKSPACE

Nothing is saved. It fails unless every request gets exactly one answer. See docs/reliability.md.
"""

import argparse
import collections
import contextlib
import os
import random
import signal
import sys
from pathlib import Path

from bench.processes import children_of, own_megabytes
from tests.support import lsp

SCRAPS = [
    "",
    "",
    "x",
    "(",
    ")",
    "{",
    "}",
    ";",
    "\n",
    "<<<",
    ">>>",
    ".",
    "::",
    '"',
    "/*",
    "é😀",
    "#if 0\n",
    "__constant__ ",
]
METHODS = [
    "hover",
    "definition",
    "declaration",
    "references",
    "documentHighlight",
    "documentSymbol",
    "completion",
    "signatureHelp",
    "codeAction",
    "codeLens",
    "inlayHint",
    "semanticTokens/full",
    "prepareRename",
    "rename",
    "prepareCallHierarchy",
]


def disturb(editor: lsp.Editor, name: str, chance: random.Random) -> None:
    """One edit. A file that is often put back stays close to real code."""
    text = editor.text(name)
    begin = chance.randrange(len(text) + 1)
    if chance.random() < 0.3:
        editor.splice(name, 0, len(text), (editor.root / name).read_text(errors="replace"))
    else:
        editor.splice(name, begin, min(len(text), begin + chance.randrange(6)), chance.choice(SCRAPS))


def question(editor: lsp.Editor, name: str, chance: random.Random) -> int:
    at = editor.position(name, chance.randrange(len(editor.text(name)) + 1))
    return int(
        editor.post(
            f"textDocument/{chance.choice(METHODS)}",
            {
                "textDocument": {"uri": editor.uri(name)},
                "position": at,
                "range": {"start": at, "end": at},
                "context": {"diagnostics": [], "includeDeclaration": True},
                "newName": "renamed",
            },
        )
    )


def kill_a_worker(editor: lsp.Editor, chance: random.Random) -> bool:
    with contextlib.suppress(IndexError, ProcessLookupError):
        os.kill(chance.choice(children_of(editor.process.pid)), signal.SIGKILL)
        return True
    return False


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("workspace", type=Path)
    parser.add_argument("--steps", type=int, default=5000)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--cudalens", type=Path, default="build/cudalens")
    options = parser.parse_args()
    root, chance = options.workspace.resolve(), random.Random(options.seed)
    sources = sorted(str(path.relative_to(root)) for path in root.rglob("*") if path.suffix in (".cu", ".cuh", ".h"))
    editor = lsp.Editor([str(options.cudalens.resolve()), "serve"], root).start().indexed()
    opened, kills, edits = chance.sample(sources, min(8, len(sources))), 0, 0
    for name in opened:
        editor.open(name, (root / name).read_text(errors="replace"))
    for step in range(1, options.steps + 1):
        name = chance.choice(opened)
        if chance.random() < 0.4:
            disturb(editor, name, chance)
            edits += 1
        elif (number := question(editor, name, chance)) % 3 == 0:
            with contextlib.suppress(lsp.Refusal):
                editor.reply_to(number)
        kills += chance.random() < 0.02 and kill_a_worker(editor, chance)
        if step % max(1, options.steps // 10) == 0:
            editor.settle()
            print(f"after {step} steps the server holds {own_megabytes(editor.process.pid):.1f} MB", flush=True)
    editor.settle()
    status = editor.quit()
    outcomes = collections.Counter(
        r["error"]["code"] if "error" in r else "result" for rs in editor.replies.values() for r in rs
    )
    wrong = [number for number in range(1, editor.last_id + 1) if len(editor.replies.get(number, [])) != 1]
    print(f"{edits} edits, {editor.last_id} requests, {kills} workers killed; answers: {dict(outcomes)}")
    sys.exit(f"exit status {status}; not answered exactly once: {wrong}" if wrong or status else 0)


if __name__ == "__main__":
    main()
