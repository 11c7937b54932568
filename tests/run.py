#!/usr/bin/env python3
"""Run the tests against the program in CUDALENS_BUILD (default: build). `./dev test` builds first."""

import argparse
import json
import multiprocessing
import os
import re
import shutil
import subprocess
import sys
import time
import unittest
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor
from dataclasses import dataclass, field
from itertools import groupby
from pathlib import Path

REPOSITORY = Path(__file__).resolve().parents[1]
BUILD = Path(os.environ.get("CUDALENS_BUILD", REPOSITORY / "build")).resolve()
CASES = REPOSITORY / "tests/cases"
CORES = len(os.sched_getaffinity(0))
NO_TOOLKIT = "the CUDA Toolkit is not installed"
TOOLKIT_INCLUDE = re.compile(r"#include <(?!cuda_runtime\.h)(cu[a-z]+[_./]|thrust/|cooperative_groups|mma\.h)")


@dataclass
class Tally:
    passed: int = 0
    failures: list[str] = field(default_factory=list)  # what to print for each
    skips: list[tuple[str, str]] = field(default_factory=list)  # reason, test

    @staticmethod
    def of(parts: Iterable["Tally"]) -> "Tally":
        whole = Tally()
        for part in parts:
            whole.passed += part.passed
            whole.failures += part.failures
            whole.skips += part.skips
        return whole


def execute(*command: str | Path, cwd: Path = REPOSITORY) -> subprocess.CompletedProcess[str]:
    return subprocess.run(
        command,
        cwd=cwd,
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        text=True,
        errors="replace",
        check=False,
    )


def read_tap(name: str, done: subprocess.CompletedProcess[str]) -> Tally:
    """Count a program's TAP lines. One that dies, leaks or runs nothing has failed, whatever they say."""
    failures = [f"{name}: {test}" for test in re.findall(r"^not ok \d+ (?:- )?(.*)", done.stdout, re.M)]
    passed = len(re.findall(r"^ok \d+", done.stdout, re.M))
    if not failures and (done.returncode or not passed):
        failures = [f"{name}: exit status {done.returncode} after {passed} tests"]
    if failures:
        failures[-1] += "\n" + done.stdout
    return Tally(passed, failures)


def unit() -> Tally:
    def run(name: str) -> Tally:
        return read_tap(name, execute("env", "CMOCKA_MESSAGE_OUTPUT=TAP", BUILD / "tests" / name))

    with ThreadPoolExecutor(CORES) as pool:
        return Tally.of(pool.map(run, sorted(source.stem for source in REPOSITORY.glob("tests/unit/**/*_test.c"))))


def run_cases(mode: str, folders: list[Path], needs_toolkit: Callable[[Path], bool]) -> Tally:
    skipped = [] if shutil.which("nvcc") else list(filter(needs_toolkit, folders))
    tally = Tally(skips=[(NO_TOOLKIT, f"{mode} {folder.name}") for folder in skipped])
    wanted = [folder for folder in folders if folder not in skipped]
    if wanted:
        done = execute(sys.executable, "tests/cases.py", mode, "--cudalens", BUILD / "cudalens", *wanted)
        names = "|".join(re.escape(folder.name) for folder in wanted)
        counted = re.search(r"^(\d+) passed, \d+ failed\n\Z", done.stdout, re.M)
        faults = re.split(f"^(?=(?:{names}): )", done.stdout[: counted.start()], flags=re.M) if counted else []
        tally.passed = int(counted[1]) if counted else 0
        tally.failures = [f"{mode} {fault.strip()}" for fault in faults if fault]
        if done.returncode and not tally.failures:
            tally.failures = [f"cases.py {mode}: exit status {done.returncode}\n{done.stdout}"]
    return tally


def case_folders() -> list[Path]:
    """With CUDALENS_CASE_STEP=N, every Nth."""
    return sorted(spec.parent for spec in CASES.glob("*/case.json"))[:: int(os.environ.get("CUDALENS_CASE_STEP", "1"))]


def is_beyond_embedded_header(folder: Path) -> bool:
    return (folder / "CMakeLists.txt").exists() or any(
        TOOLKIT_INCLUDE.search(file.read_text()) for file in folder.rglob("*") if file.is_file()
    )


def cases() -> Tally:
    return run_cases("compare" if shutil.which("nvcc") else "check", case_folders(), is_beyond_embedded_header)


def fixes() -> Tally:
    fixable = [folder for folder in case_folders() if json.loads((folder / "case.json").read_text()).get("fix")]
    return run_cases("fix", fixable, lambda _: True)


def flatten(suite: unittest.TestSuite) -> Iterator[unittest.TestCase]:
    for item in suite:
        yield from flatten(item) if isinstance(item, unittest.TestSuite) else [item]


def test_classes(folder: str) -> list[list[unittest.TestCase]]:
    suite = unittest.TestLoader().discover(str(REPOSITORY / "tests" / folder), top_level_dir=str(REPOSITORY))
    return sorted((list(tests) for _, tests in groupby(flatten(suite), type)), key=len, reverse=True)


class Recorder(unittest.TestResult):
    successes = 0

    def addSuccess(self, test: unittest.TestCase) -> None:
        self.successes += 1


def run_class(folder: str, number: int) -> Tally:
    result = Recorder()
    unittest.TestSuite(test_classes(folder)[number]).run(result)
    failures = [f"{test.id()}\n{trace}" for test, trace in result.errors + result.failures]
    return Tally(result.successes, failures, [(reason, test.id()) for test, reason in result.skipped])


def run_unittests(folder: str) -> Tally:
    """A class runs whole in one process, since its tests may share a server or a build."""
    count = len(test_classes(folder))
    with ProcessPoolExecutor(CORES, multiprocessing.get_context("fork")) as pool:
        return Tally.of(pool.map(run_class, [folder] * count, range(count)))


def vscode() -> Tally:
    absent = [program for program in ("code-server", "chromium", "npm") if not shutil.which(program)]
    if absent:
        return Tally(skips=[(f"{absent[0]} is not on PATH (./dev setup installs it)", "VS Code")])
    return read_tap("VS Code", execute("npm", "test", cwd=REPOSITORY / "editors/vscode"))


SUITES: dict[str, Callable[[], Tally]] = {
    "unit": unit,
    "cases": cases,
    "fixes": fixes,
    "e2e": lambda: run_unittests("e2e"),
    "editors": lambda: Tally.of([run_unittests("editors"), vscode()]),
    "packaging": lambda: run_unittests("packaging"),
    "linux": lambda: run_unittests("linux"),
    "windows": lambda: run_unittests("windows"),
}
USUAL_SUITES = list(SUITES)[:-2]  # the last two need a bundle, which takes minutes to make


def expose_toolkit() -> None:
    """The tests call nvcc by name, and the cases name its headers by CUDA_PATH."""
    os.environ["PATH"] += os.pathsep + os.path.join(os.environ.get("CUDA_PATH", "/usr/local/cuda"), "bin")
    if shutil.which("nvcc"):
        # The nvcc on PATH may be a wrapper script, whose folder says nothing about the toolkit's.
        plan = execute("nvcc", "--dryrun", "-E", "-x", "cu", os.devnull).stdout
        if top := re.search(r"^#\$ TOP=(.+)", plan, re.M):
            os.environ.setdefault("CUDA_PATH", str(Path(top[1]).resolve()))


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "suites", nargs="*", metavar="SUITE", help=f"{', '.join(SUITES)} (default: all but the last two)"
    )
    parser.add_argument("--require-editors", action="store_true", help="fail, not skip, where an editor is missing")
    args = parser.parse_args()
    if unknown := [name for name in args.suites if name not in SUITES]:
        parser.error(f"no suite '{unknown[0]}'; the suites are {', '.join(SUITES)}")
    os.environ["CUDALENS_BUILD"] = str(BUILD)
    # A sanitizer would otherwise exit with 1, which is also the status for findings.
    os.environ["ASAN_OPTIONS"] = os.environ["UBSAN_OPTIONS"] = "abort_on_error=1"
    os.chdir(REPOSITORY)
    expose_toolkit()

    tallies = []
    for name in args.suites or USUAL_SUITES:
        start = time.monotonic()
        tally = SUITES[name]()
        if name == "editors" and args.require_editors:
            tally = Tally(tally.passed, tally.failures + [f"{test}: {reason}" for reason, test in tally.skips])
        for failure in tally.failures:
            print(f"FAILED {failure}")
        verdict = "FAILED" if tally.failures else "ok" if tally.passed else "skipped"
        count = tally.passed + len(tally.failures)
        print(f"{name:<10} {verdict:<8} {count:>4} run in {time.monotonic() - start:.0f} s", flush=True)
        tallies.append(tally)

    total = Tally.of(tallies)
    for reason, group in groupby(sorted(total.skips), lambda skip: skip[0]):
        tests = [test for _, test in group]
        print(f"Skipped, because {reason}: {', '.join(tests[:3])}{f' and {len(tests) - 3} more' * (len(tests) > 3)}")
    print(f"{total.passed} passed, {len(total.failures)} failed, {len(total.skips)} skipped")
    return 1 if total.failures or not (total.passed or total.skips) else 0


if __name__ == "__main__":
    sys.exit(main())
