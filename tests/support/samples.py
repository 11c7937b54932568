"""Small sources that many tests share."""

BAD_UPLOAD = "__constant__ int n;\nvoid f(int v) { cudaMemcpyToSymbol(&n, &v, 4); }\n"
GOOD_UPLOAD = BAD_UPLOAD.replace("&n", "n")
# One program without separate compilation, in which each unit uploads its own copy.
TWO_COPIES = {
    "n.cuh": "#pragma once\nstatic __constant__ int n;\nvoid set(int v);\n",
    "set.cu": '#include "n.cuh"\nvoid set(int v) { cudaMemcpyToSymbol(n, &v, 4); }\n',
    "main.cu": (
        '#include "n.cuh"\n__global__ void k(int *o) { *o = n; }\nint main() {\n  int v = 1;\n  set(v);\n'
        "  cudaMemcpyToSymbol(n, &v, 4);\n  k<<<1, 1>>>(0);\n}\n"
    ),
}
WITHOUT_OWN_UPLOAD = TWO_COPIES["main.cu"].replace("  cudaMemcpyToSymbol(n, &v, 4);\n", "")

MANY_TAPS, FEW_TAPS = "#define N 32\n", "#define N 16\n"
OVERFLOW = [("copy-overflow", "main.cu", 4)]


def taps_user(header='"n.h"'):
    """A program that has OVERFLOW if the header says FEW_TAPS, and no fault if it says MANY_TAPS."""
    return (
        f"#include {header}\n__constant__ float taps[N];\n__global__ void k(float *o) {{ *o = taps[0]; }}\n"
        "int main() { float h[32] = {}; cudaMemcpyToSymbol(taps, h, sizeof h); k<<<1, 1>>>(0); }\n"
    )
