"""The Linux bundle that `./dev package linux` has made."""

import functools
import hashlib
import http.server
import os
import re
import shutil
import subprocess
import threading
from pathlib import Path

from tests.support.portable_cases import assert_usual_results, portable_cases
from tests.support.repository import RepositoryTest
from tests.support.samples import BAD_UPLOAD
from tests.support.scratch import BUILD, ENVIRONMENT, REPOSITORY


def packaged(pattern):
    return max((BUILD / "packages").glob(pattern), key=os.path.getmtime)


class BundleTest(RepositoryTest):
    def setUp(self):
        super().setUp()
        self.archive = packaged("*-linux-x64.tar.gz")
        self.environment = {**ENVIRONMENT, "XDG_CACHE_HOME": str(self.scratch / "cache")}

    def run_command(self, *command, status=0, env=None, **options):
        options = {"cwd": self.root, "env": {**self.environment, **(env or {})}, **options}
        done = subprocess.run(command, capture_output=True, text=True, check=False, **options)
        self.assertEqual(done.returncode, status, done.stdout[-3000:] + done.stderr[-3000:])
        return done.stdout + done.stderr


class BareSystem(BundleTest):
    def setUp(self):
        super().setUp()
        self.bundle = self.scratch / "bundle"
        self.bundle.mkdir()
        self.run_command("tar", "xf", self.archive, "-C", self.bundle, "--strip-components", "1")

    def confined(self, place, *mounts):
        """The command for cudalens, in a root that holds only glibc 2.17, the bundle at `place`, and the scratch."""
        conda = re.search("CUDALENS_CONDA:\\w+=(.*)", (BUILD / "linux-x64/CMakeCache.txt").read_text())[1]
        glibc = Path(conda, "x86_64-conda-linux-gnu/sysroot/lib64")
        mounts = ["--ro-bind", glibc, "/lib64", "--ro-bind", self.bundle, place, *mounts]
        mounts += ["--bind", self.scratch, self.scratch, "--proc", "/proc", "--dev", "/dev"]
        return ["bwrap", "--unsetenv", "LD_LIBRARY_PATH", *map(str, mounts), f"{place}/bin/cudalens"]

    def test_the_cases_give_the_usual_results(self):
        environment = {**self.environment, "TMPDIR": str(self.scratch)}
        assert_usual_results(self, portable_cases(), self.confined("/any folder/é"), environment)

    def test_it_may_be_moved_and_prefers_only_headers_as_new_as_its_own(self):
        shutil.copytree(REPOSITORY / "examples/solver", self.root, dirs_exist_ok=True)
        for place in ("/first", "/second"):
            self.assertIn("2 errors and 1 warning", self.run_command(*self.confined(place), "check", status=1))
        system = self.scratch / "usr/include"
        (system / "c++/4.8.5").mkdir(parents=True)
        for name in ("c++/4.8.5/cmath", "stdio.h"):
            (system / name).write_text("#error too old\n")
        (system / "library.h").write_text("#define COUNT 4\n")
        self.write({"library.cu": "#include <library.h>\n#include <vector>\nstd::vector<int> counts(COUNT);\n"})
        old = self.confined("/first", "--ro-bind", system.parent, "/usr")
        self.assertNotIn("incomplete", self.run_command(*old, "check", "library.cu"))
        self.assertRegex(self.run_command(*old, "doctor"), "headers +/first/lib/cudalens/standard/include, /usr")
        (self.root / "library.cu").unlink()
        new = self.confined("/first", "--ro-bind", "/usr", "/usr")
        report = self.run_command(*new, "doctor", "--cuda-path", "none")
        self.assertRegex(report, "headers +/usr")
        self.assertNotIn("incomplete", report)

    def test_every_library_has_its_licence_and_none_comes_from_the_search_path(self):
        listed = (self.bundle / "licences/README.md").read_text()
        for name in re.findall(r"\]\((.*)\)", listed):
            self.assertGreater((self.bundle / "licences" / name).stat().st_size, 500, name)
        (self.scratch / "old").mkdir()
        for library in (self.bundle / "lib/cudalens/lib").glob("*.so*"):
            self.assertIn(library.name.split(".")[0].lower().removeprefix("lib").rstrip("+_s"), listed)
            (self.scratch / "old" / library.name).write_text("not a library")
        search = {"LD_LIBRARY_PATH": str(self.scratch / "old")}
        self.assertIn("clang version 22", self.run_command(self.bundle / "bin/cudalens", "--version", env=search))


class InPlaceOfABuild(BundleTest):
    def test_the_action(self):
        self.commit({"bad.cu": BAD_UPLOAD})
        inputs = {"INPUT_PATH": ".", "INPUT_SINCE": "", "INPUT_SARIF": "", "INPUT_ARGUMENTS": "--cuda-path none"}
        inputs |= {"INPUT_BUNDLE": str(self.archive), "RUNNER_TEMP": str(self.scratch), "GITHUB_STEP_SUMMARY": ""}
        output = self.run_command(REPOSITORY / "integrations/action.sh", "check", env=inputs, status=1)
        self.assertIn("::error file=bad.cu,", output)
        self.assertFalse((self.scratch / "cudalens-build").exists())

    def test_the_hook_downloads_once_and_refuses_another_checksum(self):
        self.write({"bad.cu": BAD_UPLOAD})
        requests = []

        class Files(http.server.SimpleHTTPRequestHandler):
            def log_request(self, *_):
                requests.append(self.path)

        server = http.server.HTTPServer(("127.0.0.1", 0), functools.partial(Files, directory=self.archive.parent))
        threading.Thread(target=server.serve_forever, daemon=True).start()
        self.addCleanup(server.server_close)
        self.addCleanup(server.shutdown)
        url = f"http://127.0.0.1:{server.server_port}/{self.archive.name}"
        hook = REPOSITORY / re.findall("entry: (.*)", (REPOSITORY / ".pre-commit-hooks.yaml").read_text())[-1]
        run = functools.partial(self.run_command, hook, env={"no_proxy": "127.0.0.1"})
        pinned = f"{url}#sha256={hashlib.sha256(self.archive.read_bytes()).hexdigest()}"
        for _ in range(2):
            self.assertIn("bad.cu:", run(pinned, "--cuda-path", "none", status=1))
        self.assertEqual(len(requests), 1)
        self.assertIn("SHA-256", run(f"{url}#sha256={'0' * 64}", status=2))
        self.assertIn("is not a Linux bundle", run("bad.cu", status=2))
        self.assertIn("first argument", run(status=2))
        self.assertEqual(len(list((self.scratch / "cache/cudalens-bundles").iterdir())), 1)


class Extension(BundleTest):
    def test_the_vsix_alone_is_enough(self):
        vsix = {"CUDALENS_VSIX": str(packaged("*-linux-x64.vsix"))}
        command = ["node", "--test", "--test-reporter=tap", "test/bundled.test.mjs"]
        self.assertIn("# pass 1", self.run_command(*command, env=vsix, cwd=REPOSITORY / "editors/vscode"))
