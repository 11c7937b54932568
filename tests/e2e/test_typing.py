"""Typing raises no false alarm, and never stalls the server."""

import os
import time
from pathlib import Path

from bench.processes import children_of
from tests.support.samples import BAD_UPLOAD, GOOD_UPLOAD
from tests.support.session import SessionTest

FILES = {
    "p.cuh": "#pragma once\nstruct P {\n  int n;\n  float dt;\n};\nextern __constant__ P p;\nvoid setup();\n",
    "p.cu": '#include "p.cuh"\n__constant__ P p;\nvoid setup() {\n  P h = {};\n  cudaMemcpyToSymbol(p, &h, 8);\n}\n',
    "main.cu": (
        '#include "p.cuh"\n__constant__ float w[4];\n__global__ void k(float *o) {\n  atomicAdd(o, w[0] + p.dt);\n}\n'
        "int main() {\n  float h[4] = {};\n  setup();\n  cudaMemcpyToSymbol(w, h, sizeof h);\n  k<<<1, 1>>>(0);\n}\n"
    ),
}
BEGUN = ["__dev", "__device__", "static const", "extern", "template <", "void g() {", "/* a", "#if X", "return"]


class HalfTyped(SessionTest):
    def elsewhere(self, editor, name, number, line, replaces):
        """The findings on other lines, once that one has been typed."""
        lines = FILES[name].split("\n")
        lines[number : number + replaces] = [line]
        editor.splice(name, 0, len(editor.text(name)), "\n".join(lines))
        return [f for f in editor.settled_findings() if f[0] != "compiler-error" and f[1:] != (name, number + 1)]

    def test_no_line_that_is_begun_or_cut_short_gives_a_finding_elsewhere(self):
        editor = self.serve(FILES, *FILES)
        for name, text in FILES.items():
            for number, line in list(enumerate(text.split("\n")))[1:]:
                cuts = [line[:length] for length in range(3, len(line), 7)]
                for typed, replaces in [(begun, 0) for begun in BEGUN] + [(cut, 1) for cut in cuts]:
                    self.assertEqual(self.elsewhere(editor, name, number, typed, replaces), [], (name, number, typed))
            editor.splice(name, 0, len(editor.text(name)), text)

    def test_what_was_there_stays_and_what_is_finished_shows(self):
        editor = self.serve({**FILES, "other.cu": BAD_UPLOAD}, "main.cu")
        old, unwritten = [("symbol-address", "other.cu", 2)], [("never-written", "main.cu", 2)]
        for line, wanted in (("", unwritten + old), ("  cudaMemcpyTo", old), ("  // later", unwritten + old)):
            self.assertEqual(self.elsewhere(editor, "main.cu", 8, line, 1), wanted, line)

    def test_a_misspelt_symbol_is_not_taken_for_a_missing_upload(self):
        editor = self.serve(FILES, "main.cu")
        self.assertEqual(self.elsewhere(editor, "main.cu", 8, "  cudaMemcpyToSymbol(ww, h, sizeof h);", 1), [])

    def test_saving_shows_all_that_check_would(self):
        editor = self.serve(FILES, "main.cu")
        self.assertEqual(self.elsewhere(editor, "main.cu", 1, "const", 0), [])
        editor.save()
        self.assertIn(("const-upload", "main.cu", 10), editor.settled_findings())

    def test_saved_text_that_clang_misreads_gives_none_either(self):
        for name, old, new in (
            ("main.cu", "__global__", "__dev\n__global__"),
            ("main.cu", "cudaMemcpyToSymbol(w, h, sizeof h);", "cudaMemcpyTo"),
            ("p.cu", "cudaMemcpyToSymbol(p, &h, 8);", "cudaM"),
            ("p.cuh", "float dt;", "flo"),
            ("p.cuh", "extern", "void g() {\nextern"),
        ):
            self.write({**FILES, name: FILES[name].replace(old, new)})
            self.assertEqual(self.findings(), [], new)


class Stalls(SessionTest):
    def test_a_variable_that_is_given_its_own_value(self):
        for lines in (
            "size_t bytes = bytes; cudaMemcpyToSymbol(w, h, bytes);",
            "size_t a, b; a = b + a; b = a; cudaMemcpyToSymbol(w, h, b);",
            "const float *p; p = p + off; cudaMemcpyToSymbol(w, p, 16);",
            "float &r = r; cudaMemcpyToSymbol(w, &r, 4);",
            "struct { float *p; } s = {s.p + 1}; cudaMemcpyToSymbol(w, s.p, 4);",
            "dim3 d = d; int n = n * 2; k<<<d, n>>>();",
        ):
            self.write(
                {"a.cu": f"__constant__ float w[4];\n__global__ void k() {{}}\nvoid f(float *h, int off) {{{lines}}}"}
            )
            self.assertEqual(self.report(env={"CUDALENS_PARSE_SECONDS": "60"})["units"]["incomplete"], [], lines)

    def hold_a_parse(self):
        """Waits until a worker reads the FIFO `gate`, and keeps it there."""
        self.addCleanup((self.root / "gate").open("w").close)

    def test_an_edit_ends_the_parse_that_it_outdates(self):
        os.mkfifo(self.root / "gate")
        editor = self.launch("-j", "1").start().open("a.cu", '#include "gate"\n' + BAD_UPLOAD)
        self.hold_a_parse()
        (stuck,) = children_of(editor.process.pid)
        editor.replace("a.cu", '#include "gate"', "")
        self.assertEqual(editor.settled_findings(), [("symbol-address", "a.cu", 3)])
        # Only a server that ends the worker itself can have left it no time to give up by its own watch.
        self.assertNotIn("incomplete-unit", str(editor.log))
        while stuck in children_of(editor.process.pid):
            time.sleep(0.05)

    def test_a_stuck_unit_holds_back_no_other_and_lowered_workers_get_no_typing(self):
        def niceness(process):
            return max(
                os.getpriority(os.PRIO_PROCESS, int(task.name)) for task in Path(f"/proc/{process}/task").iterdir()
            )

        self.write({"slow.cu": '#include "gate"\n', "a.cu": GOOD_UPLOAD})
        self.write_database("nvcc -c slow.cu", "nvcc -c a.cu")
        os.mkfifo(self.root / "gate")
        editor = self.launch("-j", "1", "--no-cache", "--cuda-path", "none").start()
        with (self.root / "gate").open("w"):
            (background,) = children_of(editor.process.pid)
            editor.open("a.cu").replace("a.cu", "(n", "(&n")
            editor.until(lambda: editor.findings() == [("symbol-address", "a.cu", 2)])
            self.assertGreater(niceness(background), niceness(editor.process.pid))
            self.write({"gate.new": ""})
            (self.root / "gate.new").replace(self.root / "gate")
            self.assertIsNone(editor.open("slow.cu").hover("slow.cu", "|#"))
            self.assertNotIn("incomplete-unit", str(editor.log))
            while background in children_of(editor.process.pid):
                time.sleep(0.05)

    def test_an_open_files_flow_is_followed_while_other_units_arrive(self):
        freed_twice = "void f() { float *p; cudaMalloc(&p, 4); cudaFree(p); cudaFree(p); }\n"
        self.write({"slow.cu": '#include "gate"\n', "a.cu": freed_twice})
        self.write_database("nvcc -c slow.cu", "nvcc -c a.cu")
        os.mkfifo(self.root / "gate")
        editor = self.launch("-j", "1", "--no-cache", "--cuda-path", "none").start()
        with (self.root / "gate").open("w"):
            editor.open("a.cu").until(editor.findings)
            self.assertEqual(editor.findings(), [("bad-free", "a.cu", 1)])
            self.assertFalse(editor.bars_ended)
