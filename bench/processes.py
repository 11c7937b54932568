"""A server and its children, as /proc shows them."""

import contextlib
import re
from pathlib import Path


def children_of(pid: int) -> list[int]:
    with contextlib.suppress(OSError):
        return [int(n) for listing in Path(f"/proc/{pid}/task").glob("*/children") for n in listing.read_text().split()]
    return []


def own_megabytes(pid: int) -> float:
    """Proportional set size, which counts a shared library once."""
    with contextlib.suppress(OSError):
        if found := re.search(r"^Pss: +(\d+)", Path(f"/proc/{pid}/smaps_rollup").read_text(), re.M):
            return int(found[1]) / 1024
    return 0


def family_megabytes(pid: int) -> float:
    return own_megabytes(pid) + sum(family_megabytes(child) for child in children_of(pid))
