"""Plant one fault of flow at a time in copies of real projects, and say whether `check` reports something new.

    python3 -m bench.mutants faults 60 PROJECT...       buffers, launches and streams, each kind in turn
    python3 -m bench.mutants barriers 40 PROJECT...     deleted barriers

Not every change is a fault, so read those that nothing reports. Nothing is written to a project.
"""

import argparse
import json
import random
import re
import shutil
import subprocess
import tempfile
from collections.abc import Callable, Iterator
from itertools import cycle
from pathlib import Path

from bench.planted import KERNEL, NOT_CODE, Edit
from tests.support.scratch import CUDALENS

Kind = Callable[[str], Iterator[Edit]]
LAUNCH = re.compile(r"^[ \t]*([\w:]+\s*(?:<[^;<>]*>)?\s*<<<([^;]*?)>>>\s*\(([^;]*)\);)", re.M)
UPLOAD = re.compile(r"cudaMemcpy\(\s*(\w+),\s*(\w+),[^;]*cudaMemcpyHostToDevice")


def deletions(pattern: str, code: str) -> Iterator[Edit]:
    for found in re.finditer(rf"^[ \t]*((?:\w+\(\s*)?(?:{pattern})[^;]*);", code, re.M):
        yield found.start(1), found.end(1), "\n" * found[1].count("\n")


def lost_sizeof(code: str) -> Iterator[Edit]:
    for call in re.finditer(r"cuda(?:Malloc|Memcpy|Memset)\w*\([^;]*;", code):
        for found in re.finditer(r"\*\s*sizeof ?\([\w ]+\)|sizeof ?\([\w ]+\)\s*\*", call[0]):
            yield call.start() + found.start(), call.start() + found.end(), ""


def lost_guard(code: str) -> Iterator[Edit]:
    for kernel in KERNEL.finditer(code):
        found = re.compile(r"[^{}]*?\bif\s*\((\w+\s*(<|>=)[\w\s*]+)\)").match(code, kernel.end())
        if found and "blockIdx" in found[0]:
            yield found.start(1), found.end(1), "true" if found[2] == "<" else "false"


def lost_upload(code: str) -> Iterator[Edit]:
    return deletions(r"cudaMemcpy(?:Async)?\([^;]*cudaMemcpyHostToDevice", code)


def lost_wait(code: str) -> Iterator[Edit]:
    return deletions(r"cuda(?:Device|Thread|Stream|Event)Synchronize\(", code)


def lost_shared_size(code: str) -> Iterator[Edit]:
    for launch in LAUNCH.finditer(code):
        found = re.match(r"(?:(?:[^,()]|\([^()]*\))+,){2}((?:[^,()]|\([^()]*\))+)", launch[2])
        if found and found[1].strip() != "0":
            yield launch.start(2) + found.start(1), launch.start(2) + found.end(1), " 0"


def swapped_direction(code: str) -> Iterator[Edit]:
    for found in re.finditer(r"cudaMemcpy(Host|Device)To(?!\1)(Host|Device)", code):
        yield found.start(), found.end(), f"cudaMemcpy{found[2]}To{found[1]}"


def early_free(code: str) -> Iterator[Edit]:
    for launch in LAUNCH.finditer(code):
        for name in re.findall(r"(?:^|,)\s*(\w+)\s*(?=,|$)", launch[3]):
            if re.search(rf"cudaMalloc\([^;,]*&\s*{name}\b", code):
                yield launch.start(1), launch.end(1), f"{{ cudaFree((void *){name}); {launch[1]} }}"


def host_pointer(code: str) -> Iterator[Edit]:
    for upload in UPLOAD.finditer(code):
        function_end = code.find("\n}", upload.end())
        for launch in LAUNCH.finditer(code, upload.end(), function_end):
            if found := re.search(rf"\b{upload[1]}\b", launch[3]):
                yield launch.start(3) + found.start(), launch.start(3) + found.end(), upload[2]


def lost_barrier(code: str) -> Iterator[Edit]:
    return deletions(r"__syncthreads\(\)|cg::sync\((?:cta|block)\)|(?:cta|block)\.sync\(\)", code)


KINDS: dict[str, list[Kind]] = {
    "faults": [
        *(lost_sizeof, lost_guard, lost_upload, lost_wait),
        *(lost_shared_size, swapped_direction, early_free, host_pointer),
    ],
    "barriers": [lost_barrier],
}


class Project:
    def __init__(self, folder: Path, scratch: Path) -> None:
        self.root, self.cache = scratch / folder.name, scratch / "cache"
        shutil.copytree(folder, self.root, dirs_exist_ok=True)
        self.texts = {
            path: path.read_bytes().decode("latin1")
            for path in sorted(self.root.rglob("*.cu*"))
            if path.suffix in (".cu", ".cuh")
        }
        self.standing = self.findings()

    def findings(self) -> set[tuple[str, str, int]]:
        options = ["-p", "none", "--format", "json", "--severity", "hint", "--cache-dir", str(self.cache)]
        done = subprocess.run([CUDALENS, "check", self.root, *options], capture_output=True, check=False)
        return {
            (found["rule"], place["path"], place["line"])
            for found in json.loads(done.stdout)["diagnostics"]
            if found["severity"] != "hint" or found["rule"] == "warp-synchronous"
            for place in [found, *found.get("related", [])]
        }

    def places(self, kind: Kind) -> list[tuple[Path, Edit]]:
        return [
            (path, edit)
            for path, text in self.texts.items()
            for edit in kind(NOT_CODE.sub(lambda found: re.sub(r"[^\n]", " ", found[0]), text))
        ]

    def try_edit(self, path: Path, edit: Edit) -> set[str]:
        text, (begin, end, new) = self.texts[path], edit
        path.write_bytes((text[:begin] + new + text[end:]).encode("latin1"))
        rules = {rule for rule, _, _ in self.findings() - self.standing}
        path.write_bytes(text.encode("latin1"))
        return rules


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("what", choices=KINDS)
    parser.add_argument("count", type=int)
    parser.add_argument("projects", nargs="+", type=Path)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--scratch", type=Path, help="where the copies and the cache are kept, to be used again")
    options = parser.parse_args()
    chance, reported = random.Random(options.seed), 0
    with tempfile.TemporaryDirectory() as temporary:
        projects = [Project(folder, options.scratch or Path(temporary)) for folder in options.projects]
        urns = [(project, kind, project.places(kind)) for project in projects for kind in KINDS[options.what]]
        for _, (project, kind, places) in zip(range(options.count), (urn for urn in cycle(urns) if urn[2])):
            path, edit = places.pop(chance.randrange(len(places)))
            rules = project.try_edit(path, edit)
            reported += bool(rules)
            line = project.texts[path].count("\n", 0, edit[0]) + 1
            place = f"{path.relative_to(project.root.parent)}:{line}"
            print(f"{kind.__name__:18} {', '.join(sorted(rules)) or '-':24} {place}", flush=True)
    print(f"{reported} of {options.count} reported")


if __name__ == "__main__":
    main()
