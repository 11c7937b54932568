from tests.support.repository import RepositoryTest
from tests.support.samples import BAD_UPLOAD, TWO_COPIES, WITHOUT_OWN_UPLOAD
from tests.support.session import PROGRAM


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
