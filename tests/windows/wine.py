"""The Windows bundle that `./dev test windows` has made, under Wine."""

import functools
import json
import os
import re
import subprocess
import unittest
from pathlib import Path

from tests.support.lsp import Editor
from tests.support.scratch import BUILD, ScratchTest

BUNDLE = max(BUILD.glob("bundles/*-win32-x64"), key=os.path.getmtime)
PREFIX = BUILD / "wine"
ENVIRONMENT = {
    **{name: value for name, value in os.environ.items() if not name.startswith(("CUDA_", "CONDA_"))},
    "LC_ALL": "C.UTF-8",
    "WINEPREFIX": str(PREFIX),
    "WINEDEBUG": "-all",
    # Or a crash writes into the program's output.
    "WINEDLLOVERRIDES": "mscoree,mshtml,winemenubuilder.exe,winedbg.exe=",
}

needs_libclang = unittest.skipUnless(
    (BUNDLE / "bin/libclang.dll").exists(), "CUDALENS_WINDOWS_LLVM names no LLVM for Windows"
)


def windows_path(path):
    return f"Z:{path}".replace("/", "\\")


@functools.cache
def start_wine():
    """By itself, or its services would hold the first program's output open."""
    PREFIX.mkdir(exist_ok=True)
    quiet = {"env": ENVIRONMENT, "stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
    with open(BUILD / "wine.lock", "w") as lock:
        os.lockf(lock.fileno(), os.F_LOCK, 0)
        subprocess.run(["wineserver", "-p60"], check=False, **quiet)
        subprocess.run(["wine", "wineboot"], check=True, **quiet)


class WindowsEditor(Editor):
    """It spells a drive as VS Code does."""

    def uri(self, name):
        return super().uri(name).replace("file://", "file:///z%3A")

    def name_of(self, uri):
        drive = re.match("file:///(z%3A|Z:)/", uri)
        return super().name_of("file:///" + uri[drive.end() :])


class WineTest(ScratchTest):
    program: Path = BUNDLE / "bin/cudalens.exe"

    def setUp(self):
        super().setUp()
        start_wine()

    def wine(self, *command, env=None):
        options = {"cwd": self.root, "env": {**ENVIRONMENT, **(env or {})}, "stdin": subprocess.DEVNULL}
        done = subprocess.run(["wine", *command], capture_output=True, check=False, timeout=1800, **options)
        done.stdout, done.stderr = done.stdout.decode(), done.stderr.decode()
        return done

    def cudalens(self, *arguments, env=None):
        return self.wine(self.program, *arguments, env=env)

    def doctor(self, *arguments, env=None):
        done = self.cudalens("doctor", "--format", "json", *arguments, env=env)
        self.assertTrue(done.stdout, done.stderr)
        return json.loads(done.stdout)

    def editor(self):
        command = ["wine", BUILD / "win32-x64/tests/relay.exe", f'"{windows_path(self.program)}" serve']
        editor = WindowsEditor(command, self.root, ENVIRONMENT)
        self.addCleanup(editor.dispose)
        return editor.start(workspaceFolders=[{"uri": editor.uri(""), "name": "work"}])
