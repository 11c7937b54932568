"""The headers at the top of a file are parsed once, and that changes no answer."""

from tests.e2e.test_cache import PLAIN, CacheTest
from tests.support.samples import BAD_UPLOAD

EAGER = {"CUDALENS_TRACE": "1", "CUDALENS_PREAMBLE_BYTES": "1"}
TEMPLATE = """#pragma once
template <int N> __constant__ float rows[N];
template <int N> struct Table { static __device__ float at() { return rows<N>[3]; } };
"""


class PreambleTest(CacheTest):
    def same(self, *arguments):
        """What the worker said it did."""
        for path in self.stored():
            path.unlink()
        done = self.cudalens(*arguments, "--cache-dir", self.cache, env=EAGER)
        self.output = done.stdout
        self.assertEqual(self.output, self.cudalens(*arguments, "--no-cache", env=PLAIN).stdout)
        return done.stderr

    def served(self, *arguments):
        trace = self.same(*arguments)
        self.assertIn("a.cu: resumed", trace)
        self.assertNotIn("parsed again", trace)
        return trace


class Preambles(PreambleTest):
    def test_a_headers_findings_and_code_are_kept(self):
        self.write({"h.cuh": "#pragma once\n" + BAD_UPLOAD, "a.cu": '#include "h.cuh"\nint main() { }\n'})
        self.assertIn("preamble built", self.served("check"))
        self.assertIn("h.cuh", self.output)
        self.write({"a.cu": '#include "h.cuh"\nint main() { return 1; }\n'})
        self.assertNotIn("preamble built", self.served("dump", "h.cuh"))
        self.assertIn("routine f", self.output)

    def test_a_changed_header_is_parsed_again(self):
        self.write({"h.cuh": "struct T { int n; };\n", "a.cu": '#include "h.cuh"\n__constant__ T t;\n'})
        self.served("layout", "T")
        self.write({"h.cuh": "struct T { double n; };\n"})
        self.assertIn("preamble built", self.served("layout", "T"))
        self.assertIn("double", self.output)

    def test_the_rest_makes_new_instances(self):
        self.write(
            {"h.cuh": TEMPLATE, "a.cu": '#include "h.cuh"\n__global__ void k(float *p) { *p = Table<4>::at(); }\n'}
        )
        self.served("symbols")
        self.assertIn("rows[4]", self.output)

    def test_the_rest_completes_types(self):
        header = "template <class T> struct Box { T a, b; };\nstruct Late;\nvoid put(Box<double> box, Late *late);\n"
        self.write(
            {"h.cuh": header, "a.cu": '#include "h.cuh"\nstruct Late { char c[7]; };\nint n = sizeof(Box<double>);\n'}
        )
        for name, size in (("Box<double>", "16 bytes"), ("Late", "7 bytes")):
            self.served("layout", name)
            self.assertIn(size, self.output)

    def test_each_side_has_its_own(self):
        header = "#ifdef __CUDA_ARCH__\ntypedef float Real;\n#else\ntypedef double Real;\n#endif\n"
        use = "struct T { Real r; };\n__constant__ T t;\nvoid f(T v) { cudaMemcpyToSymbol(t, &v, sizeof v); }\n"
        self.write({"h.cuh": header, "a.cu": '#include "h.cuh"\n' + use})
        self.served("check")
        self.assertIn("layout-mismatch", self.output)

    def test_what_comes_before_a_header_counts(self):
        header = "#pragma once\n#ifndef N\n#define N 2\n#endif\nstruct T { char c[N]; };\n"
        self.write({"h.cuh": header, "a.cu": '#include "h.cuh"\n'})
        self.served("layout", "T")
        self.write({"a.cu": '#define N 9\n#include "h.cuh"\n'})
        self.same("layout", "T")
        self.assertIn("9 bytes", self.output)

    def test_a_kept_macro_rewrites_a_header_that_comes_after_it(self):
        self.write({"h.cuh": "#pragma once\n#define tz_dsttime tz_more, tz_most\n"})
        self.write({f"{name}.cu": "#include <sys/time.h>\n" for name in "bc"})
        self.write({"a.cu": '#include "h.cuh"\nint n;\n#include <sys/time.h>\nstruct T { struct timezone zone; };\n'})
        self.assertIn("preamble built", self.same("layout", "T"))
        self.assertIn("12 bytes", self.output)

    def test_a_header_without_a_guard_is_read_each_time(self):
        self.write({"h.cuh": "extern int n;\n#ifdef AGAIN\nstruct T { char c[5]; };\n#endif\n"})
        self.write({"a.cu": '#include "h.cuh"\n#define AGAIN\n#include "h.cuh"\n'})
        self.same("layout", "T")
        self.assertIn("5 bytes", self.output)

    def test_a_damaged_one_is_built_again(self):
        self.write({"h.cuh": "#pragma once\n" + BAD_UPLOAD, "a.cu": '#include "h.cuh"\n'})
        self.served("check")
        for pattern in ("*.preamble", "*.pch"):
            for path in self.cache.rglob(pattern):
                path.write_bytes(path.read_bytes()[:-99])
            self.assertIn("preamble built", self.served("check"))


SIDED = "#ifdef __CUDA_ARCH__\n#define LANES 32\n#else\n#define LANES 1\n#endif\n"
HELPER = "__constant__ float table[4];\ntemplate <int N> __device__ float at() { return table[N]; }\n"
LAUNCH = "void f(float *p) { k<4><<<1, 1>>>(p); }\n"


class HollowKernels(PreambleTest):
    """The host pass makes no instance of a kernel's body."""

    def trace_for(self, body):
        kernel = f"template <int N> __global__ void k(float *p){body}\n"
        self.write({"h.cuh": f"#pragma once\n{SIDED}{HELPER}{kernel}", "a.cu": f'#include "h.cuh"\n{LAUNCH}'})
        return self.same("check", "--format", "json", "--severity", "hint")

    def test_each_way_to_write_the_braces(self):
        for body in (" { *p = at<N>(); }", "\r\n{\r\n\t*p = at<N>();\r\n}", " {\n#if LANES\n*p = at<N>();\n#endif\n}"):
            trace = self.trace_for(body)
            self.assertIn("hollow kernels", trace)
            self.assertNotIn("parsed again", trace)
            self.assertIn("symbol-index", self.output)

    def test_a_brace_in_a_macro_is_noticed(self):
        trace = self.trace_for(" {\n#define EACH for (int i = 0; i < N; i++) {\n  EACH p[i] = 0; }\n  *p = at<N>();\n}")
        self.assertIn("parsed again, because of the body of a kernel", trace)
        self.assertIn("symbol-index", self.output)

    def test_an_error_in_an_instance_is_told_as_ever(self):
        self.assertIn("parsed again", self.trace_for(' { static_assert(N < 2, "small"); }'))
