"""What the interpreter knows, as hovers, `doctor`, `dump` and SARIF show it."""

import json
import re
import subprocess

from tests.support.random_integers import random_functions
from tests.support.session import SessionTest

SCALE = """__global__ void scale(float *values, int n) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < n) values[i] *= 2;
}
void run(float *buffer, int n, cudaStream_t stream) { scale<<<(n + 255) / 256, 256, 0, stream>>>(buffer, n); }
int main() {
  float host[1000] = {}, *device;
  cudaStream_t stream;
  cudaStreamCreate(&stream);
  cudaMalloc(&device, sizeof host);
  cudaMemcpy(device, host, sizeof host, cudaMemcpyHostToDevice);
  run(device, 1000, stream);
  cudaFree(device);
}
"""
UNGUARDED = SCALE.replace("if (i < n) ", "")
TRANSPOSE = """__global__ void turn(float *out) {
  __shared__ float tile[32][32];
  for (int row = 0; row < 32; row++) tile[threadIdx.x][row] = row;
  __syncthreads();
  out[threadIdx.x * 32] = tile[0][threadIdx.x];
}
int main() { float *out; cudaMalloc(&out, 4096); turn<<<1, 32>>>(out); }
"""


class Views(SessionTest):
    def assert_holds(self, text, *parts):
        self.assertEqual([part for part in parts if part not in text], [], text)

    def test_a_pointers_hover_tells_its_buffers_life(self):
        editor = self.serve({"a.cu": SCALE}, "a.cu")
        self.assert_holds(
            editor.hover("a.cu", "run(|device"), "cudaMalloc", "1000 elements", "a.cu:10", "a.cu:13", "freed"
        )
        self.assert_holds(editor.hover("a.cu", "(|buffer, n)"), "1000 elements")

    def test_a_launchs_hover_gives_its_shape(self):
        editor = self.serve({"a.cu": SCALE}, "a.cu")
        self.assert_holds(editor.hover("a.cu", "|scale<<<"), "grid of 4", "blocks of 256", "created at a.cu:9")

    def test_a_kernels_hover_gives_its_worst_accesses(self):
        editor = self.serve({"a.cu": TRANSPOSE}, "a.cu")
        self.assert_holds(editor.hover("a.cu", "void |turn"), "32 passes", "32 sectors")

    def test_a_finding_follows_the_text_and_half_typed_text_gets_none(self):
        editor = self.serve({"a.cu": SCALE}, "a.cu")
        editor.replace("a.cu", "if (i < n) ", "")
        self.assertEqual(editor.settled_findings(), [("out-of-bounds", "a.cu", 3)])
        editor.replace("a.cu", "  values[i] *=", "  if (i < n) values[i] *=")
        self.assertEqual(editor.settled_findings(), [])
        editor.replace("a.cu", "cudaMalloc(&device, sizeof host);", "cudaMalloc(&dev")
        self.assertEqual({rule for rule, _, _ in editor.settled_findings()} - {"compiler-error"}, set())

    def test_it_needs_no_toolkit(self):
        self.write({"a.cu": UNGUARDED})
        self.assertEqual(self.findings("--cuda-path", "none"), [("out-of-bounds", "a.cu", 3)])

    def test_an_argument_from_a_missing_library_is_no_null_pointer(self):
        kernel = SCALE[: SCALE.index("void run")]
        run = "void run(at::Tensor x, int n) { scale<<<(n + 255) / 256, 256>>>(x.data_ptr<float>(), n); }\n"
        self.write({"a.cu": f"#include <absent/tensor.h>\n{kernel}{run}"})
        self.assertEqual(self.findings(), [])

    def test_a_block_that_holds_only_a_missing_librarys_call_may_fill_a_buffer(self):
        main = """int main() {
  float *out, first;
  cudaMalloc(&out, 4);
  for (int i = 0; i < 3; i++) { absent_fill<1, 2><<<1, 1>>>(out); }
  cudaMemcpy(&first, out, 4, cudaMemcpyDeviceToHost);
  return first > 0;
}
"""
        self.write({"a.cu": f"#include <absent/fill.h>\n{main}"})
        self.assertEqual(self.findings(), [])
        self.write({"a.cu": main.replace("absent_fill<1, 2><<<1, 1>>>(out);", "")})
        self.assertEqual(self.findings(), [("unwritten-buffer", "a.cu", 5)])

    def test_sarif_gives_the_way_in_order(self):
        self.write({"a.cu": UNGUARDED})
        (result,) = json.loads(self.cudalens("check", "--format", "sarif").stdout)["runs"][0]["results"]
        steps = result["codeFlows"][0]["threadFlows"][0]["locations"]
        lines = [step["location"]["physicalLocation"]["region"]["startLine"] for step in steps]
        self.assertEqual(lines, [10, 12, 5, 3])

    def test_doctor_says_which_launches_are_known_and_why_not(self):
        self.write({"a.cu": SCALE + "void other(float *given) { scale<<<1, 32>>>(given, 32); }\n"})
        launches = json.loads(self.cudalens("doctor", "--format", "json").stdout)["flow"]["launches"]
        self.assertEqual([(launch["line"], bool(launch["unknown"])) for launch in launches], [(5, False), (15, True)])
        self.assert_holds(self.cudalens("doctor").stdout, "a buffer's size is not known", "a.cu:15")

    def test_dump_shows_code_events_and_findings(self):
        self.write({"a.cu": UNGUARDED})
        self.assert_holds(
            self.cudalens("dump", "a.cu").stdout, "scale", "LAUNCH scale", "GRID_X=4", "a.cu:3: out-of-bounds"
        )


class Arithmetic(SessionTest):
    def test_the_interpreter_and_the_host_compiler_agree(self):
        count = 150
        functions = random_functions(1, count)
        printing = "".join(f'  printf("%u\\n", f{number}());\n' for number in range(count))
        self.write({"../plain.cpp": f"#include <stdio.h>\n{functions}int main() {{\n{printing}}}\n"})
        subprocess.run(["c++", "-w", "plain.cpp", "-o", "plain"], cwd=self.scratch, check=True)
        printed = subprocess.run([self.scratch / "plain"], capture_output=True, text=True, check=True).stdout
        setting = "".join(f"  cudaMemset(0, {number}, f{number}());\n" for number in range(count))
        self.write({"a.cu": f"{functions}int main() {{\n{setting}}}\n"})
        seen = re.findall(r"^SET .* COUNT=(\S+) .*VALUE=(\d+)", self.cudalens("dump", "a.cu").stdout, re.M)
        self.assertEqual(seen, [(result, str(number)) for number, result in enumerate(printed.split())])
