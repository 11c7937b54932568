"""Time cudalens beside clangd on one workspace: python3 -m bench.race WORKSPACE FILE SYMBOL

FILE is a .cu file of the workspace, and SYMBOL a name that it uses. See docs/performance.md.
"""

import argparse
import contextlib
import os
import re
import statistics
import subprocess
import tempfile
import threading
import time
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import NamedTuple

from bench.databases import write_databases, write_like
from bench.processes import family_cpu_seconds, family_megabytes, wake_idle_threads
from tests.support import lsp

FAULT = "float bench_host;\n__constant__ float bench_symbol = bench_host;\n"
EDIT = "__device__ int bench_edit{0}(int n) {{ return n + {0}; }}\n"
FLOW_FAULT = "void bench_flow{}() {{ float *p; cudaMalloc(&p, 4); cudaFree(p); cudaFree(p); }}\n"
TYPING = "void bench_typing({} point) {{ {} }}\n"
OTHER_WORKSPACE = "#include <stdio.h>\n__global__ void other() {}\n"


class Figure(NamedTuple):
    value: float  # milliseconds by the clock, or megabytes
    cpu: float | None = None


Figures = dict[str, Figure]


def median(figures: Iterable[Figure]) -> Figure:
    values, cpus = zip(*figures)
    return Figure(statistics.median(values), statistics.median(cpus))


class Race:
    def __init__(self, command: list[str], options: argparse.Namespace) -> None:
        self.start, self.file, self.peak = time.perf_counter(), options.file, 0.0
        self.editor = lsp.Editor(command, options.workspace, stderr=None if options.verbose else subprocess.DEVNULL)
        threading.Thread(target=self.watch, daemon=True).start()
        self.editor.start().open(self.file)
        last_use = list(re.finditer(rf"\b{options.symbol}\b", self.editor.text(self.file)))[-1].start()
        self.position = self.editor.position(self.file, last_use)

    def watch(self) -> None:
        while self.editor.process.poll() is None:
            self.peak = max(self.peak, family_megabytes(self.editor.process.pid))
            wake_idle_threads(self.editor.process.pid)
            time.sleep(0.2)

    def cpu(self) -> float:
        return 1000 * family_cpu_seconds(self.editor.process.pid)

    def timed(self, action: Callable[[], object]) -> Figure:
        cpu, start = self.cpu(), time.perf_counter()
        action()
        return Figure(1000 * (time.perf_counter() - start), self.cpu() - cpu)

    def median_of(self, times: int, action: Callable[[], object]) -> Figure:
        return median(self.timed(action) for _ in range(times))

    def since_start(self, done: Callable[[], object]) -> Figure:
        self.editor.until(done)
        return Figure(1000 * (time.perf_counter() - self.start), self.cpu())

    def rest(self) -> None:
        """Until the server does nothing more of its own accord."""
        while self.timed(lambda: time.sleep(0.3)).cpu > 3:  # type: ignore[operator]
            pass

    def hover(self) -> None:
        self.editor.ask("hover", self.file, position=self.position)

    def code_actions(self) -> None:
        here = {"start": self.position, "end": self.position}
        self.editor.ask("codeAction", self.file, range=here, context={"diagnostics": []})

    def append(self, file: str, text: str) -> None:
        """Until the diagnostics of that version are out."""
        editor = self.editor
        editor.splice(file, len(editor.text(file)), len(editor.text(file)), text)
        editor.until(lambda: editor.published.get(file, {}).get("version") == editor.versions[file])

    def edit(self, file: str, text: str) -> Figure:
        return self.median_of(10, lambda: self.append(file, text.format(self.editor.versions[file])))

    def flow_delay(self) -> Figure:
        """From an edit to its fault, which only the interpreter finds. Its first diagnostics may wait for that."""
        editor, line = self.editor, FLOW_FAULT.format(self.editor.versions[self.file])
        row = editor.text(self.file).count("\n")

        def is_found() -> bool:
            return any(each["range"]["start"]["line"] == row for each in editor.published[self.file]["diagnostics"])

        def edit_and_wait() -> None:
            self.append(self.file, line)
            editor.until(is_found)

        figure = self.timed(edit_and_wait)
        editor.replace(self.file, line, "")
        self.rest()
        return figure

    def add_fault(self, file: str) -> None:
        self.append(file, "\n" + FAULT)
        self.rest()

    def completion(self, type_name: str, typed: str) -> Figure:
        line = TYPING.format(type_name, typed)
        self.append(self.file, line)
        self.rest()
        figure = self.median_of(10, lambda: self.editor.ask("completion", self.file, f"{{ {typed}| }}"))
        self.editor.replace(self.file, line, "")
        return figure

    def busy_answers(self) -> Figures:
        hovers: list[float] = []
        actions: list[float] = []
        while not self.editor.bars_ended and len(hovers) < 20:
            time.sleep(0.1)
            hovers.append(self.timed(self.hover).value)
            actions.append(self.timed(self.code_actions).value)
        answers = {"hover while indexing, ms": hovers, "code actions while indexing, ms": actions}
        return {label: Figure(statistics.median(times)) for label, times in answers.items() if times}

    def close(self) -> None:
        self.editor.quit()
        self.editor.dispose()


def measure(name: str, command: list[str], options: argparse.Namespace) -> Figures:
    race, file = Race(command, options), options.file
    race.editor.until(lambda: file in race.editor.published)
    figures = race.busy_answers()
    figures["cold index, ms"] = race.since_start(lambda: race.editor.bars_ended)
    race.rest()
    figures["hover, ms"] = race.median_of(20, race.hover)
    figures["code actions, ms"] = race.median_of(20, race.code_actions)
    race.add_fault(file)
    figures["edit of a comment to diagnostics, ms"] = race.edit(file, "// {}\n")
    figures["edit of code to diagnostics, ms"] = race.edit(file, EDIT)
    figures["completion of a name, ms"] = race.completion(options.member, "__sync")
    figures["completion of a member, ms"] = race.completion(options.member, "point.")
    race.rest()
    figures["peak memory, MB"] = Figure(race.peak)
    figures["settled memory, MB"] = Figure(family_megabytes(race.editor.process.pid))
    if options.flow and name == "cudalens":
        figures["edit to flow findings, ms"] = median(race.flow_delay() for _ in range(3))
    if options.header:
        race.add_fault(options.header)
        figures["edit of a header to diagnostics, ms"] = race.edit(options.header, "// {}\n")
    race.close()
    again = Race(command, options)
    figures["restart, ms"] = again.since_start(lambda: again.editor.bars_ended)
    again.close()
    return figures


def first_diagnostics(command: list[str], options: argparse.Namespace) -> Figure:
    race = Race(command, options)
    figure = race.since_start(lambda: options.file in race.editor.published)
    race.editor.process.kill()
    race.editor.dispose()
    time.sleep(0.5)  # for its workers to end
    return figure


def cold_commands(options: argparse.Namespace, scratch: str) -> tuple[int, dict[str, list[str]]]:
    """The number of units, and each server's command, with an empty cache."""
    folder, workers = Path(tempfile.mkdtemp(dir=scratch)), len(os.sched_getaffinity(0))
    ours, theirs = folder / "ours", folder / "theirs"
    database = options.database or options.workspace / "compile_commands.json"
    units = write_databases(database, ours, theirs, options.workspace / options.file if options.alone else None)
    commands = {
        name: [str(program.resolve()), "serve", "-p", str(ours), f"-j{workers}", "--cache-dir", str(folder / name)]
        for name, program in (("cudalens", options.cudalens), ("baseline", options.baseline))
        if program
    }
    if options.clangd != "none":
        indexing = ["--background-index", "--background-index-priority=normal", f"-j={workers}"]
        commands["clangd"] = [options.clangd, *indexing, f"--compile-commands-dir={theirs}"]
    return units, commands


def show_toolkit(serve: list[str], options: argparse.Namespace, scratch: str) -> None:
    """Has the server check another workspace, whose one unit has the same options."""
    folder = Path(tempfile.mkdtemp(dir=scratch))
    (folder / "other.cu").write_text(OTHER_WORKSPACE)
    write_like(Path(serve[3]), options.workspace / options.file, folder / "other.cu")
    subprocess.run([serve[0], "check", *serve[4:]], cwd=folder, capture_output=True, check=False)


def cold_starts(options: argparse.Namespace, scratch: str) -> dict[str, Figures]:
    """The servers take turns, since a second or two is short beside a machine's changes of pace."""
    times: dict[str, dict[str, list[Figure]]] = {}
    for _ in range(options.starts):
        for label in ("first diagnostics, ms", "first diagnostics with the toolkit seen, ms"):
            for name, command in cold_commands(options, scratch)[1].items():
                if "seen" in label and name != "clangd":
                    show_toolkit(command, options, scratch)
                times.setdefault(name, {}).setdefault(label, []).append(first_diagnostics(command, options))
    return {name: {label: median(each) for label, each in labelled.items()} for name, labelled in times.items()}


def check(serve: list[str], root: Path, which: str) -> Figures:
    start, cpu, peak = time.perf_counter(), sum(os.times()[2:4]), 0.0
    command = [serve[0], "check", *serve[2:]]
    with subprocess.Popen(command, cwd=root, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL) as process:
        while process.poll() is None:
            peak = max(peak, family_megabytes(process.pid))
            with contextlib.suppress(subprocess.TimeoutExpired):
                process.wait(0.2)
    took = Figure(1000 * (time.perf_counter() - start), 1000 * (sum(os.times()[2:4]) - cpu))
    return {f"{which} check, ms": took} | ({"first check's peak memory, MB": Figure(peak)} if which == "first" else {})


def cell(figure: Figure | None) -> str:
    return "" if not figure else f"{figure.value:,.1f}" + ("" if figure.cpu is None else f" ({figure.cpu:,.1f})")


def ratio(peer: Figure | None, mine: Figure) -> str:
    cpu = peer.cpu / mine.cpu if peer and peer.cpu and mine.cpu else None
    return "" if not peer else f"{peer.value / mine.value:.2f}" + (f" ({cpu:.2f})" if cpu else "")


def print_table(units: int, figures: dict[str, Figures]) -> None:
    mine = figures.pop("cudalens")
    heads = "".join(f" {name} | {name} / cudalens |" for name in figures)
    print(f"| {units} units, {len(os.sched_getaffinity(0))} workers; CPU time in brackets | cudalens |{heads}")
    print("|---|--:|" + "--:|--:|" * len(figures))
    for label, figure in mine.items():
        beside = "".join(f" {cell(peer.get(label))} | {ratio(peer.get(label), figure)} |" for peer in figures.values())
        print(f"| {label} | {cell(figure)} |{beside}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("workspace", type=lambda name: Path(name).resolve())
    parser.add_argument("file")
    parser.add_argument("symbol")
    parser.add_argument("--header", help="also time edits of this header")
    parser.add_argument("--member", default="float3", help="the type whose members are completed")
    parser.add_argument("--database", type=Path, help="default: the workspace's compile_commands.json")
    parser.add_argument("--alone", action="store_true", help="leave the other units out of the database")
    parser.add_argument("--starts", type=int, default=11, help="how often to time the first diagnostics")
    parser.add_argument("--checks", action="store_true", help="also time `cudalens check`")
    parser.add_argument("--flow", action="store_true", help="also time the interpreter's findings after an edit")
    parser.add_argument("--cudalens", type=Path, default="build/cudalens")
    parser.add_argument("--baseline", type=Path, help="another build of cudalens to compare with")
    parser.add_argument("--clangd", default="clangd-22", help="or `none`, to leave it out")
    parser.add_argument("--verbose", action="store_true", help="show what the servers write on stderr")
    options = parser.parse_args()
    lsp.PATIENCE = 7200
    with tempfile.TemporaryDirectory() as scratch:
        starts = cold_starts(options, scratch)
        units, commands = cold_commands(options, scratch)
        figures = {name: starts.get(name, {}) | measure(name, command, options) for name, command in commands.items()}
        for name, serve in cold_commands(options, scratch)[1].items():
            for which in ("first", "second") if options.checks and name != "clangd" else ():
                figures[name] |= check(serve, options.workspace, which)
    print_table(units, figures)


if __name__ == "__main__":
    main()
