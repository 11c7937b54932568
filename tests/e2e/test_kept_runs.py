"""The interpreter keeps the runs that an edit cannot change, and no others."""

import re

from tests.support.scratch import ScratchTest

FILL = "__global__ void fill(float *values) { values[threadIdx.x] = 1; }\n"
MAIN = "int main() {{ {} float *values; cudaMalloc(&values, 4 * {}); fill<<<1, 32>>>(values); cudaFree(values); }}\n"
OVERRUN = [("out-of-bounds", "a.cu", 1)]


class KeptRuns(ScratchTest):
    def start(self, declarations, count, other, before=""):
        self.write({"a.cu": FILL + declarations + "\n" + MAIN.format(before, count)})
        self.write_database("nvcc -c a.cu", "nvcc -c b.cu")
        return self.edit(other)

    def edit(self, other):
        """The overruns once b.cu has this text. The whole report must be that of a fresh start."""
        self.write({"b.cu": other + "\n"})
        found = self.report("--severity", "hint", "--cache-dir", self.scratch / "cache")["diagnostics"]
        self.assertEqual(found, self.report("--severity", "hint", "--no-cache")["diagnostics"])
        return [(each["rule"], each["path"], each["line"]) for each in found if each["rule"] == "out-of-bounds"]

    def kept_and_made(self, other):
        self.write({"b.cu": other + "\n"})
        trace = self.cudalens("check", "--cache-dir", self.scratch / "cache", env={"CUDALENS_TRACE": "1"}).stderr
        return [(int(kept), int(made)) for kept, made in re.findall(r"(\d+) runs kept, (\d+) made", trace)]

    def test_a_function_that_no_run_asks_for_costs_none(self):
        count = "int count() { return 16; }\n"
        self.assertEqual(self.start("int count();", "count()", count), OVERRUN)
        self.assertEqual(self.kept_and_made(count + "int level = 1; void raise_level() { level++; }"), [(1, 0)])
        self.assertEqual(self.kept_and_made(count + "__global__ void idle() {}"), [(1, 1)])
        self.assertEqual(self.edit(count), OVERRUN)

    def test_a_callee_that_comes_changes_and_goes(self):
        anchor = "int anchor() { return 0; }\n"
        self.assertEqual(self.start("int count(), anchor();", "count()", anchor, "anchor();"), [])
        self.assertEqual(self.edit(anchor + "int count() { return 16; }"), OVERRUN)
        self.assertEqual(self.edit(anchor + "int count() { return 32; }"), [])
        self.assertEqual(self.edit(anchor + "int count() { return 20; }"), OVERRUN)
        self.assertEqual(self.edit(anchor), [])

    def test_an_initializer_that_runs_before_main(self):
        count = "int count = 32;\nint shrink() { return count = 16; }\n"
        self.assertEqual(self.start("extern int count;", "count", count), [])
        self.assertEqual(self.edit(count + "int shrunk = shrink();"), OVERRUN)
        self.assertEqual(self.edit(count), [])

    def test_a_function_elsewhere_that_may_set_a_variable(self):
        count = "int count = 16;\n"
        self.assertEqual(self.start("extern int count; void unseen();", "count", count, "unseen();"), OVERRUN)
        self.assertEqual(self.edit(count + "void grow() { count = 32; }"), [])
        self.assertEqual(self.edit(count), OVERRUN)
