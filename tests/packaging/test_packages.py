import os
import shutil
import subprocess
import unittest

from tests.support.lsp import Editor
from tests.support.repository import RepositoryTest
from tests.support.samples import TWO_COPIES, WITHOUT_OWN_UPLOAD
from tests.support.scratch import BUILD, ENVIRONMENT, REPOSITORY


def needs(program):
    return unittest.skipUnless(shutil.which(program), f"{program} is not on PATH (./dev setup installs it)")


class InstallTest(RepositoryTest):
    def run_command(self, *command, status=0, **options):
        done = subprocess.run(command, capture_output=True, text=True, check=False, **{"cwd": self.scratch, **options})
        self.assertEqual(done.returncode, status, done.stdout[-2000:] + done.stderr[-2000:])
        return done.stdout

    def assert_works(self, prefix):
        example = shutil.copytree(REPOSITORY / "examples/solver", self.scratch / "solver", dirs_exist_ok=True)
        program, environment = prefix / "bin/cudalens", {**ENVIRONMENT, "XDG_CACHE_HOME": str(self.scratch / "cache")}
        self.assertIn(
            "error[header-definition]", self.run_command(program, "check", example, status=1, env=environment)
        )
        # With no toolkit, a built-in leads to the header that this installation holds.
        editor = Editor([program, "serve", "--cuda-path", "none"], example, environment).start().indexed()
        self.addCleanup(editor.dispose)
        self.assertEqual(len(editor.findings()), 3)
        (place,) = editor.ask("definition", "kernels.cu", "|threadIdx")
        self.assertIn(str(prefix), editor.name_of(place["uri"]))


class Packages(InstallTest):
    def package(self, generator, pattern):
        self.run_command("cpack", "-G", generator, "-B", self.scratch / "out", cwd=BUILD)
        (made,) = (self.scratch / "out").glob(pattern)
        return made

    def test_the_tarball_works_anywhere(self):
        self.run_command("tar", "xf", self.package("TGZ", "*.tar.gz"), "-C", self.root)
        self.assert_works(next(self.root.iterdir()).rename(self.scratch / "some where"))

    @needs("dpkg-shlibdeps")
    def test_the_deb_names_its_dependencies(self):
        deb = self.package("DEB", "*.deb")
        for dependency in (r"libclang1-\d+", r"libclang-common-\d+-dev", "libuv1", "libcjson1", r"g\+\+"):
            self.assertRegex(self.run_command("dpkg-deb", "--field", deb, "Depends"), dependency)
        self.run_command("dpkg-deb", "--extract", deb, self.root)
        self.assert_works(self.root / "usr")

    def completions(self, script, shell):
        self.run_command("cmake", "--install", BUILD, "--prefix", self.root)
        return self.run_command(
            *shell, script, env={**os.environ, "PATH": f"{self.root}/bin:{os.environ['PATH']}"}
        ).split()

    def test_bash_completion(self):
        script = """source work/share/bash-completion/completions/cudalens
            try() { COMP_WORDS=("$@"); COMP_CWORD=$(($# - 1)); _cudalens cudalens; echo "${COMPREPLY[@]}"; }
            try cudalens lay; try cudalens check --uns; try cudalens check --select copy-size,never"""
        self.assertEqual(
            self.completions(script, ["bash", "-c"]), ["layout", "--unsafe-fixes", "copy-size,never-written"]
        )

    @needs("zsh")
    def test_zsh_completion(self):
        script = """zmodload zsh/zpty; zpty shell zsh -f
            zpty -w shell 'fpath=($PWD/work/share/zsh/vendor-completions $fpath); autoload compinit; compinit -uD'
            zpty -w shell $'cudalens expl\\tnever-w\\t--uns\\t\\C-aecho GOT-$((1+1)) '
            zpty -r shell seen '*GOT-2*fixes*'; print -r -- ${seen##*GOT-2}"""
        self.assertEqual(
            self.completions(script, ["timeout", "60", "zsh", "-fc"])[:4],
            ["cudalens", "explain", "never-written", "--unsafe-fixes"],
        )

    @needs("man")
    def test_the_man_page_renders(self):
        self.assertIn(
            "--unsafe-fixes", self.run_command("man", "--warnings", "-l", REPOSITORY / "packaging/cudalens.1")
        )


class FromAClone(InstallTest):
    def test_the_action_builds_installs_and_annotates_only_what_is_new(self):
        source, runner = self.scratch / "source", self.scratch / "runner"
        tracked = self.git("ls-files", "-z", "--cached", "--others", "--exclude-standard", cwd=REPOSITORY).split("\0")
        for name in (name for name in tracked if (REPOSITORY / name).is_file()):
            (self.scratch / "origin" / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copy2(REPOSITORY / name, self.scratch / "origin" / name)
        for step in (
            ["init", "-q"],
            ["add", "-A"],
            ["commit", "-qm", "cudalens"],
            ["clone", "-q", (self.scratch / "origin").as_uri(), source],
        ):
            self.git(*step, cwd=self.scratch / "origin")
        self.commit({**TWO_COPIES, "old.cu": "__constant__ int m;\nvoid g() { m = 1; }\n"})
        base = self.git("rev-parse", "HEAD").strip()
        self.git("branch", "base")
        self.commit({"main.cu": WITHOUT_OWN_UPLOAD})
        self.git("clone", "-q", "--depth", "1", self.root.as_uri(), self.scratch / "checkout")
        runner.mkdir()
        environment = {
            **ENVIRONMENT,
            "GITHUB_ACTION_PATH": str(source),
            "RUNNER_TEMP": str(runner),
            "INPUT_PATH": ".",
            "GITHUB_OUTPUT": str(runner / "output"),
            "GITHUB_STEP_SUMMARY": str(runner / "summary"),
            "INPUT_SINCE": base,
            "INPUT_SARIF": "all.sarif",
            "INPUT_ARGUMENTS": "--cuda-path none",
        }
        key, check = (
            line.split("run: ")[1].strip("'")
            for line in (source / "action.yml").read_text().splitlines()
            if "run: " in line
        )
        self.run_command("bash", "-ec", key, env=environment)
        self.assertRegex((runner / "output").read_text(), r"^version=\w{16}\n$")
        for _ in ("building", "restored from the cache"):
            annotations = self.run_command(
                "bash", "-ec", check, env=environment, cwd=self.scratch / "checkout", status=1
            )
            self.assertRegex(annotations, r"\A::error file=main.cu,line=2,.*unwritten-copy.*\n\Z")
            shutil.rmtree(runner / "cudalens-build", ignore_errors=True)
        self.assertIn('"host-access"', (self.scratch / "checkout/all.sarif").read_text().split('"results"')[-1])
        shutil.rmtree(source)
        self.assert_works(runner / "cudalens/program")
