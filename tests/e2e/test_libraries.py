"""Libraries that a build reaches by -I, or that the workspace bundles."""

from tests.e2e.test_cache import PLAIN, CacheTest
from tests.support.samples import BAD_UPLOAD

TRACE = {"CUDALENS_TRACE": "1"}


def large_library(folder, name="big", more=""):
    parts = {f"{folder}/{name}/part{n}.h": f"#pragma once\nstruct Part{n} {{ int n; }};\n" for n in range(45)}
    whole = "#pragma once\n" + "".join(f"#include <{name}/part{n}.h>\n" for n in range(45))
    wide = "#ifdef BIG_WIDE\ntypedef double Real;\n#else\ntypedef float Real;\n#endif\n"
    return parts | {f"{folder}/{name}/all.h": whole + wide + more}


class Libraries(CacheTest):
    def traced(self, *arguments):
        done = self.cudalens(*arguments, "--format", "json", "--cache-dir", self.cache, env=TRACE)
        self.assertEqual(done.stdout, self.cudalens(*arguments, "--format", "json", "--no-cache", env=PLAIN).stdout)
        return done

    def test_a_header_outside_is_not_checked(self):
        self.write({"../lib/bad.cuh": BAD_UPLOAD, "own/bad.cuh": BAD_UPLOAD, "a.cu": '#include "bad.cuh"\n'})
        self.write_database("nvcc -I../lib -Iown -c a.cu")
        self.assertEqual(self.reparsed(), (0, 1))
        self.write_database("nvcc -Iown -I../lib -c a.cu")
        self.assertEqual(self.reparsed(), (1, 1))

    def test_a_header_outside_that_shares_symbols_is_the_programs(self):
        self.write(
            {
                "../lib/n.cuh": "extern __constant__ int n;\ninline void up(int v) { cudaMemcpyToSymbol(n, &v, 4); }\n",
                "a.cu": '#include "n.cuh"\n__constant__ int n;\n__global__ void k(int *p) { *p = n; }\n'
                "int main() { up(1); int *p; cudaMalloc(&p, 4); k<<<1, 1>>>(p); }\n",
            }
        )
        self.write_database("nvcc -rdc=true -I../lib -c a.cu")
        self.assertEqual(self.reparsed(), (0, 1))

    def test_a_large_one_is_precompiled_once_and_obeys_macros(self):
        use = "#include <big/all.h>\nnamespace {} {{ struct T {{ Real r; }}; }}\n"
        self.write(large_library("../lib") | {"a.cu": use.format("a"), "b.cu": use.format("b")})
        self.write_database("nvcc -I../lib -c a.cu", "nvcc -I../lib -c b.cu")
        self.assertNotIn("parsed again", self.traced("layout", "T").stderr)
        self.assertEqual(len(list(self.cache.rglob("*.pch"))), 1)
        self.write({"b.cu": "#define BIG_WIDE\n" + use.format("b")})
        self.assertIn('"size":8', "".join(self.traced("layout", "T").stdout.split()))
        self.write({"b.cu": use.format("b") + "#define BIG_WIDE\n#include <stdio.h>\n"})
        self.assertNotIn('"size":8', "".join(self.traced("layout", "T").stdout.split()))

    def test_a_bundled_one_gives_no_units_and_is_compared_by_contents(self):
        self.write(large_library("third", "boost") | {"third/boost/version.hpp": "", "third/boost/x.cu": BAD_UPLOAD})
        self.write({"a.cu": "#include <boost/all.h>\nstruct T { Part7 p; };\n"})
        self.assertEqual(self.reparsed(), (0, 1))
        self.write({"third/boost/part7.h": "#pragma once\nstruct Part7 { char n[24]; };\n"})
        self.assertIn('"size":24', "".join(self.traced("layout", "T").stdout.split()))


class Bystanders(CacheTest):
    def test_a_host_file_that_the_build_omits_is_read_only_if_it_may_touch_cuda(self):
        self.write(
            {
                "Makefile": "app:\n\tnvcc -c k.cu\n\tg++ -c host.cpp\n",
                "k.h": "void run();\n",
                "k.cu": '#include "k.h"\nvoid run() {}\n',
                "host.cpp": "int main() {}\n",
                "by_header.cpp": '#include "k.h"\n',
                "by_runtime.cpp": "#include <cuda_runtime.h>\n",
                "by_main.cpp": "int main() {}\n",
                "bystander.cpp": "int twice(int n) { return 2 * n; }\n",
            }
        )
        told = self.cudalens("doctor", "--format", "json").stdout
        for name in ("host", "by_header", "by_runtime", "by_main"):
            self.assertIn(f"{name}.cpp", told)
        self.assertNotIn("bystander.cpp", told)
