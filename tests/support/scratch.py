"""A scratch workspace and the real program, for tests that act as a user would."""

import json
import os
import shutil
import subprocess
import tempfile
import unittest
from pathlib import Path

REPOSITORY = Path(__file__).resolve().parents[2]
BUILD = Path(os.environ.get("CUDALENS_BUILD", REPOSITORY / "build")).resolve()
CUDALENS = str(BUILD / "cudalens")
# Tests share precompiled headers; one that is about the cache passes its own --cache-dir.
ENVIRONMENT = {**os.environ, "XDG_CACHE_HOME": str(BUILD / "test-cache")}

needs_nvcc = unittest.skipUnless(shutil.which("nvcc"), "nvcc is not on PATH")


class ScratchTest(unittest.TestCase):
    maxDiff = None

    def setUp(self):
        self.scratch = Path(tempfile.mkdtemp(prefix="cudalens-test-")).resolve()
        self.addCleanup(shutil.rmtree, self.scratch, ignore_errors=True)
        self.root = self.scratch / "work"
        self.root.mkdir()

    def write(self, files):
        """Write {relative path: text or bytes}, with line ends exactly as given."""
        for name, content in files.items():
            path = self.root / name
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(content if isinstance(content, bytes) else content.encode())

    def read(self, name):
        return (self.root / name).read_bytes().decode()

    def write_database(self, *commands):
        """One entry for each command, whose last word is its source file."""
        entries = [{"directory": str(self.root), "command": c, "file": c.split()[-1]} for c in commands]
        self.write({"compile_commands.json": json.dumps(entries)})

    def cudalens(self, *arguments, env=None, **options):
        options = {"cwd": self.root, "timeout": 600, "encoding": "utf-8", **options}
        environment = {**ENVIRONMENT, **(env or {})}
        return subprocess.run([CUDALENS, *arguments], env=environment, capture_output=True, check=False, **options)

    def report(self, *arguments, **options):
        done = self.cudalens("check", "--format", "json", *arguments, **options)
        self.assertIn(done.returncode, (0, 1), done.stderr)
        return json.loads(done.stdout)

    def findings(self, *arguments, **options):
        """(rule, path, line) of each diagnostic."""
        return [(d["rule"], d["path"], d["line"]) for d in self.report(*arguments, **options)["diagnostics"]]
