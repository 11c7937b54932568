"""A server and its children, as /proc shows them."""

import contextlib
import os
import re
import time
from pathlib import Path


def children_of(pid: int) -> list[int]:
    with contextlib.suppress(OSError):
        return [int(n) for listing in Path(f"/proc/{pid}/task").glob("*/children") for n in listing.read_text().split()]
    return []


def wake_idle_threads(pid: int) -> None:
    """clangd 22 indexes with SCHED_IDLE whatever it is told, and would starve on a busy machine."""
    with contextlib.suppress(OSError):
        for thread in (int(path.name) for path in Path(f"/proc/{pid}/task").iterdir()):
            if os.sched_getscheduler(thread) == os.SCHED_IDLE:
                os.sched_setscheduler(thread, os.SCHED_OTHER, os.sched_param(0))


def own_megabytes(pid: int) -> float:
    """Proportional set size, which counts a shared library once."""
    with contextlib.suppress(OSError):
        if found := re.search(r"^Pss: +(\d+)", Path(f"/proc/{pid}/smaps_rollup").read_text(), re.M):
            return int(found[1]) / 1024
    return 0


def family_megabytes(pid: int) -> float:
    return own_megabytes(pid) + sum(family_megabytes(child) for child in children_of(pid))


def family_cpu_seconds(pid: int) -> float:
    """Of all its threads, and of its children, whether they run or have ended."""
    with contextlib.suppress(OSError):
        ended = Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()[13:15]
        own = time.clock_gettime(~pid << 3 | 2)  # what clock_getcpuclockid gives on Linux
        return own + sum(map(int, ended)) / os.sysconf("SC_CLK_TCK") + sum(map(family_cpu_seconds, children_of(pid)))
    return 0
