"""Tests that talk to the real server, and a small program for them to talk about."""

import subprocess

from tests.support.lsp import FULL, Editor
from tests.support.scratch import CUDALENS, ENVIRONMENT, ScratchTest

PROGRAM = {
    "params.cuh": """#pragma once
#define BLOCK 128
struct Params {
  int cells;
  float dt; // seconds
  double end_time;
  float3 gravity;
};
/// Set once, before the first step.
extern __constant__ Params params;
void upload(int cells);
float host_only(float x);
__device__ float scaled(float x);
""",
    "params.cu": """#include "params.cuh"
__constant__ Params params;
__device__ float scaled(float x) { return x * params.dt; }
float host_only(float x) { return x; }
void upload(int cells) {
  Params host = {};
  host.cells = cells;
  cudaMemcpyToSymbol(params, &host, sizeof host);
}
""",
    "main.cu": """#include "params.cuh"
// Advances one step.
__global__ void step(char mode, float *values) {
  __shared__ float tile[BLOCK];
  /* é😀 */ int index = threadIdx.x;
  tile[index] = values[index];
  if (index < params.cells) values[index] = scaled(tile[index]);
}
int main() {
  float *buffer; cudaMallocManaged(&buffer, BLOCK * sizeof(float));
  upload(4);
  step<<<1, BLOCK>>>('a', buffer);
}
""",
}


class SessionTest(ScratchTest):
    def launch(self, *options, env=None):
        errors = self.scratch / "stderr"
        with errors.open("ab") as stderr:
            editor = Editor([CUDALENS, "serve", *options], self.root, {**ENVIRONMENT, **(env or {})}, stderr=stderr)
        # A sanitizer's report lands there, and an editor logs whatever does as an error.
        self.addCleanup(lambda: self.assertEqual(errors.read_text(), ""))
        self.addCleanup(lambda: self.assertIn(editor.dispose(), (0, 1, -9)))
        return editor

    def serve(self, files, *opened, capabilities=FULL, rdc=True, **more):
        """Write the files with a database for them, and wait until they are indexed."""
        self.write(files)
        flags = "-rdc=true " * rdc
        self.write_database(
            *(f"nvcc {flags}-c {name}" for name in files if name.endswith(".cu")),
            *(f"g++ -c {name}" for name in files if name.endswith(".cpp")),
        )
        editor = self.launch().start(capabilities, **more)
        for name in opened:
            editor.open(name)
        editor.settle()
        return editor

    def assert_builds(self):
        sources = sorted(path.name for path in self.root.glob("*.cu"))
        done = subprocess.run(
            ["nvcc", "-rdc=true", *sources, "-o", self.scratch / "app"],
            cwd=self.root,
            capture_output=True,
            text=True,
            check=False,
        )
        self.assertEqual(done.returncode, 0, done.stderr)
