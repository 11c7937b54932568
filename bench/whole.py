"""Count the .cu units of real projects that are read whole with no database.

    python3 -m bench.whole PROJECT... [--options "-j 1"]

It lists each incomplete unit's reason, and each finding, for a reader to judge.
"""

import argparse
import json
import re
import shlex
import subprocess
from collections import Counter
from pathlib import Path
from typing import Any

from tests.support.scratch import CUDALENS


def ask(command: str, project: Path, options: list[str]) -> Any:
    words = [CUDALENS, command, "-p", "none", "--format", "json", *options]
    return json.loads(subprocess.run(words, cwd=project, capture_output=True, check=False).stdout)


def verdict(reason: str | None, file_names: set[str]) -> str:
    """A header that the project holds somewhere is our failure to find it."""
    if reason is None:
        return "complete"
    header = re.match(r"'(.+?)' not found", reason)
    return "lack a header" if header and Path(header[1]).name not in file_names else "other"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("projects", nargs="+", type=Path)
    parser.add_argument("--options", type=shlex.split, default=[], help="more options for cudalens")
    arguments = parser.parse_args()
    for project in arguments.projects:
        findings = ask("check", project, arguments.options)["diagnostics"]
        units = ask("doctor", project, arguments.options)["units"]
        # A source that several targets compile counts once, and as incomplete if any of them is.
        reasons: dict[str, str | None] = {}
        for unit in units:
            if unit["path"].endswith(".cu"):
                reasons[unit["path"]] = reasons.get(unit["path"]) or unit["incomplete"]
        file_names = {path.name for path in project.rglob("*")}
        tally = Counter(verdict(reason, file_names) for reason in reasons.values())
        print(f"{project.name}: {len(reasons)} .cu units, {dict(tally)}, {len(findings)} findings")
        for path, reason in reasons.items():
            if reason:
                print(f"  {verdict(reason, file_names)}: {path}: {reason}")
        for found in findings:
            print(f"  {found['rule']}: {found['path']}:{found['line']}: {found['message']}")
        print(flush=True)


if __name__ == "__main__":
    main()
