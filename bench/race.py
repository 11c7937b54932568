"""Time cudalens beside clangd on one workspace: python3 -m bench.race WORKSPACE FILE SYMBOL

FILE is a .cu file of the workspace, and SYMBOL a device variable that it uses. See docs/performance.md.
"""

import argparse
import os
import re
import statistics
import subprocess
import tempfile
import threading
import time
from collections.abc import Callable
from pathlib import Path

from bench.databases import write_databases
from bench.processes import family_megabytes
from tests.support import lsp

Figures = dict[str, float]
COLD_STARTS = 21
FAULT = "float bench_host;\n__constant__ float bench_symbol = bench_host;\n"
TYPING = "__global__ void bench_kernel(float3 point) {{ {} }}\n"


def milliseconds(action: Callable[[], object]) -> float:
    start = time.perf_counter()
    action()
    return 1000 * (time.perf_counter() - start)


def median_of(times: int, action: Callable[[], object]) -> float:
    return statistics.median(milliseconds(action) for _ in range(times))


class Race:
    def __init__(self, command: list[str], root: Path, file: str, symbol: str) -> None:
        self.start, self.file, self.peak = time.perf_counter(), file, 0.0
        self.editor = lsp.Editor(command, root, stderr=subprocess.DEVNULL)
        threading.Thread(target=self.watch_memory, daemon=True).start()
        self.editor.start().open(file)
        last_use = list(re.finditer(rf"\b{symbol}\b", self.editor.text(file)))[-1].start()
        self.position = self.editor.position(file, last_use)

    def watch_memory(self) -> None:
        while self.editor.process.poll() is None:
            self.peak = max(self.peak, family_megabytes(self.editor.process.pid))
            time.sleep(0.2)

    def since_start(self, done: Callable[[], object]) -> float:
        self.editor.until(done)
        return 1000 * (time.perf_counter() - self.start)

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

    def edit(self, file: str) -> float:
        self.append(file, "\n" + FAULT)
        return median_of(10, lambda: self.append(file, "// more\n"))

    def completion(self, typed: str) -> float:
        self.append(self.file, TYPING.format(typed))
        time_taken = median_of(10, lambda: self.editor.ask("completion", self.file, f"{{ {typed}| }}"))
        self.editor.replace(self.file, TYPING.format(typed), "")
        return time_taken

    def busy_answers(self) -> Figures:
        hovers: list[float] = []
        actions: list[float] = []
        while not self.editor.bars_ended and len(hovers) < 20:
            time.sleep(0.1)
            hovers.append(milliseconds(self.hover))
            actions.append(milliseconds(self.code_actions))
        return (
            {
                "hover while indexing, ms": statistics.median(hovers),
                "code actions while indexing, ms": statistics.median(actions),
            }
            if hovers
            else {}
        )

    def close(self) -> None:
        self.editor.quit()
        self.editor.dispose()


def measure(command: list[str], root: Path, file: str, symbol: str, header: str | None) -> Figures:
    race = Race(command, root, file, symbol)
    race.editor.until(lambda: file in race.editor.published)
    figures = race.busy_answers()
    figures["cold index, ms"] = race.since_start(lambda: race.editor.bars_ended)
    figures["hover, ms"] = median_of(20, race.hover)
    figures["code actions, ms"] = median_of(20, race.code_actions)
    figures["edit to diagnostics, ms"] = race.edit(file)
    figures["peak memory, MB"], figures["settled memory, MB"] = race.peak, family_megabytes(race.editor.process.pid)
    figures["completion of a name, ms"] = race.completion("__sync")
    figures["completion of a member, ms"] = race.completion("point.")
    if header:
        figures["header edit to diagnostics, ms"] = race.edit(header)
    race.close()
    again = Race(command, root, file, symbol)
    figures["restart, ms"] = again.since_start(lambda: again.editor.bars_ended)
    again.close()
    return figures


def first_diagnostics(command: list[str], root: Path, file: str, symbol: str) -> float:
    race = Race(command, root, file, symbol)
    time_taken = race.since_start(lambda: file in race.editor.published)
    race.editor.process.kill()
    race.editor.dispose()
    time.sleep(0.5)  # for its workers to end
    return time_taken


def cold_commands(options: argparse.Namespace, scratch: str) -> tuple[int, list[list[str]]]:
    """The number of units, and our server's command and the peer's, each with an empty cache."""
    folder, workers = Path(tempfile.mkdtemp(dir=scratch)), f"-j{len(os.sched_getaffinity(0))}"
    ours, theirs = folder / "ours", folder / "theirs"
    units = write_databases(options.database or options.workspace / "compile_commands.json", ours, theirs)
    mine = [str(options.cudalens.resolve()), "serve", "-p", str(ours), workers, "--cache-dir", str(folder / "cache")]
    peer = [options.clangd, "--background-index", "--background-index-priority=normal", workers.replace("j", "j=")]
    return units, [mine] if options.clangd == "none" else [mine, [*peer, f"--compile-commands-dir={theirs}"]]


def checks(serve: list[str], root: Path) -> Figures:
    def check() -> None:
        subprocess.run([serve[0], "check", *serve[2:]], cwd=root, capture_output=True, check=False)

    return {"first check, ms": milliseconds(check), "second check, ms": milliseconds(check)}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("workspace", type=Path)
    parser.add_argument("file")
    parser.add_argument("symbol")
    parser.add_argument("--header", help="also time edits of this header")
    parser.add_argument("--database", type=Path, help="default: the workspace's compile_commands.json")
    parser.add_argument("--cudalens", type=Path, default="build/cudalens")
    parser.add_argument("--clangd", default="clangd-22", help="or `none`, to time cudalens alone")
    options = parser.parse_args()
    root, lsp.PATIENCE = options.workspace.resolve(), 7200
    place = (root, options.file, options.symbol)
    with tempfile.TemporaryDirectory() as scratch:
        # The servers take turns, since a second or two is short beside a machine's changes of pace.
        starts = [
            [first_diagnostics(each, *place) for each in cold_commands(options, scratch)[1]] for _ in range(COLD_STARTS)
        ]
        units, commands = cold_commands(options, scratch)
        mine, *peers = (
            {"first diagnostics, ms": statistics.median(times)} | measure(command, *place, options.header)
            for command, times in zip(commands, zip(*starts))
        )
        mine |= checks(cold_commands(options, scratch)[1][0], root)
    peer, workers = peers[0] if peers else {}, len(os.sched_getaffinity(0))
    print(f"| {units} units, {workers} workers | cudalens | clangd | clangd / cudalens |\n|---|--:|--:|--:|")
    for label, value in mine.items():
        beside = f"{peer[label]:,.1f} | {peer[label] / value:.1f}" if label in peer else " | "
        print(f"| {label} | {value:,.1f} | {beside} |")


if __name__ == "__main__":
    main()
