#!/usr/bin/env python3
"""Open files of real projects with no database, plant one fault at a time in the buffer, and count what is marked.

    python3 -m bench.planted typos --files 5 PROJECT...     false compiler errors, and planted typos
    python3 -m bench.planted faults PROJECT:FILE...         planted faults in kernels and uploads

Nothing is written to a project.
"""

import argparse
import random
import re
from collections import Counter
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

from tests.support.lsp import FULL, Editor
from tests.support.scratch import CUDALENS

Edit = tuple[int, int, str]
NOT_CODE = re.compile(r'//[^\n]*|/\*.*?\*/|"(?:\\.|[^"\\\n])*"|^[ \t]*#(?:\\\n|[^\n])*', re.S | re.M)
KERNEL = re.compile(r"__global__[^;{]*\{")
NAME = re.compile(r"\b[A-Za-z_]\w{3,}\b")
DECLARATIONS = "__constant__ float planted_table[4]; float planted_host(float x); "


class OpenFile:
    def __init__(self, editor: Any, name: str) -> None:
        self.editor, self.name = editor, name
        editor.open(name)
        self.text: str = editor.text(name)
        self.code = NOT_CODE.sub(lambda found: re.sub(r"[^\n]", " ", found[0]), self.text)
        self.version = 1
        self.standing = self.shown()

    def shown(self) -> list[dict[str, Any]]:
        published = self.editor.published
        self.editor.until(lambda: published.get(self.name, {}).get("version") == self.version)
        self.editor.settle()  # the interpreter's findings follow the parser's
        return list(published[self.name]["diagnostics"])

    def line_of(self, offset: int) -> int:
        return self.text.count("\n", 0, offset)

    def marks(self, edit: Edit, prefix: str = "") -> bool:
        """Whether the edit brings an error or a warning to its line or the next."""
        begin, end, new = edit
        text = prefix + "\n" * bool(prefix) + self.text[:begin] + new + self.text[end:]
        self.editor.splice(self.name, 0, len(self.editor.text(self.name)), text)
        self.version += 1
        line = self.line_of(begin) + bool(prefix)
        old = [found["message"] for found in self.standing]
        return any(
            found["severity"] < 3
            and found["code"] != "incomplete-unit"
            and found["message"] not in old
            and 0 <= found["range"]["start"]["line"] - line <= 1
            for found in self.shown()
        )

    def unconditional(self, offset: int) -> bool:
        before = self.text[:offset]
        return len(re.findall(r"^\s*#\s*if", before, re.M)) == len(re.findall(r"^\s*#\s*endif", before, re.M))

    def in_body(self, offset: int) -> bool:
        return self.unconditional(offset) and self.code.count("{", 0, offset) > self.code.count("}", 0, offset)


def misspellings(file: OpenFile) -> Iterator[Edit]:
    """Two letters change places in a use of a name."""
    for found in NAME.finditer(file.code):
        name, middle = found[0], len(found[0]) // 2
        is_use = file.code[: found.start()].rstrip()[-1:] in set("=(,+-/[.;{") and file.code.find(name) < found.start()
        if is_use and name[middle - 1] != name[middle]:
            yield found.start() + middle - 1, found.start() + middle + 1, name[middle] + name[middle - 1]


def lost_semicolons(file: OpenFile) -> Iterator[Edit]:
    for found in re.finditer(r"[\w)\]];[ \t\r]*\n[ \t]*[A-Za-z]", file.code):
        yield found.start() + 1, found.start() + 2, ""


def extra_arguments(file: OpenFile) -> Iterator[Edit]:
    for found in re.finditer(r"(?:= (?=\w)|^\s*(?=\w)|>>>)(\w*)\(([^();\n]+)\);", file.code, re.M):
        if "print" not in found[1] and "scanf" not in found[1]:
            yield found.end(2), found.end(2), ", 1, 2, 3"


def kernel_faults(file: OpenFile) -> Iterator[Edit]:
    for found in KERNEL.finditer(file.code):
        for statement in ("planted_table[0] = 1;", "planted_host(1);"):
            yield found.end(), found.end(), statement


def upload_faults(file: OpenFile) -> Iterator[Edit]:
    for found in re.finditer(r"cudaMemcpyToSymbol(?:Async)?\(\s*(?=\w+,)", file.code):
        yield found.end(), found.end(), "&"
    for found in re.finditer(r"^[ \t]*(?=(?:\w+\()?cudaMemcpy\w*\()", file.code, re.M):
        yield found.end(), found.end(), "{ float from[8] = {}; cudaMemcpyToSymbol(planted_table, from, 32); } "


def with_includers(root: Path, names: list[str]) -> list[str]:
    """A source that another includes is read as a part of that one."""
    texts = {path: path.read_bytes() for path in root.rglob("*.c*") if path.is_file()}
    kept = [root / name for name in names]
    for path in kept:
        inclusion = re.compile(rb'#\s*include\s*"(?:[^"]*/)?' + re.escape(path.name.encode()) + b'"')
        kept.extend([other for other, text in texts.items() if other not in kept and inclusion.search(text)])
    return [str(path.relative_to(root)) for path in kept]


def try_files(
    root: Path, names: list[str], kinds: list[Callable[[OpenFile], Iterator[Edit]]], tally: Counter[str]
) -> None:
    editor = Editor([CUDALENS, "serve", "-p", "none", "-j", "1"], root)
    others = ["*.cu", "*.c", "*.cc", "*.cpp", *(f"!/{name}" for name in with_includers(root, names))]
    editor.start(FULL, initializationOptions={"exclude": others})
    for name in names:
        file = OpenFile(editor, name)
        state = "incomplete" if any(found["code"] == "incomplete-unit" for found in file.standing) else "complete"
        tally[f"{state}: files"] += 1
        for found in file.standing:
            if found["code"] == "compiler-error":
                tally["compiler errors before planting"] += 1
                print(f"{root.name}/{name}:{found['range']['start']['line'] + 1}: {found['message']}", flush=True)
        for kind in kinds:
            edits = [edit for edit in kind(file) if file.in_body(edit[0])]
            is_fault = kind in (kernel_faults, upload_faults)
            for edit in random.Random(name).sample(edits, min(len(edits), 1 + is_fault)):
                is_marked = file.marks(edit, DECLARATIONS if is_fault else "")
                tally[f"{state}: {kind.__name__} planted"] += 1
                tally[f"{state}: {kind.__name__} marked"] += is_marked
                if not is_marked:
                    print(
                        f"{root.name}/{name}:{file.line_of(edit[0]) + 1}: missed one of the {kind.__name__}", flush=True
                    )
        editor.close(name)
    editor.dispose()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("what", choices=("typos", "faults"))
    parser.add_argument("places", nargs="+", metavar="PROJECT[:FILE,...]")
    parser.add_argument("--files", type=int, default=5, help="how many .cu files to draw where none is named")
    parser.add_argument("--seed", type=int, default=0)
    options = parser.parse_args()
    tally: Counter[str] = Counter()
    for place in options.places:
        folder, _, named = place.partition(":")
        root = Path(folder).resolve()
        names = sorted(str(path.relative_to(root)) for path in root.rglob("*.cu") if b"{" in path.read_bytes())
        names = named.split(",") if named else random.Random(options.seed).sample(names, min(options.files, len(names)))
        if options.what == "typos":
            try_files(root, names, [misspellings, lost_semicolons, extra_arguments], tally)
        else:
            try_files(root, names, [kernel_faults, upload_faults], tally)
    for key, count in sorted(tally.items()):
        print(f"{count:5} {key}")


if __name__ == "__main__":
    main()
