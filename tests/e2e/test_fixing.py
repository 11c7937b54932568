import os
import resource
import subprocess

from tests.support.samples import BAD_UPLOAD, GOOD_UPLOAD
from tests.support.scratch import CUDALENS, ENVIRONMENT, ScratchTest

IN_HEADER = {
    "n.cuh": "__constant__ int n = 1;\n",
    "n.cu": '#include "n.cuh"\nint f() { return 0; }\n',
    "m.cu": '#include "n.cuh"\nint f();\nint main() { return f(); }\n',
}


class Fixing(ScratchTest):
    def setUp(self):
        super().setUp()
        self.write_database("nvcc -dc n.cu", "nvcc -dc m.cu")

    def contents(self):
        return {path.name: path.read_bytes() for path in self.root.iterdir() if path.is_file()}

    def test_the_patch_writes_nothing_and_git_applies_it(self):
        self.write(
            {
                **IN_HEADER,
                "m.cu": IN_HEADER["m.cu"].replace("\n", "\r\n") + "void g(int v) { cudaMemcpyToSymbol(&n, &v, 4); }",
            }
        )
        before = self.contents()
        patch = self.cudalens("check", "--diff", encoding=None).stdout
        self.assertEqual(self.contents(), before)
        subprocess.run(["git", "apply"], input=patch, cwd=self.root, check=True, capture_output=True)
        patched = self.contents()
        self.write(before)
        self.assertEqual(self.findings("--fix"), [])
        self.assertEqual(self.contents(), patched)

    def test_unsafe_fixes_wait_to_be_asked_for(self):
        self.write({"n.cu": "__constant__ int n;\nvoid g() { n = 1; }\n", "m.cu": ""})
        self.assertEqual(self.findings("--fix"), [("host-access", "n.cu", 2)])
        self.assertEqual(self.findings("--fix", "--unsafe-fixes"), [])

    def test_no_fix_inside_a_macro(self):
        text = "__constant__ int n;\n#define SEND(s, v) cudaMemcpyToSymbol(&s, &v, 4)\nvoid f(int v) { SEND(n, v); }\n"
        self.write({"n.cu": text, "m.cu": ""})
        self.assertEqual([d["fixes"] for d in self.report("--fix", "--unsafe-fixes")["diagnostics"]], [[]])
        self.assertEqual(self.read("n.cu"), text)

    def test_nothing_moves_away_from_a_macro_that_the_header_takes_back(self):
        for definition in ("__constant__ int n[WIDE];", "__global__ void k(int *out) { *out = WIDE; }"):
            header = f"#define TILE 4\n#define WIDE (2 * TILE)\n{definition}\n"
            for ending, count in (("", 1), ("#undef TILE\n", 0)):
                self.write({**IN_HEADER, "n.cuh": header + ending})
                self.assertEqual([len(d["fixes"]) for d in self.report()["diagnostics"]], [count], header + ending)

    def test_located_symbols_share_one_block_in_the_files_own_form(self):
        head = "__device__ int a[2], b;\r\n__global__ void k(int *, int *) {}\r\nvoid f() {\r\n"
        self.write({"n.cu": head + "\tk<<<1, 1>>>(a, &b); // both\r\n}\r\n", "m.cu": ""})
        self.assertEqual(self.findings("--fix", "--unsafe-fixes"), [])
        self.assertEqual(
            self.read("n.cu").removeprefix(head).split("\r\n"),
            [
                "\t{",
                "\t\tint *a_address;",
                "\t\tcudaGetSymbolAddress((void **)&a_address, a);",
                "\t\tint *b_address;",
                "\t\tcudaGetSymbolAddress((void **)&b_address, b);",
                "\t\tk<<<1, 1>>>(a_address, b_address);",
                "\t} // both",
                "}",
                "",
            ],
        )

    def test_modes_and_links_are_kept(self):
        self.write({"real/n.cu": BAD_UPLOAD, "m.cu": ""})
        (self.root / "n.cu").symlink_to("real/n.cu")
        (self.root / "real/n.cu").chmod(0o750)
        self.assertEqual(self.findings("--fix"), [])
        self.assertTrue((self.root / "n.cu").is_symlink())
        self.assertEqual((self.read("real/n.cu"), (self.root / "n.cu").stat().st_mode & 0o777), (GOOD_UPLOAD, 0o750))

    def test_nothing_outside_the_workspace_is_written(self):
        self.write({**IN_HEADER, "../outside.cuh": IN_HEADER["n.cuh"]})
        (self.root / "n.cuh").unlink()
        (self.root / "n.cuh").symlink_to("../outside.cuh")
        self.cudalens("check", "--fix", "--unsafe-fixes")
        self.assertEqual({name: self.read(name) for name in IN_HEADER}, IN_HEADER)

    def assert_refused(self, cause, done, before):
        self.assertEqual(done.returncode, 2)
        self.assertRegex(done.stderr, cause)
        self.assertEqual(self.contents(), before)

    def test_a_read_only_file_stops_the_whole_fix(self):
        self.write(IN_HEADER)
        (self.root / "n.cu").chmod(0o444)
        before = self.contents()
        self.assert_refused("n.cu.*read-only", self.cudalens("check", "--fix"), before)

    def test_a_full_disk_loses_nothing(self):
        self.write({**IN_HEADER, "n.cu": IN_HEADER["n.cu"] + "// filler\n" * 2000})
        before = self.contents()
        done = self.cudalens(
            "check", "--fix", preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (4096, 4096))
        )
        self.assert_refused("n.cu.*too large", done, before)

    def test_a_file_that_changes_during_its_parse_is_parsed_again(self):
        """The unit's parse waits on a FIFO, which gives the time to change its file."""
        text = '#include "gate"\n' + BAD_UPLOAD
        self.write({"n.cu": text, "m.cu": ""})
        os.mkfifo(self.root / "gate")
        with subprocess.Popen(
            [CUDALENS, "check", "--fix"],
            cwd=self.root,
            env=ENVIRONMENT,
            text=True,
            stdout=subprocess.DEVNULL,
            stderr=subprocess.PIPE,
        ) as check:
            with (self.root / "gate").open("w"):
                self.write({"n.cu": text + "// mine\n", "gate.new": ""})
                (self.root / "gate.new").replace(self.root / "gate")
            self.assertIn("Mended 1 finding", check.stderr.read())
        self.assertEqual(self.read("n.cu"), text.replace("&n", "n") + "// mine\n")
