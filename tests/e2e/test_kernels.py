"""What kernels cost, as the command and the server tell it."""

import json
import os
import re
import shutil
import subprocess

from tests.support.lsp import Refusal
from tests.support.scratch import needs_nvcc
from tests.support.session import SessionTest

SOURCE = """template <int Size> __global__ void stage(float *x) {
  __shared__ float tile[Size];
  tile[threadIdx.x] = x[threadIdx.x];
  __syncthreads();
  x[threadIdx.x] = tile[Size - 1 - threadIdx.x];
}
__global__ void __launch_bounds__(1024, 2) reverse(float *x) {
  float kept[64];
  for (int i = 0; i < 64; i++) kept[i] = x[i];
  __syncthreads();
  for (int i = 0; i < 64; i++) x[i] = kept[63 - i];
}
void start(float *x, int threads) { stage<128><<<1, threads>>>(x); }
int main(int count, char **) {
  float *x;
  cudaMalloc(&x, 65536);
  start(x, 32);
  stage<8192><<<1, dim3(16, 8)>>>(x);
  reverse<<<1, 1, count>>>(x);
}
"""
MEASURE = "cudalens.measureKernels"


@needs_nvcc
class Command(SessionTest):
    def setUp(self):
        super().setUp()
        self.write({"a.cu": SOURCE})
        self.write_database("nvcc -arch=sm_80 -c a.cu")

    def kernels(self, *arguments):
        done = self.cudalens("kernels", "--format", "json", *arguments)
        self.assertEqual(done.returncode, 0, done.stderr)
        return json.loads(done.stdout)["kernels"]

    def test_the_figures_are_those_of_ptxas(self):
        command = ["nvcc", "-arch=sm_80", "-cubin", "-Xptxas=-v", "a.cu", "-o", self.scratch / "a.cubin"]
        report = subprocess.run(command, cwd=self.root, capture_output=True, text=True, check=True).stderr
        kernels = self.kernels()
        self.assertEqual([kernel["name"] for kernel in kernels], ["stage<128>", "stage<8192>", "reverse"])
        for kernel in kernels:
            lines = report.split(f"properties for {kernel['mangledName']}\n")[1].split("Compiling")[0]
            spills = "{stack} bytes stack frame, {spillStores} bytes spill stores, {spillLoads} bytes spill loads"
            self.assertIn(spills.format(**kernel), lines)
            self.assertRegex(lines, "Used {registers} registers.* {constant} bytes cmem".format(**kernel))
            self.assertEqual(sum(map(int, re.findall(r"(\d+) bytes smem", lines))), kernel["shared"])

    def test_each_launch_has_the_occupancy_of_its_own_instance(self):
        small, large, _ = ([(each["line"], each["occupancy"]) for each in k["launches"]] for k in self.kernels())
        self.assertEqual(small, [(13, {"blocks": 32, "warps": 32, "mostWarps": 64, "limitedBy": ["blocks"]})])
        self.assertEqual(large, [(18, {"blocks": 4, "warps": 16, "mostWarps": 64, "limitedBy": ["shared memory"]})])
        self.assertIn("a.cu:19: 1 thread, at most 50% occupancy", self.cudalens("kernels", "reverse").stdout)

    def test_names_and_architectures(self):
        found = self.kernels("stage<128>", "--arch", "sm_80,90")
        self.assertEqual([(k["name"], k["architecture"]) for k in found], [("stage<128>", f"sm_{n}") for n in (80, 90)])
        self.assertIn("did you mean 'stage'", self.cudalens("kernels", "stag").stderr)
        self.assertIn("not 'hopper'", self.cudalens("kernels", "--arch", "hopper").stderr)

    def test_a_spill_is_a_hint_when_it_is_selected(self):
        self.assertEqual(
            self.findings("--severity", "hint", "--select", "register-spill"), [("register-spill", "a.cu", 7)]
        )
        self.assertNotIn("register-spill", self.cudalens("check", "--severity", "hint").stdout)

    def test_overloads_namespaces_and_headers_as_windows_writes_them(self):
        header = "template <class T> __global__ void fill(T *x) { *x = 1; }\n"
        source = (
            '#include "fill.cuh"\nnamespace { __global__ void hidden() {} }\nextern "C" __global__ void plain() {}\n'
            "__global__ void twin(int) {}\n__global__ void twin(float) {}\nint main() {\n  fill<<<1, 1>>>((int *)0);\n"
            "  hidden<<<1, 2>>>();\n  plain<<<1, 3>>>();\n  twin<<<1, 4>>>(0);\n  twin<<<1, 5>>>(0.f);\n}\n"
        )
        self.write(
            {name: "\ufeff" + text.replace("\n", "\r\n") for name, text in [("a.cu", source), ("fill.cuh", header)]}
        )
        for flags in ("", "-rdc=true"):
            self.write_database(f"nvcc {flags} -c a.cu")
            found = [(k["name"], k["line"], [each["threads"] for each in k["launches"]]) for k in self.kernels()]
            self.assertEqual(
                found,
                [("hidden", 2, [2]), ("plain", 3, [3]), ("twin", 4, [4]), ("twin", 5, [5]), ("fill<int>", 1, [1])],
            )

    def test_one_source_in_two_targets_is_measured_twice(self):
        self.write({"a.cu": SOURCE.replace("__launch_bounds__(1024, 2) ", "")})
        self.write_database(
            *(f"nvcc -arch=sm_80 -maxrregcount={n} -o CMakeFiles/t{n}.dir/a.cu.o -c a.cu" for n in (40, 48))
        )
        self.assertEqual(sorted(kernel["registers"] for kernel in self.kernels("reverse")), [40, 48])

    def test_a_failure_names_its_place_and_spares_the_other_units(self):
        self.write(
            {"b.cu": '__global__ void odd() { asm("nonsense;"); }\n', "c.cu": "__global__ void bad() {\n  1 +;\n}\n"}
        )
        self.write_database(*(f"nvcc -arch=sm_80 -c {name}.cu" for name in "abc"))
        done = self.cudalens("kernels")
        self.assertEqual((done.returncode, "reverse · a.cu:7" in done.stdout), (0, True))
        self.assertRegex(done.stderr, r"b\.cu for sm_80: nvcc failed: .*nonsense[^\0]*c\.cu\(2\): error")
        self.assertEqual(self.cudalens("kernels", "bad").returncode, 2)

    def test_no_program_that_the_workspace_names_is_run(self):
        marker = self.scratch / "ran"
        folder = "it's $(odd) `dir`"
        self.write({"tools/nvcc": f"#!/bin/sh\ntouch {marker}\n", f"{folder}/size.h": "#define BYTES (SIDE)\n"})
        self.write(
            {
                f"{folder}/b c.cu": "#include <size.h>\n"
                "__global__ void k(char *x) { __shared__ volatile char s[BYTES]; *x = s[*x]; }\n"
            }
        )
        (self.root / "tools/nvcc").chmod(0o755)
        arguments = [
            "tools/nvcc",
            "-ccbin",
            "tools/nvcc",
            "-Xcompiler=-wrapper,tools/nvcc",
            "-arch=sm_80",
            f"-I{folder}",
            "-DSIDE=4 * 8",
            f"-DNOTE=$(touch {marker})",
            "-c",
            f"{folder}/b c.cu",
        ]
        self.write(
            {
                "compile_commands.json": json.dumps(
                    [{"directory": str(self.root), "arguments": arguments, "file": arguments[-1]}]
                )
            }
        )
        self.assertEqual([kernel["shared"] for kernel in self.kernels()], [32])
        self.assertFalse(marker.exists())

    def test_results_are_cached_until_the_text_changes(self):
        log, tools = self.scratch / "log", self.scratch / "tools"
        tools.mkdir()
        (tools / "gcc").write_text(f'#!/bin/sh\necho >>{log}\nexec {shutil.which("gcc")} "$@"\n')
        (tools / "gcc").chmod(0o755)

        def runs_nvcc():
            log.unlink(missing_ok=True)
            self.assertIn("registers", self.cudalens("kernels", env={"PATH": f"{tools}:{os.environ['PATH']}"}).stdout)
            return log.exists()

        self.write({"a.cu": f"{SOURCE}// {self.scratch}\n"})
        self.assertEqual([runs_nvcc(), runs_nvcc()], [True, False])
        self.write({"a.cu": f"// {self.scratch}\n{SOURCE}"})
        self.assertTrue(runs_nvcc())


class WithoutNvcc(SessionTest):
    def test_the_command_and_the_server_say_so(self):
        self.write({"a.cu": SOURCE})
        done = self.cudalens("kernels", "--cuda-path", "none")
        self.assertEqual((done.returncode, "needs the CUDA Toolkit's nvcc" in done.stderr), (2, True))
        editor = self.launch("--cuda-path", "none").start().open("a.cu")
        with self.assertRaisesRegex(Refusal, "needs the CUDA Toolkit's nvcc"):
            editor.request("workspace/executeCommand", {"command": MEASURE, "arguments": [{"uri": editor.uri("a.cu")}]})


@needs_nvcc
class Server(SessionTest):
    def setUp(self):
        super().setUp()
        self.write({"a.cu": SOURCE})
        self.write_database("nvcc -arch=sm_80 -c a.cu")
        self.editor = self.launch().start().open("a.cu")
        self.editor.settle()

    def lenses(self):
        return [
            lens["command"] for lens in self.editor.ask("codeLens", "a.cu") if "launch" not in lens["command"]["title"]
        ]

    def spills(self):
        return [each for each in self.editor.published["a.cu"]["diagnostics"] if each["code"] == "register-spill"]

    def test_nothing_is_measured_until_asked_and_then_after_each_save(self):
        editor, invitation = self.editor, self.lenses()[0]
        self.assertEqual((invitation["command"], self.spills()), (MEASURE, []))
        self.assertNotIn("registers", editor.hover("a.cu", "sta|ge<8192>"))
        self.assertIn("reverse · a.cu:7", editor.request("workspace/executeCommand", invitation)["text"])
        self.assertRegex(
            self.lenses()[0]["title"], r"^sm_80: [\d–]+ registers · 512–32768 B shared · 25–50% occupancy$"
        )
        hover = editor.hover("a.cu", "sta|ge<8192>")
        self.assertIn("128 threads, 25% occupancy (4 blocks), limited by shared memory", hover)
        self.assertNotIn("512 B", hover)
        editor.until(self.spills)
        self.assertIn("Ignore register-spill here", editor.actions("a.cu", "void| __launch"))

        editor.replace("a.cu", "1024, 2", f"32 /* uncached: {self.scratch} */")
        self.assertIn("before the last edit", self.lenses()[1]["title"])
        with self.assertRaisesRegex(Refusal, "save a.cu"):
            editor.request("cudalens/assembly", editor.place("a.cu", "kept|[64]"))
        editor.save()
        editor.notify("textDocument/didSave", {"textDocument": {"uri": editor.uri("a.cu")}})
        editor.request("workspace/executeCommand", invitation)
        self.assertNotRegex(self.lenses()[1]["title"], "spills|before")
        editor.until(lambda: not self.spills())

    def test_assembly_comes_with_its_source_lines(self):
        editor = self.editor
        rows = editor.request("cudalens/assembly", editor.place("a.cu", "sta|ge<8192>"))["rows"]
        barrier = "\n".join(row["text"] for row in rows if row.get("line") == 3)
        self.assertRegex(barrier, r"// 4: __syncthreads\(\);\n\s*bar.sync")
        page = "\n".join(row["text"] for row in rows)
        self.assertRegex(page, r"SASS needs the toolkit's nvdisasm|SASS of stage<8192>[^\0]*// 4: .*\n\s*BAR.SYNC")
        self.assertNotIn("stage<128>", page)
        with self.assertRaisesRegex(Refusal, "put the cursor in a kernel"):
            editor.request("cudalens/assembly", editor.place("a.cu", "cudaMal|loc"))

    def test_leaving_while_nvcc_runs(self):
        self.editor.replace("a.cu", "int main", f"// {self.scratch}\nint main")
        self.editor.save()
        self.editor.settle()
        self.editor.post("cudalens/assembly", self.editor.place("a.cu", "kept|[64]"))
        self.assertEqual(self.editor.quit(), 0)
