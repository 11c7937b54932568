"""The cases that need no toolkit library, for a cudalens that is not the one in the build folder."""

import re
import shlex
import subprocess
import sys

from tests.run import case_folders, is_beyond_embedded_header
from tests.support.scratch import CUDALENS, REPOSITORY


def portable_cases():
    return [folder for folder in case_folders() if not is_beyond_embedded_header(folder)]


def faults_in(folders, program, options, environment):
    command = [sys.executable, REPOSITORY / "tests/cases.py", "check", "--cudalens", program, f"--options={options}"]
    done = subprocess.run([*command, *folders], env=environment, capture_output=True, text=True, check=False)
    *faults, summary = done.stdout.splitlines() or [done.stderr]
    counts = re.fullmatch(r"(\d+) passed, (\d+) failed", summary)
    assert counts and int(counts[1]) + int(counts[2]) == len(folders), summary
    return faults


def assert_usual_results(test, folders, command, environment, options=""):
    """A case may fail only as it does in the usual build with no toolkit, whose headers a few of them need."""
    script = test.scratch / "cudalens"
    script.write_text(f'#!/bin/sh\nexec {shlex.join(map(str, command))} "$@" </dev/null\n')
    script.chmod(0o755)
    faults = faults_in(folders, script, options, environment) if folders else []
    failed = [folder for folder in folders if any(fault.startswith(f"{folder.name}: ") for fault in faults)]
    test.assertEqual(faults, faults_in(failed, CUDALENS, f"{options} --cuda-path none", None) if failed else [])
    print(
        f"{len(folders) - len(failed)} cases pass, and these fail as they do with no toolkit: {faults}", file=sys.stderr
    )
