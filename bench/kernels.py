"""Compare `cudalens kernels` with what `ptxas -v` says under the project's own compile commands.

    python3 -m bench.kernels PROJECT DATABASE OUTPUT [--arch sm_90]
    nvcc bench/occupancy.cu -o OUTPUT/occupancy && cd OUTPUT && ./occupancy <launches.txt      on that GPU

The database's commands are run, so take only a project that you trust.
"""

import argparse
import json
import re
import shlex
import subprocess
from pathlib import Path
from typing import Any

from tests.support.scratch import CUDALENS

FIGURES = {
    "registers": r"Used (\d+) registers",
    "spillStores": r"(\d+) bytes spill stores",
    "spillLoads": r"(\d+) bytes spill loads",
    "stack": r"(\d+) bytes stack frame",
    "shared": r"(\d+) bytes smem",
    "constant": r"(\d+) bytes cmem",
}
RELOCATABLE_ELF = 1
Figures = dict[str, int]


def portable(mangled: str) -> str:
    """nvcc puts the file's name and a hash into the names of kernels that no other unit can see."""
    mangled = re.sub(r"^__nv_static_\w+?_(?=_Z)", "", mangled)
    unnamed = re.search(r"(\d+)_GLOBAL__N_", mangled)
    return mangled[: unnamed.start()] + mangled[unnamed.end(1) + int(unnamed[1]) :] if unnamed else mangled


def compile_unit(entry: dict[str, Any], architecture: str, cubin: Path) -> dict[str, tuple[str, Figures]]:
    command = entry.get("command") or shlex.join(entry["arguments"])
    command = re.sub(r'"?(--generate-code|-gencode|-arch)[= ]\S+| -o \S+| -c(?= )', " ", command)
    words = [*shlex.split(command), "-cubin", f"-arch={architecture}", "-Xptxas=-v", "-o", str(cubin)]
    report = subprocess.run(words, cwd=entry["directory"], capture_output=True, text=True, check=False).stderr
    kernels = {}
    for name in re.findall(r"Compiling entry function '(.+?)'", report):
        lines = " ".join(report.split(f"Function properties for {name}\n")[1].splitlines()[:2])
        kernels[portable(name)] = name, {key: sum(map(int, re.findall(form, lines))) for key, form in FIGURES.items()}
    return kernels


def link_if_relocatable(cubin: Path, architecture: str) -> None:
    """A GPU loads no cubin of separate compilation as it is. One that needs another unit stays unlinked."""
    if cubin.exists() and cubin.read_bytes()[16] == RELOCATABLE_ELF:
        linked = cubin.with_suffix(".linked")
        command = ["nvcc", "-dlink", "-cubin", f"-arch={architecture}", str(cubin), "-lcudadevrt", "-o", str(linked)]
        if not subprocess.run(command, capture_output=True, check=False).returncode:
            linked.replace(cubin)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("project", type=Path)
    parser.add_argument("database", type=Path)
    parser.add_argument("output", type=Path)
    parser.add_argument("--arch", default="sm_90")
    options = parser.parse_args()
    project, output = options.project.resolve(), options.output.resolve()
    output.mkdir(exist_ok=True)
    entries = {Path(e["directory"], e["file"]): e for e in json.loads(options.database.read_text())}
    command = [CUDALENS, "kernels", "--format", "json", "--arch", options.arch, "-p", str(options.database.resolve())]
    report = json.loads(subprocess.run(command, cwd=project, stdout=subprocess.PIPE, check=True).stdout)
    units = sorted({kernel["unit"] for kernel in report["kernels"]})
    equal, launches = 0, []
    for number, unit in enumerate(units):
        theirs = compile_unit(entries[project / unit], options.arch, output / f"{number}.cubin")
        link_if_relocatable(output / f"{number}.cubin", options.arch)
        for kernel in (each for each in report["kernels"] if each["unit"] == unit):
            name, figures = theirs.get(portable(kernel["mangledName"]), ("", {}))
            ours = {key: kernel[key] for key in FIGURES}
            equal += ours == figures
            if ours != figures:
                print(f"{unit}: {kernel['name']}: we say {ours}, ptxas {figures}")
            launches += [
                f"{number}.cubin {name} {launch['threads']} {launch['dynamicShared']} {launch['occupancy']['blocks']}\n"
                for launch in kernel["launches"]
                if name and launch["occupancy"] and launch["dynamicShared"] is not None
            ]
    (output / "launches.txt").write_text("".join(sorted(set(launches))))
    print(f"{equal} of {len(report['kernels'])} kernels in {len(units)} units equal ptxas -v")
    print(f"{len(report['failures'])} units failed; {len(set(launches))} distinct launches have a known shape")


if __name__ == "__main__":
    main()
