"""Write a PyTorch extension with a compile database: python3 -m bench.pytorch FOLDER INCLUDE

INCLUDE holds the headers of libtorch and pybind11. Race on extension.cu and `scale`, with --member torch::Tensor.
"""

import argparse
import json
import sysconfig
from pathlib import Path

SOURCE = """#include <torch/extension.h>

__constant__ float scale = 2;
__global__ void k(float *p) { p[0] = scale; }
void f(torch::Tensor x) { k<<<1, 1>>>(x.data_ptr<float>()); }
"""


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("folder", type=Path)
    parser.add_argument("include", type=Path)
    options = parser.parse_args()
    folder, include = options.folder.resolve(), options.include.resolve()
    searched = [include, include / "torch/csrc/api/include", sysconfig.get_path("include")]
    arguments = ["nvcc", "-std=c++20", "--expt-relaxed-constexpr", *(f"-I{each}" for each in searched)]
    entry = {"directory": str(folder), "file": "extension.cu", "arguments": [*arguments, "-c", "extension.cu"]}
    folder.mkdir(parents=True, exist_ok=True)
    (folder / "extension.cu").write_text(SOURCE)
    (folder / "compile_commands.json").write_text(json.dumps([entry], indent=1))


if __name__ == "__main__":
    main()
