"""Write a correct CUDA workspace with a compile database: python3 -m bench.generate FOLDER --units 200

Each unit includes its own mix of headers, and one in 20 includes Thrust. Race on model0/part1.cu and `world`.
"""

import argparse
import json
import random
from pathlib import Path

OPTIONAL_HEADERS = [
    "algorithm",
    "cmath",
    "cstdint",
    "cstdio",
    "cstdlib",
    "cstring",
    "iostream",
    "map",
    "memory",
    "string",
    "vector",
    "cooperative_groups.h",
    "cuda_fp16.h",
]
KERNELS_IN_A_UNIT = 12
HEADER = """#pragma once
#include <cuda_runtime.h>

struct World {
    int bodies;
    float step;
    float3 wind;
};

extern __constant__ World world;

__device__ inline float damped(float speed) { return fminf(speed, 9.0f) * 0.99f; }
"""


def kernel(name: str, drag: str, rounds: int) -> str:
    return f"""
__global__ void {name}(float *speeds)
{{
    int body = blockIdx.x * blockDim.x + threadIdx.x;
    if (body >= world.bodies)
        return;
    for (int round = 0; round < {rounds}; round++)
        speeds[body] = damped(speeds[body] * {drag} + world.wind.x * world.step);
}}
"""


def part(number: int, chance: random.Random) -> str:
    headers = chance.sample(OPTIONAL_HEADERS, chance.randint(2, 6)) + ["thrust/device_vector.h"] * (number % 20 == 19)
    names = [f"push_{number}_{n}" for n in range(KERNELS_IN_A_UNIT)]
    return (
        "".join(f"#include <{header}>\n" for header in headers)
        + '#include "world.cuh"\n\nstatic __constant__ float drag;\n'
        + "".join(kernel(name, "drag", chance.randint(2, 9)) for name in names)
        + f"\nvoid run_{number}(float *speeds, float value)\n{{\n    cudaMemcpyToSymbol(drag, &value, sizeof value);\n"
        + "".join(f"    {name}<<<8, 128>>>(speeds);\n" for name in names)
        + "}\n"
    )


def main_unit(numbers: range) -> str:
    return (
        '#include "world.cuh"\n\n__constant__ World world;\n\n'
        + "".join(f"void run_{n}(float *speeds, float value);\n" for n in numbers)
        + "\nint main()\n{\n    World host = {1024, 0.1f, {1, 0, 0}};\n    float *speeds;\n"
        + "    cudaMalloc(&speeds, 4096);\n    cudaMemcpyToSymbol(world, &host, sizeof host);\n"
        + "".join(f"    run_{n}(speeds, 0.5f);\n" for n in numbers)
        + "}\n"
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--units", type=int, default=200)
    parser.add_argument("--program-size", type=int, default=20)
    options = parser.parse_args()
    chance, entries = random.Random(1), []
    for model, first in enumerate(range(0, options.units, options.program_size)):
        folder = options.folder.resolve() / f"model{model}"
        folder.mkdir(parents=True, exist_ok=True)
        numbers = range(first + 1, min(first + options.program_size, options.units))
        sources = {"main.cu": main_unit(numbers), **{f"part{n - first}.cu": part(n, chance) for n in numbers}}
        for name, text in {**sources, "world.cuh": HEADER}.items():
            (folder / name).write_text(text)
        entries += [
            {"directory": str(folder), "file": name, "command": f"nvcc -rdc=true -c {name}"} for name in sources
        ]
    (options.folder / "compile_commands.json").write_text(json.dumps(entries, indent=1))


if __name__ == "__main__":
    main()
