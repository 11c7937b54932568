import json
import os

from tests.support.repository import RepositoryTest
from tests.support.samples import BAD_UPLOAD, TWO_COPIES, WITHOUT_OWN_UPLOAD
from tests.support.scratch import ScratchTest
from tests.support.session import PROGRAM

NO_GIT_SETTINGS = {"GIT_CONFIG_GLOBAL": os.devnull, "GIT_CONFIG_SYSTEM": os.devnull}
SIZED = """__constant__ float table[COUNT];
void f(const float *host) {
  cudaMemcpyToSymbol(table, host, 16);
}
"""


def upload(symbol, *functions):
    body = f"(int value) {{\n  value++;\n  cudaMemcpyToSymbol(&{symbol}, &value, 4);\n}}\n"
    return f"__constant__ int {symbol};\n" + "".join(f"void {name}{body}" for name in functions)


class Since(RepositoryTest):
    def test_old_findings_stay_quiet_when_lines_move_and_files_are_renamed(self):
        self.commit({"a.cu": BAD_UPLOAD})
        self.git("mv", "a.cu", "b c.cu")
        self.commit({"b c.cu": "\n\n" + BAD_UPLOAD + "void g(int w) { cudaMemcpyToSymbol(&n, &w, 4); }\n"})
        self.write({"untracked.cu": BAD_UPLOAD})
        self.assertEqual(
            self.findings("--since", "HEAD~"), [("symbol-address", "b c.cu", 5), ("symbol-address", "untracked.cu", 2)]
        )

    def test_a_change_in_one_file_breaks_an_untouched_one(self):
        self.commit({**PROGRAM, "Makefile": "app:\n\tnvcc -rdc=true main.cu params.cu\n"})
        self.commit({"params.cu": PROGRAM["params.cu"].replace("__constant__ Params params;", "")})
        self.assertEqual(self.findings("--since", "HEAD~"), [("undefined-symbol", "params.cuh", 10)])
        self.assertEqual(self.findings("--since", "HEAD"), [])

    def test_the_tree_and_the_index_are_left_alone_in_a_workspace_below_the_top(self):
        self.commit({f"gpu/{name}": text for name, text in {**TWO_COPIES, ".cudalens.json": "{}"}.items()})
        self.write({"gpu/main.cu": WITHOUT_OWN_UPLOAD})

        def state():
            return {
                path: (path.read_bytes(), path.stat().st_mtime_ns) for path in self.root.rglob("*") if path.is_file()
            }

        before = state()
        self.assertEqual(self.findings("gpu", "--since", "HEAD"), [("unwritten-copy", "main.cu", 2)])
        self.assertEqual(state(), before)

    def test_what_is_missing_is_named(self):
        self.write({"a.cu": ""})
        self.assertIn("needs a git repository", self.cudalens("check", "--since", "HEAD").stderr)
        self.commit({"a.cu": ""})
        self.commit({"a.cu": BAD_UPLOAD})
        self.assertIn("no revision 'nope'", self.cudalens("check", "--since", "nope").stderr)
        self.git("clone", "-q", "--depth", "1", self.root.as_uri(), self.scratch / "shallow")
        done = self.cudalens("check", "--since", "HEAD~", cwd=self.scratch / "shallow")
        self.assertEqual(done.returncode, 2)
        self.assertIn("git fetch --unshallow", done.stderr)

    def test_gits_own_advice_is_passed_on(self):
        self.commit({"a.cu": ""})
        done = self.cudalens(
            "check", "--since", "HEAD", env={"GIT_TEST_ASSUME_DIFFERENT_OWNER": "1", **NO_GIT_SETTINGS}
        )
        self.assertEqual(done.returncode, 2)
        self.assertIn("safe.directory", done.stderr)

    def test_three_dots_start_at_the_merge_base(self):
        self.commit({"a.cu": BAD_UPLOAD})
        self.git("branch", "-M", "trunk")
        self.git("branch", "topic")
        self.commit({"a.cu": "// mended by someone else\n"})
        self.git("checkout", "-q", "topic")
        self.commit({"b.cu": upload("mine", "f")})
        mine = [("symbol-address", "b.cu", 4)]
        self.assertEqual(self.findings("--since", "trunk"), [("symbol-address", "a.cu", 2), *mine])
        self.assertEqual(self.findings("--since", "trunk..."), mine)
        self.git("checkout", "-q", "trunk")
        self.assertEqual(self.findings("--since", "trunk...topic"), mine)
        self.assertEqual(self.cudalens("check", "--since", "trunk...topic", "--fix").returncode, 2)

    def test_a_fault_pasted_above_its_twin_is_the_one_blamed(self):
        self.commit({"a.cu": upload("n", "old")})
        self.write({"a.cu": upload("n", "pasted", "old")})
        self.assertEqual(self.findings("--since", "HEAD"), [("symbol-address", "a.cu", 4)])

    def test_a_renamed_symbol_keeps_its_finding_but_another_symbol_does_not_inherit_it(self):
        other = "__constant__ int other;\n"
        self.commit({"a.cu": other + upload("n", "f")})
        self.write({"a.cu": other + upload("count", "f")})
        self.assertEqual(self.findings("--since", "HEAD"), [])
        self.write({"a.cu": other + upload("n", "f").replace("&n", "&other")})
        self.assertEqual(self.findings("--since", "HEAD"), [("symbol-address", "a.cu", 5)])

    def test_strict_fails_only_for_a_newly_incomplete_unit(self):
        self.commit({"a.cu": "#include <absent.h>\n", "b.cu": "int b;\n"})
        self.git("mv", "a.cu", "moved.cu")
        self.assertEqual(self.cudalens("check", "--since", "HEAD", "--strict").returncode, 0)
        self.write({"b.cu": "#include <elsewhere.h>\n"})
        self.assertEqual(self.cudalens("check", "--since", "HEAD", "--strict").returncode, 1)

    def test_a_build_files_change_is_blamed_with_and_without_a_database(self):
        makefile = "include flags.inc\napp:\n\tnvcc $(FLAGS) main.cu\n"
        self.commit({"main.cu": SIZED, "Makefile": makefile, "flags.inc": "FLAGS = -DCOUNT=4\n"})
        self.commit({"flags.inc": "FLAGS = -DCOUNT=2\n"})
        self.assertEqual(self.findings("--since", "HEAD~"), [("copy-overflow", "main.cu", 3)])
        self.write_database("nvcc -DCOUNT=2 -c main.cu")
        self.assertEqual(self.findings("--since", "HEAD~"), [("copy-overflow", "main.cu", 3)])
        self.write({"flags.inc": "FLAGS = -DCOUNT=2 -DOTHER\n"})
        self.assertEqual(self.findings("--since", "HEAD"), [])

    def test_a_submodules_bump_is_blamed(self):
        self.write({"sizes/sizes.h": "#define COUNT 4\n"})
        inner = self.root / "sizes"
        for command in ("init -q", "add -A", "commit -qm four"):
            self.git(*command.split(), cwd=inner)
        self.commit({"main.cu": '#include "sizes/sizes.h"\n' + SIZED})
        self.write({"sizes/sizes.h": "#define COUNT 2\n"})
        self.git("commit", "-qam", "two", cwd=inner)
        self.commit({})
        self.assertEqual(self.findings("--since", "HEAD~"), [("copy-overflow", "main.cu", 4)])
        self.assertEqual(self.findings("--since", "HEAD"), [])

    def test_review_formats_give_paths_from_the_repositorys_top(self):
        self.commit({"gpu/a.cu": BAD_UPLOAD, "gpu/.cudalens.json": "{}"})
        report = json.loads(self.cudalens("check", "--format", "rdjson", cwd=self.root / "gpu").stdout)
        self.assertEqual([item["location"]["path"] for item in report["diagnostics"]], ["gpu/a.cu"])


class Baseline(ScratchTest):
    def test_an_earlier_report_says_what_is_old(self):
        self.write({"a.cu": upload("n", "old"), "b.cu": "#include <absent.h>\n"})
        self.write({"old.json": json.dumps(self.report())})
        self.write({"a.cu": "\n\n" + upload("count", "old")})
        self.assertEqual(self.cudalens("check", "--baseline", "old.json", "--strict").returncode, 0)
        self.write({"a.cu": upload("n", "pasted", "old")})
        self.assertEqual(self.findings("--baseline", "old.json"), [("symbol-address", "a.cu", 4)])

    def test_what_is_no_report_is_refused(self):
        self.write({"a.cu": BAD_UPLOAD, "list.json": "[]", "torn.json": "{"})
        for name in ("list.json", "torn.json", "absent.json"):
            done = self.cudalens("check", "--baseline", name)
            self.assertEqual(done.returncode, 2)
            self.assertRegex(done.stderr, f"{name}.*--format json")
