"""double-in-float-kernel: where it speaks, where it does not, and what its fix writes."""

from tests.support.scratch import ScratchTest

SELECT = ("--severity", "hint", "--select", "double-in-float-kernel")
MENDED = {
    "x[0] = 2.0 * x[1] + .5e-1;": "x[0] = 2.0f * x[1] + .5e-1f;",
    "x[1] *= (1.0 / 3);": "x[1] *= (1.0f / 3);",
    "x[2] = x[0] / std::sqrt(n);": "x[2] = x[0] / sqrtf(n);",
    "x[3] = fmax(x[0], -0.1);": "x[3] = fmaxf(x[0], -0.1f);",
    "if (x[4] > 0.1) x[4] = 0;": "if (x[4] > 0.1f) x[4] = 0;",
}
FINE = [
    "x[0] = 2.0;",
    "x[1] = sqrt(x[1]) * 2 + pow(x[0], 2);",
    "x[2] = (float)(x[2] * 0.1);",
    "x[3] = (double)x[3] * 0.1;",
    "x[4] = x[4] * exact + 0.1;",
    "exact = x[5] * 0.1;",
    "if (x[6] > 0.5) x[6] = 0;",
    "x[7] = x[7] * 1e-60;",
    'printf("%f", x[8] * 0.1);',
]


def kernel(lines, more=""):
    head = "#include <cmath>\n#include <cstdio>\n__device__ double exact;\n"
    return head + f"__global__ void k(float *x, int n{more}) {{\n" + "".join(f"  {line}\n" for line in lines) + "}\n"


class Widening(ScratchTest):
    def test_the_fix_gives_each_line_its_float_forms(self):
        self.write({"a.cu": kernel(MENDED)})
        self.assertEqual([line for *_, line in self.findings(*SELECT)], [5, 6, 7, 8, 9])
        self.assertEqual(self.findings(*SELECT, "--fix", "--unsafe-fixes"), [])
        self.assertEqual(self.read("a.cu"), kernel(MENDED.values()))

    def test_it_is_silent_where_double_is_meant_or_absent(self):
        host = "float on_host(float x) { return x * 0.1; }\n"
        self.write({"a.cu": kernel(FINE) + host, "b.cu": kernel(MENDED, ", double *sums")})
        self.assertEqual(self.findings(*SELECT), [])

    def test_a_template_gets_no_fix(self):
        text = "template <class T> __global__ void k(T *x) { *x = *x * 0.1; }\ntemplate __global__ void k(float *);\n"
        self.write({"a.cu": text})
        self.assertEqual([found["fixes"] for found in self.report(*SELECT)["diagnostics"]], [[]])
