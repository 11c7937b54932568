import json
import re
import subprocess

from tests.support.random_structs import random_structs
from tests.support.scratch import REPOSITORY, ScratchTest, needs_nvcc
from tests.support.session import PROGRAM


class Commands(ScratchTest):
    def setUp(self):
        super().setUp()
        self.write({**PROGRAM, "Makefile": "app:\n\tnvcc -dc main.cu params.cu\n"})

    def as_json(self, *arguments):
        return json.loads(self.cudalens(*arguments, "--format", "json").stdout)

    def test_symbols(self):
        self.assertRegex(self.cudalens("symbols").stdout, r"(?s)Params params · 32 bytes.*written at params.cu:8.*█░")
        (program,) = self.as_json("symbols", "params")["programs"]
        self.assertEqual([(symbol["name"], symbol["size"]) for symbol in program["symbols"]], [("params", 32)])

    def test_layout(self):
        self.assertIn("16  d d d d d d d d d d d d . . . .", self.cudalens("layout", "Params").stdout)
        (layout,) = self.as_json("layout", "params")["layouts"]
        self.assertEqual([row["offset"] for row in layout["views"][0]["members"]], [0, 4, 8, 16, 28])
        done = self.cudalens("layout", "Parms")
        self.assertEqual(done.returncode, 2)
        self.assertIn("Parms", done.stderr)

    def test_each_element_of_an_array_has_its_padding(self):
        self.write({"pairs.cu": "struct Pair { char tag; double value; };\n__device__ Pair pairs[100];\n"})
        self.assertIn("496  a . . . . . . . a a a a a a a a", self.cudalens("layout", "pairs").stdout)
        (view,) = self.as_json("layout", "pairs")["layouts"][0]["views"]
        self.assertEqual((view["padding"], view["members"][0]["elements"]), (700, 100))

    def test_doctor(self):
        self.assertRegex(
            self.cudalens("doctor").stdout, r"(?s)libclang .*clang version.*database +none.*main.cu and params.cu"
        )
        self.assertIsNone(self.as_json("doctor")["database"])

    def test_explain_help_and_version(self):
        self.assertEqual(
            len(self.cudalens("explain").stdout.splitlines()), len(list(REPOSITORY.glob("analysis/rules/*/*.c")))
        )
        self.assertIn("did you mean 'copy-size'", self.cudalens("explain", "copysize").stderr)
        self.assertIn("--since REV", self.cudalens("check", "--help").stdout)
        self.assertRegex(self.cudalens("--version").stdout, r"libclang: .*version \d+")


@needs_nvcc
class AgreementWithNvcc(ScratchTest):
    def nvcc(self, *arguments):
        done = subprocess.run(["nvcc", "-w", *arguments], cwd=self.root, capture_output=True, text=True, check=False)
        self.assertEqual(done.returncode, 0, done.stderr[:3000])
        return done.stderr

    def test_random_structs(self):
        """nvcc compiles our figures as assertions, in its host pass and in its device pass."""
        count = 240
        self.write({"a.cu": random_structs(seed=7, count=count)})
        layouts = json.loads(self.cudalens("layout", "S", "--format", "json").stdout)["layouts"]
        self.assertEqual(len(layouts), count)
        claims, probes = [], []
        for layout in layouts:
            (view,) = layout["views"]
            name = layout["name"]
            claims += [f"sizeof({name}) == {view['size']}", f"alignof({name}) == {view['alignment']}"]
            for row in view["members"]:
                if row["kind"] == "member" and row["depth"] == 0 and row["name"].startswith("bits"):
                    probes.append(f"PROBE({name}, {row['name']}, {row['bitOffset']})")
                elif row["kind"] == "member" and row["depth"] == 0 and row["name"]:
                    claims.append(f"offsetof({name}, {row['name']}) == {row['offset']}")
        self.assertGreater(min(len(claims) // 5, len(probes) * 2), count // 2)
        self.write(
            {
                "claims.cu": '#include <cstddef>\n#include <cstring>\n#include "a.cu"\n'
                + "".join(f'static_assert({claim}, "{claim}");\n' for claim in claims)
                + "#define PROBE(T, field, bit) { static T t; memset(&t, 0, sizeof t); t.field = 1; "
                + "if (!(((char *)&t)[bit / 8] >> bit % 8 & 1)) return 1; }\nint main() {\n"
                + "\n".join(probes)
                + "\n}\n"
            }
        )
        self.nvcc("claims.cu", "-o", "claims")
        self.assertEqual(subprocess.run([self.root / "claims"], check=False).returncode, 0)

    def test_constant_bytes_with_padding(self):
        self.write(
            {
                "a.cu": "__constant__ char a[3];\n__constant__ double b;\nstatic __constant__ short unused[5];\n"
                "__constant__ float4 c;\n__constant__ char d;\n"
                "__global__ void k(double *o) { *o = a[0] + b + c.x + d; }\n"
            }
        )
        (program,) = json.loads(self.cudalens("symbols", "--format", "json").stdout)["programs"]
        reported = re.search(r"(\d+) bytes cmem\[3\]", self.nvcc("-Xptxas", "-v", "-c", "a.cu"))
        self.assertEqual([bank["bytes"] for bank in program["constantMemory"]], [int(reported[1])])
